// The traces that answer one question: each in one round, with no checkpoint.
#pragma once

#include "fulgor/optics/result.hpp"
#include "job/scheduler/open_device.hpp"
#include "job/scheduler/pacer.hpp"
#include "optics/trace/tracer.hpp"

namespace fulgor::optics {

class Inquiry {
 public:
  /// It is thrown through the inquiry's own code, and no further.
  struct Stopped {};

  /// The options must outlive it. `traces` is about how many there will be, for the progress bar.
  Inquiry(const RunOptions& options, int traces);

  /// The model must outlive it.
  std::unique_ptr<Tracer> tracer_for(const Model& model);

  /// From empty tallies. Throws Stopped.
  void trace(Tracer& tracer, RayRange rays);

  [[nodiscard]] bool is_on_gpu() const { return open_.device->is_gpu(); }
  [[nodiscard]] u64 segments() const { return segments_; }

  /// Sets the device and the times, of all traces so far.
  void describe(Result& result) const;

 private:
  Stopwatch total_;
  OpenDevice open_;
  Slicing slicing_;
  Pacer pacer_;
  int planned_traces_;
  int traces_ = 0;
  u64 segments_ = 0;
  Seconds seconds_;
  double longest_launch_ms_ = 0;
};

}  // namespace fulgor::optics
