#include "apps/cli/simulate.hpp"

#include <iostream>

#include "apps/cli/attend.hpp"
#include "apps/cli/input.hpp"
#include "apps/cli/numbers.hpp"
#include "core/format.hpp"
#include "fulgor/dynamics.hpp"
#include "io/results/summary_lines.hpp"

namespace fulgor::cli {
namespace {

void read_video_size(std::string_view text, VideoFormat& format) {
  const std::size_t cross = std::min(text.find('x'), text.size());
  const auto width = number_in<std::int64_t>(text.substr(0, cross));
  const auto height = number_in<std::int64_t>(text.substr(std::min(cross + 1, text.size())));
  if (!width || !height)
    throw InputError("", formatted("--video-size is {}", in_quotes(text)), "Give pixels, as in 1280x720");
  format.width = *width;
  format.height = *height;
}

void tell_of_video(const dynamics::VideoOutcome& video, bool is_finished, std::ostream& out) {
  const auto point = [](const Vector& v) { return formatted("{:.5g},{:.5g},{:.5g}", v[0], v[1], v[2]); };
  if (video.frames == 0) {
    std::cerr << "fulgor: The job stopped before a frame was due, so there is no video.\n";
    return;
  }
  out << summary_line("video", formatted("{} frames in {}, from --camera={} --look-at={}", video.frames,
                                         video.place.string(), point(video.position), point(video.look_at)));
  if (!video.has_ffmpeg)
    std::cerr << formatted("fulgor: There is no ffmpeg on PATH, so the frames are PNG files in {}.\n",
                           video.place.string());
  if (!is_finished) std::cerr << "The video ends here. To draw the rest, give resume a --video of its own.\n";
}

}  // namespace

dynamics::Animations animations_of(const Arguments& arguments) {
  dynamics::Animations animations{.gltf = arguments.gltf};
  if (!arguments.video) return animations;
  dynamics::VideoOptions& video = animations.video.emplace();
  video.format.file = *arguments.video;
  if (arguments.video_size) read_video_size(*arguments.video_size, video.format);
  video.format.fps = arguments.fps.value_or(video.format.fps);
  video.speed = arguments.video_speed.value_or(video.speed);
  if (arguments.camera) video.camera.position = numbers_in<3>("--camera", *arguments.camera, "X,Y,Z");
  if (arguments.look_at) video.camera.look_at = numbers_in<3>("--look-at", *arguments.look_at, "X,Y,Z");
  video.camera.fov = arguments.fov.value_or(video.camera.fov);
  return animations;
}

int conclude_simulation(dynamics::FolderJob& job, const Arguments& arguments) {
  const int status = conclude(job, arguments.json);
  std::ostream& out = arguments.json ? std::cerr : std::cout;
  if (job.video && job.video->failure)
    std::cerr << formatted("fulgor: {} The result in {} is whole.\n", job.video->failure->what(),
                           job.folder.path().string());
  else if (job.video)
    tell_of_video(*job.video, job.state.finished, out);
  if (arguments.gltf) {
    job.save_gltf(*arguments.gltf);
    out << summary_line("glTF", arguments.gltf->string());
  }
  return status == kDone && job.video && job.video->failure ? kBadInput : status;
}

int simulate(const Arguments& arguments) {
  const dynamics::Animations animations = animations_of(arguments);
  const dynamics::Scene scene = dynamics::load_scene(arguments.input, arguments.overrides);
  dynamics::FolderJob job = [&] {  // The progress bar goes with the options, before the summary is printed.
    RunOptions options = attended(arguments);
    options.shard = shard_named(arguments.shard);
    return dynamics::start_job(result_folder(arguments), scene, options, {}, animations);
  }();
  return conclude_simulation(job, arguments);
}

}  // namespace fulgor::cli
