// The video of a simulation, which is drawn as the job runs. See docs/dynamics/video.md.
#pragma once

#include "dynamics/io/results/video_file.hpp"
#include "dynamics/job/camera.hpp"

namespace fulgor::dynamics {

class Video {
 public:
  /// Throws InputError unless a video can be made of the steps from `first_step` on.
  static void check(const VideoOptions& options, const Model& model, std::uint64_t first_step);

  Video(const VideoOptions& options, const Model& model, const Camera& camera, std::uint64_t first_step);

  /// Draws the frames that are due, and returns the step at which the next one is.
  std::uint64_t draw(World& world);
  VideoOutcome finish();

 private:
  void guarded(const std::function<void()>& work);

  double steps_of_frame_;
  std::uint64_t next_frame_;
  Camera camera_;
  VideoFile file_;
  VideoOutcome outcome_;
};

}  // namespace fulgor::dynamics
