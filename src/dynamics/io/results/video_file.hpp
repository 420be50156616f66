// Frames that stream into a video through ffmpeg, or into numbered PNG files where there is no ffmpeg.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

#include "fulgor/dynamics/animations.hpp"
#include "io/child_process.hpp"

namespace fulgor {

constexpr std::uint64_t kMaxVideoFrames = 1'000'000;

using dynamics::VideoFormat;

/// Throws InputError, in the words of the command's flags.
void check(const VideoFormat& format);

/// All failures are InputErrors. An earlier video is replaced only by a whole one.
class VideoFile {
 public:
  /// PNG files are numbered from `first_frame`, and take the place of all earlier ones from that number on.
  VideoFile(VideoFormat format, std::uint64_t first_frame);
  VideoFile(const VideoFile&) = delete;
  VideoFile& operator=(const VideoFile&) = delete;
  /// Removes what is unfinished.
  ~VideoFile();

  /// Red, green and blue, row by row from the top.
  void add(std::span<const std::uint8_t> pixels);
  void finish();

  [[nodiscard]] bool has_ffmpeg() const { return has_ffmpeg_; }
  /// The video, or the folder of PNG files.
  [[nodiscard]] std::filesystem::path place() const;

 private:
  [[nodiscard]] std::filesystem::path partial(const std::filesystem::path& ending) const;
  void add_png(std::span<const std::uint8_t> pixels) const;
  void require_success(const ProcessResult& ending) const;

  VideoFormat format_;
  std::uint64_t first_frame_, next_frame_;
  bool has_ffmpeg_ = true;
  std::unique_ptr<ChildProcess> ffmpeg_;
};

}  // namespace fulgor
