// A text table of numbers, as an instrument or a spreadsheet saves it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"

namespace fulgor {

/// The words of a heading, in upper case and in ASCII: "R_s (%)" gives R, S and %, and a micro sign is U.
std::vector<std::string> words_of(std::string_view heading);

struct NumberTable {
  struct Column {
    std::string name;  ///< With its unit. Empty if there is no header.
    std::vector<double> values;
    bool had_percent_signs = false;  ///< In its cells, whose values are fractions now.
  };

  std::string file;
  std::vector<std::string> titles;  ///< The last lines before the numbers, the nearest first.
  std::string header_place;         ///< Empty if no line names every column.
  std::vector<Column> columns;      ///< At least two.
  std::vector<int> lines;           ///< Of each row. There is at least one.

  [[nodiscard]] std::string place(std::size_t row) const;
};

/// With `allows_gaps`, an empty cell below the first row is NaN.
NumberTable read_number_table(const std::filesystem::path& file, std::string_view named_at, Diagnostics& diagnostics,
                              bool allows_gaps = false);

}  // namespace fulgor
