#include "io/text/column_units.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <span>

#include "core/format.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"

namespace fulgor {
namespace {

/// Without the first word of "in km".
std::string run_together(std::span<const std::string> words) {
  if (words.size() > 1 && words[0] == "IN") words = words.subspan(1);
  return std::accumulate(words.begin(), words.end(), std::string());
}

/// The words of a title, and pairs of them, that may be units. One after a number is that number's. A single letter, or
/// "in", must be set apart as a unit.
std::vector<std::string> possible_units(std::string_view title) {
  if (title.starts_with("% ")) title.remove_prefix(2);  // That starts a comment.
  const std::vector<std::string> words = words_of(title);
  const std::string upper = upper_case(title);
  const bool is_terse = std::ranges::all_of(words, [](const std::string& word) { return word.size() <= 4; });
  std::vector<std::string> found;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string &word = words[i], before = i == 0 ? "" : words[i - 1];
    if (number_in<double>(before)) continue;
    if (i + 1 < words.size()) found.push_back(word + words[i + 1]);
    const bool is_set_apart = is_terse || is_spelt(before, "IN,UNIT,UNITS") ||
                              upper.find("(" + word + ")") != std::string::npos ||
                              upper.find("[" + word + "]") != std::string::npos;
    const bool is_doubtful = word == "IN" || (word.size() == 1 && word != "%");
    if (word != "1" && (is_set_apart || !is_doubtful)) found.push_back(word);
  }
  return found;
}

}  // namespace

bool says(std::string_view heading, std::initializer_list<std::string_view> any_of) {
  const std::vector<std::string> words = words_of(heading);
  return std::ranges::find_first_of(words, any_of) != words.end();
}

void require_linear(const NumberTable::Column& column, const NumberTable& table) {
  if (says(column.name, {"DB", "DBM", "LOG", "LOG10", "LN", "OD", "ABSORBANCE"}))
    throw InputError(table.header_place, formatted("{} is logarithmic", in_quotes(column.name)),
                     "Convert it to a linear unit");
}

bool is_spelt(std::string_view word, std::string_view spellings) {
  return std::ranges::any_of(spellings | std::views::split(','),
                             [&](const auto spelling) { return std::ranges::equal(spelling, word); });
}

const ColumnUnit* unit_spelt(std::string_view word, const Measure& measure) {
  const auto found =
      std::ranges::find_if(measure.units, [&](const ColumnUnit& unit) { return is_spelt(word, unit.spellings); });
  return found == measure.units.end() ? nullptr : &*found;
}

std::string unit_in(std::string_view text) { return run_together(words_of(text)); }

std::optional<std::string> unit_after(std::string_view heading, std::string_view names) {
  constexpr std::size_t kLongestName = 3;
  const std::vector<std::string> words = words_of(heading);
  std::optional<std::string> unit;
  std::string name;
  for (std::size_t i = 0; i < std::min(words.size(), kLongestName); ++i) {
    name += (i == 0 ? "" : " ") + words[i];
    if (is_spelt(name, names)) unit = run_together(std::span(words).subspan(i + 1));
  }
  return unit;
}

Measure measure_of_length(double unit_mm) {
  return {{{"KM,KILOMETERS,KILOMETRES", 1e6, unit_mm},
           {"M,METER,METERS,METRE,METRES", 1e3, unit_mm},
           {"CM,CENTIMETERS,CENTIMETRES", 10, unit_mm},
           {"MM,MILLIMETERS,MILLIMETRES", 1, unit_mm},
           {"UM,MICRON,MICRONS", 1e-3, unit_mm},
           {"FT,FEET", 304.8, unit_mm},
           {"IN,INCH,INCHES", 25.4, unit_mm}},
          "km, m, cm, mm, um, ft or in"};
}

// A raised minus and one is the word U.
Measure measure_per_length(double unit_mm) {
  return {{{"1KM,KM1,KMU,PERKM", unit_mm, 1e6},
           {"1M,M1,MU,PERM", unit_mm, 1e3},
           {"1CM,CM1,CMU,PERCM", unit_mm, 10},
           {"1MM,MM1,MMU,PERMM", unit_mm, 1}},
          "1/km, 1/m, 1/cm or 1/mm"};
}

