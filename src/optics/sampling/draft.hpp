// Short traces that measure what an allocation costs and how noisy it is. Cost is counted, and never timed.
#pragma once

#include <functional>
#include <limits>

#include "optics/sampling/allocation.hpp"
#include "optics/trace/tracer.hpp"
#include "optics/trace/tuner.hpp"

namespace fulgor::optics {

/// All are shares of a trial's whole.
struct FaceShares {
  double cost;       ///< Of the rays that it scattered last.
  double power;      ///< That it scattered on the way.
  double variance;   ///< That those arrivals would add if they were independent.
  double power_met;  ///< That met it before any other face.
};

struct Trial {
  u64 rays = 0;                                            ///< 0 if even the fewest cost too much.
  double cost = 0;                                         ///< Of one source ray: its segments, and one for its start.
  double mean = 0;                                         ///< In source rays, for each of them.
  double error = std::numeric_limits<double>::infinity();  ///< Relative. Infinite if no light arrived.
  std::vector<FaceShares> faces;                           ///< By label, if light arrived.

  /// The cost of a relative error of 1, if the error fell with the root of the count.
  [[nodiscard]] double effort() const { return rays > 0 ? error * error * cost * double(rays) : error; }
};

class Draft {
 public:
  /// Is given the time of each launch in ms, and returns false to stop.
  using AfterSlice = std::function<bool(double)>;

  /// For the detector and the region that the scene's trace names. The scene and the device must outlive it.
  Draft(const Scene& scene, const Features& of_job, Device& device, Slicing slicing);

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] Tuner& tuner() { return tuner_; }
  [[nodiscard]] double longest_launch_ms() const { return tracer_.longest_launch_ms(); }

  /// At about this cost. `like` is an earlier trial that tells roughly what to expect. Unset if it was stopped.
  std::optional<Trial> run(const Allocation& allocation, double budget, const Trial& like,
                           const AfterSlice& after_slice);

 private:
  void measure_faces(Trial& trial);

  const Scene& scene_;
  Tuner tuner_;
  Model model_;
  Tracer tracer_;
};

}  // namespace fulgor::optics
