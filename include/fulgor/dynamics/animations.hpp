// The video and the glTF file of a simulation. They never change the motion. See docs/dynamics/video.md.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "fulgor/dynamics/query.hpp"
#include "fulgor/error.hpp"

namespace fulgor::dynamics {

struct VideoFormat {
  std::filesystem::path file;  ///< Ends in .mp4, .webm or .gif.
  std::int64_t width = 1280, height = 720;
  double fps = 30;
};

/// In the scene's units. What is unset is chosen.
struct CameraChoice {
  std::optional<Vector> position, look_at;
  double fov = Camera{}.fov;
};

struct VideoOptions {
  VideoFormat format;
  double speed = 1;  ///< Simulated seconds in a second of video.
  CameraChoice camera;
};

struct Animations {
  std::optional<VideoOptions> video;          ///< It is drawn as the job runs.
  std::optional<std::filesystem::path> gltf;  ///< It is checked before the job runs, and written after the result.
};

struct VideoOutcome {
  std::filesystem::path place;  ///< The video, or the folder of PNG frames.
  bool has_ffmpeg = false;
  std::uint64_t frames = 0;
  Vector position{}, look_at{};       ///< Of the camera, in the scene's units.
  std::optional<InputError> failure;  ///< The job has gone on without its video.
};

}  // namespace fulgor::dynamics
