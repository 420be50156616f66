// The one way from the bytes of a text file to UTF-8.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

namespace fulgor {

/// Decodes a file block by block. iconv converts it, and uchardet names an encoding that is not UTF-8.
class TextDecoder {
 public:
  static constexpr std::size_t kBlock = 1 << 18;

  /// Appends the next `block` of the file to `text`, and keeps back a character that it ends within. Returns false,
  /// with `text` ending at the fault, if the bytes are not valid or `is_last` and cut off.
  [[nodiscard]] bool append(std::string_view block, bool is_last, std::string& text);

 private:
  std::shared_ptr<void> converter_;  ///< Null while the file has been ASCII.
  std::string undecoded_;
};

/// Throws the InputError for a fault that TextDecoder found.
[[noreturn]] void refuse_encoding(std::string_view place);

/// All of a file, without its byte-order mark. Throws InputError.
std::string decode_text(std::string_view bytes, const std::string& file);

}  // namespace fulgor