Measure measure_of_temperature() {
  return {{{"K,DEGK,KELVIN"},
           {"C,DEGC,DEGREESC,CELSIUS,DEGREESCELSIUS", 1, 1, 273.15},
           {"F,DEGF,DEGREESF,FAHRENHEIT,DEGREESFAHRENHEIT", 5, 9, 459.67}},
          "K, degC or degF"};
}

Measure measure_of_pressure() {
  return {{{"ATM"},
           {"PA,PASCAL,PASCALS", 1, 101325},
           {"HPA,MBAR,MB,MILLIBAR,MILLIBARS", 1, 1013.25},
           {"KPA", 1, 101.325},
           {"MPA", 1, 0.101325},
           {"BAR", 1, 1.01325},
           {"TORR", 1, 760}},
          "atm, Pa, hPa, kPa, MPa, mbar, bar or Torr"};
}

Measure measure_of_fraction() {
  return {{{"1,FRACTION,FRACTIONS,MOLEFRACTION,MOLFRACTION,VOLUMEFRACTION,MOLMOL,VMR"},
           {"%,PERCENT,MOL%,MOLE%,VOL%,%VOL", 1, 100},
           {"PPM,PPMV,VMRPPM,VMRPPMV,UMOLMOL", 1, 1e6},
           {"PPB,PPBV,VMRPPB,VMRPPBV,NMOLMOL", 1, 1e9},
           {"PPT,PPTV,VMRPPT,VMRPPTV,PMOLMOL", 1, 1e12}},
          "fraction, %, ppm, ppb or ppt, by moles or by volume"};
}

void refuse_unit_in_titles(const NumberTable& table, const NumberTable::Column& column,
                           const std::function<bool(std::string_view)>& is_other_unit) {
  for (const std::string& title : table.titles) {
    if (std::ranges::none_of(possible_units(title), is_other_unit)) continue;
    const auto is_named_there = [&](const NumberTable::Column& any) {
      return !any.name.empty() && title.find(any.name) != std::string::npos;
    };
    if (std::ranges::all_of(table.columns, is_named_there)) continue;  // The header's units are those of other columns.
    throw InputError(table.header_place.empty() ? table.file : table.header_place,
                     formatted("{} has no unit, but {} speaks of one",
                               column.name.empty() ? "a column" : in_quotes(column.name), in_quotes(title)),
                     "Write each column's unit in brackets after its name, in the line above the numbers");
  }
}

ColumnUnit unit_of(const NumberTable& table, const NumberTable::Column& column, std::string_view unit,
                   const Measure& measure) {
  if (column.had_percent_signs) {
    const ColumnUnit* percent = unit_spelt("%", measure);
    if (percent != nullptr && (unit.empty() || unit_spelt(unit, measure) == percent)) return {};
    throw InputError(table.place(0), formatted("cells under {} have percent signs", in_quotes(column.name)),
                     "Give plain numbers");
  }
  const ColumnUnit* found = unit.empty() ? &measure.unstated : unit_spelt(unit, measure);
  if (found == nullptr) {
    throw InputError(table.header_place, formatted("the unit of {} is not known", in_quotes(column.name)),
                     formatted("Give it in {}", measure.names));
  }
  const double factor = found->size / found->per;
  if (unit.empty()) {
    refuse_unit_in_titles(table, column, [&](std::string_view word) {
      const ColumnUnit* other = unit_spelt(word, measure);
      return other != nullptr && (other->size / other->per != factor || other->offset != found->offset);
    });
  }
  return *found;
}

std::vector<double> values_in(const NumberTable& table, const NumberTable::Column& column, std::string_view unit,
                              const Measure& measure) {
  const ColumnUnit found = unit_of(table, column, unit, measure);
  const double factor = found.size / found.per;
  // To divide by 1000 rounds once, and to multiply by 0.001 twice.
  std::vector<double> values = column.values;
  for (double& value : values) {
    if (found.offset != 0) value += found.offset;
    value = factor >= 1 ? value * factor : value / (found.per / found.size);
  }
  return values;
}

}  // namespace fulgor
