#include "io/text/text_file.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>

#include "core/format.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"
#include "io/text/text_decoder.hpp"

namespace fulgor {
namespace {

constexpr std::string_view kBlanks = " \t\f\v\x1A", kBlanksAndLineEnds = " \t\f\v\x1A\r\n";
constexpr std::string_view kRetype = "Type the line again with plain spaces and a plain minus sign";

bool is_ascii(unsigned char c) { return c < 128; }

}  // namespace

std::uintmax_t open_file(std::ifstream& stream, const std::filesystem::path& file, std::string_view named_at) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error)
    throw InputError(
        named_at, formatted("cannot read {}: {}", file.string(), error.message()),
        file.generic_string().find('\\') == std::string::npos ? "Check the path" : "Part its folders by /");
  stream.open(file, std::ios::binary);
  if (!stream) throw InputError(named_at, formatted("cannot read {}", file.string()), "Check its permissions");
  return size;
}

std::string read_bytes(const std::filesystem::path& file, std::string_view named_at, std::uintmax_t most_bytes,
                       std::string_view cure) {
  std::ifstream stream;
  const std::uintmax_t size = open_file(stream, file, named_at);
  if (size > most_bytes)
    throw InputError(named_at, formatted("{} has {} bytes, and the limit is {}", file.string(), size, most_bytes),
                     cure);
  std::string bytes(size, 0);
  if (!stream.read(bytes.data(), std::streamsize(size)))
    throw InputError(named_at, formatted("cannot read {}", file.string()), "Check its permissions");
  return bytes;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::optional<double> decimal_in(std::string_view text) {
  std::string plain(text.substr(text.starts_with('+') ? 1 : 0));
  std::ranges::replace(plain, ',', '.');
  const auto value = number_in<double>(plain);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

TextReader::TextReader(std::string name, std::string text, int first_line)
    : name_(std::move(name)), text_(std::move(text)), line_(first_line), last_line_(first_line) {}

TextReader::TextReader(const std::filesystem::path& file, std::string_view named_at)
    : TextReader(decoded(file.string(), read_bytes(file, named_at))) {}

TextReader TextReader::decoded(const std::string& name, std::string_view bytes) {
  std::string text = decode_text(bytes, name);
  // Text that was pasted from a page or a document has no-break spaces.
  for (std::size_t at = 0; (at = text.find("\xC2\xA0", at)) != std::string::npos;) text.replace(at, 2, "  ");
  return {name, std::move(text), 1};
}

std::string TextReader::place() const { return formatted("{}:{}", name_, last_line_); }

void TextReader::blank_out(char mark) { std::replace(text_.begin() + at_, text_.end(), mark, ' '); }

void TextReader::blank_out_comments(char mark) {
  for (std::size_t at = at_; (at = text_.find(mark, at)) != std::string::npos;)
    for (; at < text_.size() && text_[at] != '\r' && text_[at] != '\n'; ++at) text_[at] = ' ';
}

void TextReader::pass_line_end() {
  at_ += unread().starts_with("\r\r\n") ? 3 : unread().starts_with("\r\n") ? 2 : 1;
  ++line_;
}

std::optional<std::string_view> TextReader::line() {
  if (unread().empty()) return std::nullopt;
  const std::string_view rest = unread();
  const std::string_view line(rest.begin(), std::ranges::find_if(rest, [](char c) { return c == '\r' || c == '\n'; }));
  last_line_ = line_;
  at_ += line.size();
  if (!unread().empty()) pass_line_end();
  return trimmed(line);
}

std::string_view TextReader::word() {
  for (;; pass_line_end()) {
    at_ = std::min(text_.find_first_not_of(kBlanks, at_), text_.size());
    if (!unread().starts_with('\r') && !unread().starts_with('\n')) break;
  }
  const std::string_view word = unread().substr(0, unread().find_first_of(kBlanksAndLineEnds));
  if (!word.empty()) last_line_ = line_;
  at_ += word.size();
  return word;
}

bool TextReader::skip(std::string_view keyword) {
  const std::size_t at = at_;
  const int line = line_;
  if (upper_case(word()) == keyword) return true;
  at_ = at;
  line_ = line;
  return false;
}

double TextReader::number(std::string_view what, double least, double most) {
  const std::string_view text = word();
  if (text.empty()) throw InputError(place(), formatted("{} is missing", what), "Check that the file is whole");
  const auto value = decimal_in(text);
  if (value && *value >= least && *value <= most) return *value;
  throw InputError(place(), formatted("{} is {}", what, in_quotes(text)),
                   std::ranges::all_of(text, is_ascii) ? formatted("Give a number from {} to {}", least, most)
                                                       : std::string(kRetype));
}

int TextReader::whole_number(std::string_view what, int least, int most) {
  const double value = number(what, least, most);
  if (value == std::floor(value)) return int(value);
  throw InputError(place(), formatted("{} is {}", what, value), "Give a whole number");
}

std::vector<double> TextReader::numbers(std::string_view what, std::size_t count, double least, double most) {
  std::vector<double> values;
  while (values.size() < count) values.push_back(number(what, least, most));
  return values;
}

std::vector<double> TextReader::rising_numbers(std::string_view what, std::size_t count, double least, double most) {
  std::vector<double> values;
  while (values.size() < count) {
    const double value = number(what, least, most);
    if (!values.empty() && value <= values.back()) {
      throw InputError(place(), formatted("{} is {}, after {}", what, value, values.back()),
                       formatted("Give {} of them in rising order, or correct their count", count));
    }
    values.push_back(value);
  }
  return values;
}

Record::Record(std::string_view file, int line, std::string_view text) : file_(file), line_(line) {
  // A keyword is ASCII. A byte-order mark or a garbled space next to it must not hide it.
  const auto is_letter = [&](char c) { return is_ascii(c) && kBlanks.find(c) == std::string_view::npos; };
  text = {std::ranges::find_if(text, is_letter), text.end()};
  keyword_ = upper_case({text.begin(), std::ranges::find_if_not(text, is_letter)});
  for (std::size_t start = keyword_.size();
       (start = text.find_first_not_of(kBlanks, start)) != std::string_view::npos;) {
    values_.push_back(text.substr(start, text.find_first_of(kBlanks, start) - start));
    start += values_.back().size();
  }
}

std::string Record::place() const { return formatted("{}:{}", file_, line_); }

std::string Record::rest() const {
  return values_.empty() ? "" : std::string(values_.front().begin(), values_.back().end());
}

std::string_view Record::word(std::size_t i) const {
  if (i < values_.size()) return values_[i];
  throw InputError(place(), formatted("{} has {} values, and needs at least {}", keyword_, values_.size(), i + 1),
                   "Check that the file is whole");
}

double Record::number(std::size_t i) const {
  if (const auto value = decimal_in(word(i))) return *value;
  throw InputError(place(), formatted("value {} of {} is {}", i + 1, keyword_, in_quotes(word(i))),
                   std::ranges::all_of(word(i), is_ascii) ? "Give a finite number" : kRetype);
}

int Record::whole_number(std::size_t i, int least, int most) const {
  const double value = number(i);
  if (value >= least && value <= most && value == std::floor(value)) return int(value);
  throw InputError(place(), formatted("value {} of {} is {}", i + 1, keyword_, value),
                   formatted("Give a whole number from {} to {}", least, most));
}

}  // namespace fulgor
