// Reading a mesh file that is text, and writing its numbers again as Assimp can read them.
#pragma once

#include <array>
#include <charconv>
#include <cmath>

#include "core/format.hpp"
#include "fulgor/error.hpp"
#include "io/mesh/mesh_screen.hpp"
#include "io/text/text_file.hpp"

namespace fulgor {

/// A file past the decoder's limit comes straight from a program, and is taken as it is.
template <class Read>
void each_record(const std::filesystem::path& file, std::string_view bytes, Read read) {
  if (bytes.size() <= kLargestTextFile) return RecordFile(file, "").each_record(read);
  const std::string name = file.string();
  if (bytes.find('\0') != std::string_view::npos)
    throw InputError(name, "it is in UTF-16, or is not text", "Save it as UTF-8");
  for (int line = 1; !bytes.empty(); ++line)
    if (const Record record(name, line, take_line(bytes)); !record.keyword().empty()) read(record);
}

template <class Number>
void add_number(std::string& text, Number value) {
  std::array<char, 32> digits{' '};
  text.append(digits.data(), std::to_chars(digits.data() + 1, digits.data() + digits.size(), value).ptr);
}

inline void add_coordinate(std::string& text, const Record& record, std::size_t i) {
  const double value = record.number(i);
  if (std::abs(value) > 1e30)
    throw InputError(record.place(), formatted("a coordinate is {}", value), "Give one from -1e30 to 1e30");
  add_number(text, std::abs(value) < 1e-30 ? 0 : float(value));
}

inline void add_point(std::string& text, std::string_view keyword, const Record& record) {
  text += keyword;
  for (std::size_t i = 0; i < 3; ++i) add_coordinate(text, record, i);
  text += '\n';
}

}  // namespace fulgor
