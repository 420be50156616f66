// Runs rounds of source rays on a device, in timed slices.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "optics/trace/kernels.hpp"
#include "optics/trace/lanes.hpp"
#include "optics/trace/sorting_trials.hpp"
#include "optics/trace/tally_store.hpp"

namespace fulgor::optics {

/// When a GPU sorts its lanes, in place of tracing packets.
enum class Sorting : std::uint8_t { if_faster, never, always };

/// How the work is cut. None of it changes a bit of the result.
struct Slicing {
  double slice_ms = kUsualSliceMs;
  u32 stack_levels = 16;   ///< The most stack levels to start with. The stacks grow if a tree needs more.
  u32 widest_packet = 16;  ///< The most rays in a CPU's vectors.
  Sorting sorting = Sorting::if_faster;
};

/// How a round ended. Unless it finished, the tallies hold part of it and must be restored.
enum class RoundEnd : std::uint8_t {
  finished,
  stopped,
  must_repeat,  ///< The path table was full, or the stacks could grow only by starting afresh.
};

/// Short slices are queued a few at a time, since a sleeping host takes tenths of a millisecond to start the next.
constexpr u32 kMaxQueuedSlices = 8;

/// The lanes that a tracer would like to have.
LaneShape wanted_lanes(const Device& device, const Kernel& loaded, const WalkKernel& walk, u32 levels);

class Tracer {
 public:
  /// Loads the kernels and takes the memory. The device and the model must outlive the tracer.
  Tracer(Device& device, const Model& model, Slicing slicing);

  /// Traces these source rays to their last descendants.
  /// `after_slice` is given the time of the slices since its last call in ms, and returns false to stop the round.
  RoundEnd run_round(RayRange rays, const std::function<bool(double)>& after_slice, Recorder recorder = {});

  /// Runs a round from empty tallies, and repeats it as often as it takes. Returns false if it was stopped.
  bool run_afresh(RayRange rays, const std::function<bool(double)>& after_slice);

  /// Uploads the sampling settings of a model that has been tuned anew. Its features must not have changed.
  void retune();

  [[nodiscard]] TallyStore& tallies() { return tallies_; }
  /// About what share of the lanes had work, over the last round.
  [[nodiscard]] double utilization() const { return utilization_; }
  [[nodiscard]] LaneShape lanes() const { return lanes_.shape(); }
  [[nodiscard]] bool is_short_of_memory() const { return lanes().threads() < walk_->resident_lanes(); }
  [[nodiscard]] double longest_launch_ms() const { return max(longest_launch_ms_, tallies_.longest_launch_ms()); }

 private:
  Tracer(Device& device, const Model& model, Slicing slicing, const WalkKernel& walk);

  [[nodiscard]] Round plan_round(RayRange rays) const;
  [[nodiscard]] SortingTrials::Slice plan_slice(u64 busy_lanes) const;
  [[nodiscard]] Schedule schedule(const Round& round, SortingTrials::Slice slice, double patience_ms) const;
  /// Runs up to `count` slices, and returns their time in ms. `control` becomes that of the last slice that ran, with
  /// the segments of all.
  double run_slices(const Schedule& schedule, Recorder recorder, u32 count, SliceControl& control);
  double share_work(const Schedule& schedule, const SliceControl& control);
  double note_launches(const std::vector<double>& times);

  const Model& model_;
  double slice_ms_;
  u32 steps_between_checks_;
  Sorting sorting_;
  SortingTrials trials_;
  std::unique_ptr<Kernel> walk_;
  std::unique_ptr<Kernel> share_;
  TallyStore tallies_;
  Buffer<Quad> scene_, bulk_, tuning_;
  Buffer<u64> next_ticket_;
  Buffer<SliceControl> controls_;  ///< One for each of the slices that are queued together.
  Lanes lanes_;                    ///< It is allocated last, since it can make do with the memory that is left.
  double longest_launch_ms_ = 0;
  double utilization_ = 1;
};

}  // namespace fulgor::optics
