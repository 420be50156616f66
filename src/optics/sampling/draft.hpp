// Short traces that measure what an allocation costs and how noisy it is. Cost is counted, and never timed.
#pragma once

#include <functional>
#include <limits>

#include "optics/sampling/allocation.hpp"
#include "optics/trace/tracer.hpp"
#include "optics/trace/tuner.hpp"

namespace fulgor::optics {

/// What one face contributes to a trial. Each number is a share of the trial's whole.
struct FaceShares {
  double cost;       ///< The cost of the rays that the face scattered last.
  double power;      ///< The detected power that the face scattered on the way.
  double variance;   ///< The variance that those arrivals would add if they were independent.
  double power_met;  ///< The detected power that met the face before any other.
};

struct Trial {
  u64 rays = 0;     ///< The number of source rays, or 0 if even the fewest cost too much.
  double cost = 0;  ///< The cost of one source ray: its segments, and one for its start.
  double mean = 0;  ///< The detected power for each source ray, in units of one source ray.
  double error = std::numeric_limits<double>::infinity();  ///< The relative error. Infinite if no light arrived.
  std::vector<FaceShares> faces;                           ///< By label, if light arrived.

  /// The cost of a relative error of 1, if the error fell with the root of the count.
  /// It is the inverse of the efficiency of Hammersley and Handscomb (1964), Monte Carlo Methods.
  [[nodiscard]] double effort() const { return rays > 0 ? error * error * cost * double(rays) : error; }
};

class Draft {
 public:
  /// A callback that is given the time of each launch in ms, and returns false to stop.
  using AfterSlice = std::function<bool(double)>;

  /// A draft for the detector and the region that the scene's trace names. The scene and the device must outlive it.
  Draft(const Scene& scene, const Features& of_job, Device& device, Slicing slicing);

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] Tuner& tuner() { return tuner_; }
  [[nodiscard]] double longest_launch_ms() const { return tracer_.longest_launch_ms(); }

  /// Runs a trial that costs about `budget`. `like` is an earlier trial that tells roughly what to expect. Unset if it
  /// was stopped.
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
