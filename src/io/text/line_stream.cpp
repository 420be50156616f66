#include "io/text/line_stream.hpp"

#include <algorithm>
#include <cerrno>

#include "core/format.hpp"
#include "fulgor/error.hpp"
#include "io/text/text_file.hpp"

namespace fulgor {
namespace {

constexpr std::size_t kStreamBlock = 4 * LineStream::kLongestLine;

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
  refuse_archive(bytes_, name_);
  // The other encodings leave ASCII as it is.
  if (const std::string encoding = encoding_of(std::string_view(bytes_).substr(0, 4096));
      encoding.starts_with("UTF-16") || encoding.starts_with("UTF-32"))
    converter_.reset(iconv_open("UTF-8", encoding.c_str()));
  decode();
}

void LineStream::read_block() {
  const std::size_t kept = bytes_.size();
  bytes_.resize(kept + kStreamBlock);
  stream_.read(bytes_.data() + kept, kStreamBlock);
  if (stream_.bad()) throw InputError(place(), "the file cannot be read past here", "Check its disk");
  bytes_.resize(kept + stream_.gcount());
}

void LineStream::decode() {
  text_.erase(0, at_);
  at_ = next_return_ = next_feed_ = 0;
  if (!converter_) {
    text_ += bytes_;
    bytes_.clear();
    return;
  }
  std::size_t unread = bytes_.size(), room = 2 * unread;
  text_.resize(text_.size() + room);
  char* from = bytes_.data();
  char* to = text_.data() + text_.size() - room;
  const bool failed = iconv(converter_.get(), &from, &unread, &to, &room) == std::size_t(-1);
  const bool is_bad = failed && (errno != EINVAL || stream_.eof());  // A block may end within a character.
  text_.resize(text_.size() - room);
  bytes_.erase(0, bytes_.size() - unread);
  if (is_bad) {
    throw InputError(formatted("{}:{}", name_, line_ + std::ranges::count(text_, '\n') + 1),
                     "the file is cut off here, or is not text in a known encoding",
                     "Check that it is whole, and save it as UTF-8");
  }
}

std::optional<std::string_view> LineStream::line() {
  while (text_.size() - at_ < kLongestLine + 3 && !stream_.eof()) {
    read_block();
    decode();
  }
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
