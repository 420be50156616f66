// The lines of a text file of any size, in a fixed amount of memory.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

#include "io/text/text_decoder.hpp"

namespace fulgor {

/// The text may be in any common encoding, and its lines may end in any way.
class LineStream {
 public:
  static constexpr std::size_t kLongestLine = 1 << 16;

  /// Throws InputError for a file that cannot be read, or that is compressed.
  LineStream(const std::filesystem::path& file, std::string_view named_at);

  /// With its blanks, and valid until the next call. Unset at the end. A line that is too long comes back as the first
  /// kLongestLine + 1 bytes or more of it, for the caller to refuse.
  std::optional<std::string_view> line();

  /// These are of the line that was read last.
  [[nodiscard]] std::string place() const;
  [[nodiscard]] bool had_line_end() const { return had_line_end_; }

 private:
  /// Drops the lines that were read from `text_`, and appends the next block of the file.
  void read_block();

  std::string name_;
  std::ifstream stream_;
  TextDecoder decoder_;
  std::string block_, text_;
  std::size_t at_ = 0;
  /// The next of each in `text_`, or its size. They are kept, since a file may have none of one.
  std::size_t next_return_ = 0, next_feed_ = 0;
  std::int64_t line_ = 0;
  bool had_line_end_ = false;
};

}  // namespace fulgor
