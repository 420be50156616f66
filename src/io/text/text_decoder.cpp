#include "io/text/text_decoder.hpp"

#include <iconv.h>
#include <uchardet/uchardet.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstring>

#include "core/format.hpp"
#include "fulgor/error.hpp"

namespace fulgor {
namespace {

/// Whether every byte is from 1 to 127. It tests eight at a time, since line lists have gigabytes.
bool is_plain_ascii(std::string_view bytes) {
  constexpr std::uint64_t kOnes = 0x0101'0101'0101'0101;
  std::uint64_t high_bits = 0;
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data(), 8);
    high_bits |= word | (word - kOnes);
  }
  return (high_bits & (0x80 * kOnes)) == 0 && std::ranges::all_of(bytes, [](signed char c) { return c > 0; });
}

/// Null if iconv does not know the encoding.
std::shared_ptr<void> open_converter(const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return nullptr;
  return {converter, iconv_close};
}

/// Moves what it can from the front of `bytes` to the end of `text`. Gives 0, or iconv's error.
int convert_bytes(iconv_t converter, std::string& bytes, std::string& text) {
  std::size_t unread = bytes.size(), room = 4 * unread;
  text.resize(text.size() + room);
  char* from = bytes.data();
  char* to = text.data() + text.size() - room;
  const int error = iconv(converter, &from, &unread, &to, &room) == std::size_t(-1) ? errno : 0;
  text.resize(text.size() - room);
  bytes.erase(0, bytes.size() - unread);
  return error;
}

/// Valid UTF-8 is never left to a guess: uchardet takes a lone "ü" in it for a DOS code page, and rejects emoji.
std::string encoding_of(std::string_view lines) {
  if (std::string bytes(lines), text; convert_bytes(open_converter("UTF-8").get(), bytes, text) == 0) return "UTF-8";
  const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), uchardet_delete);
  uchardet_handle_data(detector.get(), lines.data(), lines.size());
  uchardet_data_end(detector.get());
  std::string encoding = uchardet_get_charset(detector.get());
  return encoding.starts_with("MAC-") ? encoding.erase(3, 1) : encoding;  // As iconv spells it.
}

}  // namespace

bool TextDecoder::append(std::string_view block, bool is_last, std::string& text) {
  if (undecoded_.empty() && is_plain_ascii(block)) {
    text += block;
    return true;
  }
  undecoded_ += block;
  if (!converter_) {
    // The sample must be whole characters, so it ends with a line, and waits for a line that is not ASCII.
    const std::size_t line_end = is_last ? std::string::npos : undecoded_.find_last_of("\r\n");
    const std::string_view lines = std::string_view(undecoded_).substr(0, line_end);
    if (is_plain_ascii(lines)) {
      text.append(undecoded_, 0, line_end + 1);
      undecoded_.erase(0, line_end + 1);
      return true;
    }
    const std::string encoding = encoding_of(lines);
    if (!encoding.empty()) converter_ = open_converter(encoding);
    if (!converter_) {
      text.append(lines.begin(), std::ranges::find_if(lines, [](signed char c) { return c <= 0; }));
      return false;
    }
  }
  const int error = convert_bytes(converter_.get(), undecoded_, text);
  return error == 0 || (error == EINVAL && !is_last);
}

void refuse_encoding(std::string_view place) {
  throw InputError(place, "the file is cut off here, or is not text in a known encoding",
                   "Check that it is whole, and save it as UTF-8");
}

std::string decode_text(std::string_view bytes, const std::string& file) {
  TextDecoder decoder;
  std::string text;
  text.reserve(bytes.size());
  for (std::size_t at = 0; at < bytes.size(); at += TextDecoder::kBlock) {
    const std::size_t start = text.size();
    const bool is_last = bytes.size() - at <= TextDecoder::kBlock;
    if (!decoder.append(bytes.substr(at, TextDecoder::kBlock), is_last, text) ||
        text.find('\0', start) != std::string::npos)
      refuse_encoding(formatted("{}:{}", file, std::count(text.begin(), std::ranges::find(text, '\0'), '\n') + 1));
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

}  // namespace fulgor
