#include "dynamics/job/video.hpp"

#include <cmath>
#include <limits>

#include "core/format.hpp"
#include "core/require.hpp"

namespace fulgor::dynamics {
namespace {

double steps_of_frame(const VideoOptions& options, const Model& model) {
  return model.settings.rate * options.speed / options.format.fps;
}

/// A frame shows the step that is nearest to its time.
std::uint64_t step_of_frame(std::uint64_t frame, double steps_apart) {
  return std::llround(double(frame) * steps_apart);
}

std::uint64_t first_frame_from(std::uint64_t step, double steps_apart) {
  auto frame = std::uint64_t(std::max(0.0, (double(step) - 0.5) / steps_apart - 1));
  while (step_of_frame(frame, steps_apart) < step) frame += 1;
  return frame;
}

}  // namespace

void Video::check(const VideoOptions& options, const Model& model, std::uint64_t first_step) {
  fulgor::check(options.format);
  require_between({}, "--video-speed", options.speed, 1e-6, 1e6);
  const double apart = steps_of_frame(options, model);
  if (const double frames = std::ceil((double(model.steps) + 0.5) / apart); frames > kMaxVideoFrames)
    throw InputError("--video", formatted("{} s would take {:.0f} frames", model.duration, frames),
                     formatted("Keep to {}, with a lower --fps or a higher --video-speed", kMaxVideoFrames));
  if (step_of_frame(first_frame_from(first_step, apart), apart) > model.steps)
    throw InputError("--video", "the job has no frame left to draw, since frames are drawn as it runs",
                     "Run the scene anew with --video, or go further with --set world.duration=S");
  if (std::error_code error; first_step > 0 && std::filesystem::exists(options.format.file, error))
    throw InputError(options.format.file.string(), "this video would be replaced by one of the remaining steps alone",
                     "Give --video another name");
}

Video::Video(const VideoOptions& options, const Model& model, const Camera& camera, std::uint64_t first_step)
    : steps_of_frame_(steps_of_frame(options, model)),
      next_frame_(first_frame_from(first_step, steps_of_frame_)),
      camera_(camera),
      file_(options.format, next_frame_),
      outcome_{.place = file_.place(),
               .has_ffmpeg = file_.has_ffmpeg(),
               .position = times(camera.position, 1 / model.metres),
               .look_at = times(camera.look_at, 1 / model.metres)} {}

std::uint64_t Video::draw(World& world) {
  guarded([&] {
    std::vector<std::uint8_t> pixels;
    for (; step_of_frame(next_frame_, steps_of_frame_) <= world.steps(); ++next_frame_) {
      if (pixels.empty()) pixels = world.picture(camera_);
      file_.add(pixels);
      outcome_.frames += 1;
    }
  });
  return outcome_.failure ? std::numeric_limits<std::uint64_t>::max() : step_of_frame(next_frame_, steps_of_frame_);
}

VideoOutcome Video::finish() {
  guarded([&] { file_.finish(); });
  return outcome_;
}

void Video::guarded(const std::function<void()>& work) {
  if (outcome_.failure) return;
  try {
    work();
  } catch (const InputError& error) {
    outcome_.failure = error;
  }
}

}  // namespace fulgor::dynamics
