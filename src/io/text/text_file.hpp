// Reading a file whole, as bytes, or as the lines, words or records of a legacy text format.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace fulgor {

constexpr std::uintmax_t kLargestTextFile = 16 << 20;

/// Gives the file's size. Throws InputError, at `named_at`, if it cannot be read.
std::uintmax_t open_file(std::ifstream& stream, const std::filesystem::path& file, std::string_view named_at);

/// Throws InputError, at `named_at`, if the file cannot be read or is too large. `cure` is for the latter.
std::string read_bytes(const std::filesystem::path& file, std::string_view named_at,
                       std::uintmax_t most_bytes = kLargestTextFile,
                       std::string_view cure = "Check that it is the right file");

std::string_view trimmed(std::string_view text);

/// Unset unless all of `text` is a finite number, with a decimal point or comma.
std::optional<double> decimal_in(std::string_view text);

/// Text that is read from start to end, by lines or by words. Its lines may end in any way.
class TextReader {
 public:
  /// A file in any common encoding.
  TextReader(const std::filesystem::path& file, std::string_view named_at);
  /// The same, from the bytes of the file `name`.
  static TextReader decoded(const std::string& name, std::string_view bytes);
  /// A part of the file `name`.
  TextReader(std::string name, std::string text, int first_line);

  [[nodiscard]] const std::string& name() const { return name_; }
  /// These are of what was read last.
  [[nodiscard]] int line_number() const { return last_line_; }
  [[nodiscard]] std::string place() const;
  [[nodiscard]] std::string_view unread() const { return std::string_view(text_).substr(at_); }

  void rewind() {
    at_ = 0;
    line_ = 1;
  }
  /// From here on, `mark` is read as a blank.
  void blank_out(char mark);
  /// From here on, so is everything from `mark` to the end of its line.
  void blank_out_comments(char mark);

  /// The rest of the line, trimmed. Unset at the end.
  std::optional<std::string_view> line();
  /// Empty at the end.
  std::string_view word();
  /// Reads the next word only if it is `keyword`, which is given in upper case.
  bool skip(std::string_view keyword);

  /// These read words, and throw InputError, which names `what`, for one that is missing or unfit.
  double number(std::string_view what, double least, double most);
  int whole_number(std::string_view what, int least, int most);
  std::vector<double> numbers(std::string_view what, std::size_t count, double least, double most);
  std::vector<double> rising_numbers(std::string_view what, std::size_t count, double least, double most);

 private:
  void pass_line_end();

  std::string name_;
  std::string text_;
  std::size_t at_ = 0;
  int line_, last_line_;
};

/// A line that is a keyword and its values.
class Record {
 public:
  Record(std::string_view file, int line, std::string_view text);

  /// In upper case. Empty for a blank line.
  [[nodiscard]] const std::string& keyword() const { return keyword_; }
  [[nodiscard]] std::string place() const;
  [[nodiscard]] std::size_t size() const { return values_.size(); }
  [[nodiscard]] std::string rest() const;

  /// These throw InputError if value `i` is missing or of another kind. A decimal comma is read as a point.
  [[nodiscard]] std::string_view word(std::size_t i) const;
  [[nodiscard]] double number(std::size_t i) const;
  [[nodiscard]] int whole_number(std::size_t i, int least, int most) const;

 private:
  std::string_view file_;
  int line_;
  std::string keyword_;
  std::vector<std::string_view> values_;
};

/// A text file in any common encoding and with any line ends.
class RecordFile {
 public:
  RecordFile(const std::filesystem::path& file, std::string_view named_at) : text_(file, named_at) {}
  explicit RecordFile(TextReader text) : text_(std::move(text)) {}

  /// Calls `read` with each line that is not blank.
  template <class Read>
  void each_record(Read read) const {
    text_.rewind();
    while (const auto line = text_.line()) {
      const Record record(name(), text_.line_number(), *line);
      if (!record.keyword().empty()) read(record);
    }
  }

  [[nodiscard]] const std::string& name() const { return text_.name(); }

 private:
  mutable TextReader text_;
};

}  // namespace fulgor
