// The video of a simulation, which is drawn as the job runs. See docs/dynamics/video.md.
#pragma once

#include "dynamics/io/results/video_file.hpp"
#include "dynamics/job/camera.hpp"

namespace fulgor::dynamics {

struct VideoOptions {
  VideoFormat format;
  double speed = 1;  ///< Simulated seconds in a second of video.
  CameraChoice camera;
};

struct VideoOutcome {
  std::filesystem::path place;  ///< The video, or the folder of PNG frames.
  bool has_ffmpeg = false;
  std::uint64_t frames = 0;
  Vector position{}, look_at{};       ///< Of the camera, in the scene's units.
  std::optional<InputError> failure;  ///< The job has gone on without its video.
};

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
