#include "dynamics/io/results/video_file.hpp"

#include <png.h>

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/words.hpp"
#include "io/stored/staged_files.hpp"

namespace fulgor {
namespace {

namespace fs = std::filesystem;
using FfmpegWords = std::vector<fs::path>;

constexpr std::int64_t kMinVideoSide = 16, kMaxVideoSide = 4096;

bool has_ending(const fs::path& file, std::string_view ending) {
  return upper_case(file.extension().string()) == upper_case(ending);
}

/// So that no name is an option or a protocol to ffmpeg.
fs::path for_ffmpeg(const fs::path& file) { return fs::path("file:") += fs::absolute(file); }

FfmpegWords ffmpeg_words(std::initializer_list<FfmpegWords> pieces) {
  FfmpegWords words{"-hide_banner", "-nostdin", "-loglevel", "error", "-y"};
  for (const FfmpegWords& piece : pieces) words.insert(words.end(), piece.begin(), piece.end());
  return words;
}

/// No encoder is named, since builds of ffmpeg differ in those that they have.
FfmpegWords encoding_for(const fs::path& file) {
  FfmpegWords words{"-vf", "scale=out_color_matrix=bt709,format=yuv420p", "-colorspace", "bt709"};
  if (has_ending(file, ".webm"))
    words.insert(words.end(), {"-crf", "30", "-b:v", "0", "-f", "webm"});
  else
    words.insert(words.end(), {"-crf", "20", "-q:v", "3", "-movflags", "+faststart", "-f", "mp4"});
  return words;
}

void remove_frames_from(const fs::path& folder, std::uint64_t first) {
  std::error_code ignored;
  for (const fs::path& file : fs::directory_iterator(folder, ignored)) {
    const auto number = number_in<std::uint64_t>(file.stem().string());
    if (number && *number >= first && file.filename() == formatted("{:06}.png", *number)) fs::remove(file, ignored);
  }
}

}  // namespace

void check(const VideoFormat& format) {
  const auto& [file, width, height, fps] = format;
  const bool is_gif = has_ending(file, ".gif");
  const std::string name = formatted("--video is {}", in_quotes(file.string()));
  if (!is_gif && !has_ending(file, ".mp4") && !has_ending(file, ".webm"))
    throw InputError("", name, "Give a name that ends in .mp4, .webm or .gif");
  if (std::error_code error; fs::is_directory(file, error))
    throw InputError("", name + ", which is a folder", "Give another name");
  const std::string size = formatted("--video-size is {}x{}", width, height);
  if (std::min(width, height) < kMinVideoSide || std::max(width, height) > kMaxVideoSide)
    throw InputError("", size, formatted("Give {} to {} pixels each way", kMinVideoSide, kMaxVideoSide));
  if (!is_gif && (width % 2 != 0 || height % 2 != 0))
    throw InputError("", size, "Give even numbers, since a video keeps one colour for 2 x 2 pixels");
  require_between({}, "--fps", fps, 1, is_gif ? 50 : 240);  // Browsers slow a faster GIF down.
  check_writable(file.parent_path());
}

VideoFile::VideoFile(VideoFormat format, std::uint64_t first_frame)
    : format_(std::move(format)), first_frame_(first_frame), next_frame_(first_frame) {
  const fs::path& file = format_.file;
  const StagedFiles makes_folder(file.parent_path());
  const FfmpegWords input{"-f",          "rawvideo",
                          "-pix_fmt",    "rgb24",
                          "-video_size", formatted("{}x{}", format_.width, format_.height),
                          "-framerate",  formatted("{}", format_.fps),
                          "-i",          "pipe:0"};
  // A GIF's palette depends on all its frames. They wait on the disk, since in one pass ffmpeg would hold them all.
  const FfmpegWords words =
      has_ending(file, ".gif")
          ? ffmpeg_words({input,
                          {"-vf", "palettegen", "-c:v", "rawvideo", "-f", "nut", for_ffmpeg(partial(".palette"))},
                          {"-c:v", "ffv1", "-f", "nut", for_ffmpeg(partial(".frames"))}})
          : ffmpeg_words({input, encoding_for(file), {for_ffmpeg(partial(file.extension()))}});
  try {
    ffmpeg_ = std::make_unique<ChildProcess>("ffmpeg", words, /*outlives_interrupt=*/true);
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::no_such_file_or_directory)
      throw InputError("--video", formatted("ffmpeg cannot be started ({})", error.code().message()),
                       "Repair it, or take it off PATH to get PNG frames");
    has_ffmpeg_ = false;
  }
}

