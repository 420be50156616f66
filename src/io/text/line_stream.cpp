#include "io/text/line_stream.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "fulgor/error.hpp"
#include "io/text/text_file.hpp"

namespace fulgor {
namespace {

void refuse_archive(std::string_view start, const std::string& file) {
  constexpr std::pair<std::string_view, std::string_view> kArchives[]{
      {"BZh", "bzip2"}, {"PK\3\4", "zip"}, {"\x1F\x8B", "gzip"}, {"\3757zXZ", "xz"}, {"\x28\xB5\x2F\xFD", "zstd"}};
  for (const auto& [mark, kind] : kArchives)
    if (start.starts_with(mark))
      throw InputError(file, formatted("the file is compressed with {}", kind),
                       "Unpack it, and name the file that comes out");
}

}  // namespace

LineStream::LineStream(const std::filesystem::path& file, std::string_view named_at) : name_(file.string()) {
  open_file(stream_, file, named_at);
  read_block();
}

void LineStream::read_block() {
  const bool is_first = block_.empty();
  block_.resize(TextDecoder::kBlock);
  stream_.read(block_.data(), std::ssize(block_));
  if (stream_.bad()) throw InputError(place(), "the file cannot be read past here", "Check its disk");
  block_.resize(stream_.gcount());
  if (is_first) refuse_archive(block_, name_);
  text_.erase(0, at_);
  at_ = next_return_ = next_feed_ = 0;
  if (!decoder_.append(block_, stream_.eof(), text_))
    refuse_encoding(formatted("{}:{}", name_, line_ + std::ranges::count(text_, '\n') + 1));
}

std::optional<std::string_view> LineStream::line() {
  while (text_.size() - at_ < kLongestLine + 3 && !stream_.eof()) read_block();
  if (at_ == text_.size()) return std::nullopt;
  if (next_return_ <= at_) next_return_ = std::min(text_.find('\r', at_), text_.size());
  if (next_feed_ <= at_) next_feed_ = std::min(text_.find('\n', at_), text_.size());
  const std::size_t end = std::min(next_return_, next_feed_);
  std::string_view line = std::string_view(text_).substr(at_, end - at_);
  const std::string_view rest = std::string_view(text_).substr(end);
  had_line_end_ = !rest.empty();
  at_ = end + (rest.starts_with("\r\r\n") ? 3 : rest.starts_with("\r\n") ? 2 : had_line_end_ ? 1 : 0);
  ++line_;
  if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);  // On any line, as files may have been joined.
  return line;
}

std::string LineStream::place() const { return formatted("{}:{}", name_, line_); }

}  // namespace fulgor
