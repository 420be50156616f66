// What a column of a table holds, and in which unit, from its heading.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/text/number_table.hpp"

namespace fulgor {

bool says(std::string_view heading, std::initializer_list<std::string_view> any_of);

/// Throws InputError for decibels, optical densities and the like.
void require_linear(const NumberTable::Column& column, const NumberTable& table);

/// Names and units are spelt as words_of gives them. Several are parted by commas, and the words of a name by blanks.
/// If `heading` starts with one of `names`, this gives its unit: all the other words, run together. So "k (1/cm)" has
/// the unit 1CM.
std::optional<std::string> unit_after(std::string_view heading, std::string_view names);
std::string unit_in(std::string_view text);
bool is_spelt(std::string_view word, std::string_view spellings);

/// A number in it, plus `offset`, is worth `size` / `per` of the unit that is wanted.
struct ColumnUnit {
  std::string_view spellings;
  double size = 1, per = 1, offset = 0;
};

struct Measure {
  std::vector<ColumnUnit> units;
  std::string_view names;  ///< For messages.
  ColumnUnit unstated;
};

/// These give numbers in a unit of `unit_mm` millimetres, in its inverse, in K, in atm, and as fractions.
Measure measure_of_length(double unit_mm);
Measure measure_per_length(double unit_mm);
Measure measure_of_temperature();
Measure measure_of_pressure();
Measure measure_of_fraction();

/// Null if it has none that is spelt so.
const ColumnUnit* unit_spelt(std::string_view word, const Measure& measure);

/// Both throw InputError if `unit` is not one of the measure's, or if it is empty and a title speaks of another.
ColumnUnit unit_of(const NumberTable& table, const NumberTable::Column& column, std::string_view unit,
                   const Measure& measure);
std::vector<double> values_in(const NumberTable& table, const NumberTable::Column& column, std::string_view unit,
                              const Measure& measure);

/// For a column that states no unit. Throws InputError if a line above the numbers has a word that `is_other_unit`.
void refuse_unit_in_titles(const NumberTable& table, const NumberTable::Column& column,
                           const std::function<bool(std::string_view)>& is_other_unit);

}  // namespace fulgor
