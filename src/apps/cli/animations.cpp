#include "apps/cli/animations.hpp"

#include <iomanip>
#include <iostream>
#include <sstream>

#include "apps/cli/numbers.hpp"
#include "fulgor/result_folder.hpp"

namespace fulgor::cli {
namespace {

void read_video_size(std::string_view text, dynamics::VideoFormat& format) {
  const std::size_t cross = std::min(text.find('x'), text.size());
  const auto width = number_in<std::int64_t>(text.substr(0, cross));
  const auto height = number_in<std::int64_t>(text.substr(std::min(cross + 1, text.size())));
  if (!width || !height) throw InputError("", "--video-size is " + in_quotes(text), "Give pixels, as in 1280x720");
  format.width = *width;
  format.height = *height;
}

std::string point_text(const Vector& point) {
  return (std::ostringstream() << std::setprecision(5) << point[0] << ',' << point[1] << ',' << point[2]).str();
}

void tell_of_video(const dynamics::VideoOutcome& video, bool is_finished, std::ostream& out) {
  if (video.frames == 0) {
    std::cerr << "fulgor: The job stopped before a frame was due, so there is no video.\n";
    return;
  }
  out << summary_line("video", std::to_string(video.frames) + " frames in " + video.place.string() +
                                   ", from --camera=" + point_text(video.position) +
                                   " --look-at=" + point_text(video.look_at));
  if (!video.has_ffmpeg)
    std::cerr << "fulgor: There is no ffmpeg on PATH, so the frames are PNG files in " << video.place.string() << ".\n";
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

void tell_of_animations(const dynamics::Result& result, const std::filesystem::path& folder,
                        const Arguments& arguments) {
  std::ostream& out = arguments.json ? std::cerr : std::cout;
  if (result.video && result.video->failure)
    std::cerr << "fulgor: " << result.video->failure->what() << " The result in " << folder.string() << " is whole.\n";
  else if (result.video)
    tell_of_video(*result.video, !is_unfinished(result.ending), out);
  if (arguments.gltf) out << summary_line("glTF", arguments.gltf->string());
}

}  // namespace fulgor::cli