VideoFile::~VideoFile() {
  ffmpeg_.reset();
  std::error_code ignored;
  if (has_ffmpeg_)
    for (const fs::path& ending : {format_.file.extension(), fs::path(".palette"), fs::path(".frames")})
      fs::remove(partial(ending), ignored);
}

fs::path VideoFile::partial(const fs::path& ending) const { return (fs::path(format_.file) += ".partial") += ending; }

fs::path VideoFile::place() const {
  return has_ffmpeg_ ? format_.file : fs::path(format_.file).replace_extension() += "-frames";
}

void VideoFile::add(std::span<const std::uint8_t> pixels) {
  if (!has_ffmpeg_) {
    add_png(pixels);
  } else if (!ffmpeg_->write(std::as_bytes(pixels))) {
    require_success(ffmpeg_->finish());
    throw InputError(format_.file.string(), "ffmpeg ended before it had all frames", "Check that it works");
  }
  next_frame_ += 1;
}

void VideoFile::add_png(std::span<const std::uint8_t> pixels) const {
  if (next_frame_ == first_frame_) remove_frames_from(place(), first_frame_);
  StagedFiles files(place());
  files.add(formatted("{:06}.png", next_frame_), [&](const fs::path& to) {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = png_uint_32(format_.width),
                    .height = png_uint_32(format_.height),
                    .format = PNG_FORMAT_RGB,
                    .flags = PNG_IMAGE_FLAG_FAST};
    if (png_image_write_to_file(&image, to.string().c_str(), 0, pixels.data(), 0, nullptr) == 0)
      throw std::runtime_error(image.message);
  });
  files.commit();
}

void VideoFile::finish() {
  if (!has_ffmpeg_ || next_frame_ == first_frame_) return;
  require_success(ffmpeg_->finish());
  const fs::path made = partial(format_.file.extension());
  try {
    if (has_ending(format_.file, ".gif")) {
      const FfmpegWords words =
          ffmpeg_words({{"-f", "nut", "-i", for_ffmpeg(partial(".frames"))},
                        {"-f", "nut", "-i", for_ffmpeg(partial(".palette"))},
                        {"-lavfi", "paletteuse=dither=none:diff_mode=rectangle", "-f", "gif", for_ffmpeg(made)}});
      require_success(ChildProcess("ffmpeg", words, /*outlives_interrupt=*/true).finish());
    }
    fs::rename(made, format_.file);
  } catch (const std::system_error& error) {
    throw InputError(format_.file.string(), formatted("ffmpeg's video cannot be had ({})", error.code().message()),
                     "Check that ffmpeg works, and that the folder can be written");
  }
}

void VideoFile::require_success(const ProcessResult& ending) const {
  if (ending.status == 0) return;
  constexpr std::size_t kMaxQuoted = 600;
  std::string said = ending.output.substr(0, ending.output.find_last_not_of(".\r\n") + 1);
  if (said.size() > kMaxQuoted) said = "..." + said.substr(said.size() - kMaxQuoted);
  throw InputError(format_.file.string(), formatted("ffmpeg {}{}{}", ending.failure(), said.empty() ? "" : ": ", said),
                   "Try another of .mp4, .webm and .gif, or take ffmpeg off PATH to get PNG frames");
}

}  // namespace fulgor
