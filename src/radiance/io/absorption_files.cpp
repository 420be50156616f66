// Cross-sections, band models and partition sums, from text tables.
#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "core/format.hpp"
#include "core/sort_distinct.hpp"
#include "core/words.hpp"
#include "io/text/column_units.hpp"
#include "radiance/io/sensor_tables.hpp"
#include "radiance/io/spectroscopy_files.hpp"
#include "radiance/spectroscopy/axis.hpp"

namespace fulgor::radiance {
namespace {

struct GasQuantity {
  std::string_view name, spellings;
  double least, most;
  std::string_view unit;  ///< For messages.
};

constexpr GasQuantity kGasPoint{"point", "POINT,WAVENUMBER,NU,WAVELENGTH,LAMBDA", 1e-9, 1e12, ""},
    kGasTemperature{"temperature", "TEMPERATURE,TEMP,T", 1e-3, 1e6, " K"},
    kGasPressure{"pressure", "PRESSURE,PRESS,PRES,P", 0, 1e6, " atm"},
    kGasCrossSection{"cross_section", "CROSS SECTION,CROSSSECTION,SIGMA,XSEC", 0, 1, " cm2"},
    kGasOverlap{"overlap", "OVERLAP", 0, 1e30, ""};

std::vector<double> within_range(std::vector<double> values, const NumberTable& table, const GasQuantity& quantity) {
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (values[row] >= quantity.least && values[row] <= quantity.most) continue;
    throw InputError(table.place(row), formatted("{} is {:g}{}", quantity.name, values[row], quantity.unit),
                     formatted("Give a number from {:g} to {:g}, or state another unit in the heading", quantity.least,
                               quantity.most));
  }
  return values;
}

std::vector<double> gas_values(const NumberTable& table, const NumberTable::Column& column, const GasQuantity& quantity,
                               const Measure& measure) {
  std::string heading = column.name;
  // As a word, a raised two cannot be told from a raised minus one.
  if (const std::size_t at = heading.find("²"); at != std::string::npos) heading.replace(at, 2, "2");
  const std::string unit = unit_after(heading, quantity.spellings).value_or("");
  return within_range(values_in(table, column, unit, measure), table, quantity);
}

std::vector<double> gas_points(const NumberTable& table, const NumberTable::Column& column, SpectralUnit to) {
  using enum SpectralUnit;
  const SpectralUnit from = curve_unit(table, column, std::nullopt, to).value_or(to);
  if (from != per_cm && unit_after(column.name, "WAVENUMBER,NU"))
    throw InputError(table.header_place, formatted("the unit of {} is that of a wavelength", in_quotes(column.name)),
                     "Head it wavenumber (cm-1), wavelength (um) or wavelength (nm)");
  std::vector<double> points = within_range(column.values, table, kGasPoint);
  // Between wavelengths, the way round by cm-1 would move the table's ends by a rounding.
  for (double& point : points)
    point = from == nm && to == um ? point / 1000 : from == um && to == nm ? point * 1000 : converted(point, from, to);
  return points;
}

Measure measure_of_cross_section() {
  return {{{"CM2,CM2MOLECULE,CM2MOLEC,CM2PERMOLECULE,CM2MOLECULE1,CM2MOLEC1,CM2MOLECULEU"},
           {"M2,M2MOLECULE,M2MOLEC,M2PERMOLECULE,M2MOLECULE1,M2MOLEC1,M2MOLECULEU", 1e4}},
          "cm2 or m2 per molecule"};
}

using GasColumns = std::map<std::string_view, const NumberTable::Column*>;

GasColumns absorption_columns(const NumberTable& table, bool is_malkmus, Diagnostics& diagnostics) {
  const std::string_view cure =
      is_malkmus ? "Name the columns point, temperature, cross_section and overlap, which is at 1 atm"
                 : "Name the columns point, temperature, cross_section and, if it matters, pressure";
  if (table.header_place.empty())
    throw InputError(table.place(0), formatted("no line above names the {} columns", table.columns.size()), cure);
  const auto refuse = [&](const std::string& problem) { throw InputError(table.header_place, problem, cure); };
  GasColumns found;
  std::vector<std::string> unknown;
  for (const NumberTable::Column& column : table.columns) {
    const std::string& name = column.name;
    std::string_view quantity;
    for (const GasQuantity& any : {kGasPoint, kGasTemperature, kGasPressure, kGasCrossSection, kGasOverlap})
      if (unit_after(name, any.spellings)) quantity = any.name;
    if (quantity.empty()) {
      // To leave out a pressure would let the table hold at any.
      if (std::ranges::any_of(fulgor::words_of(name), [](const std::string& word) {
            return word.starts_with("PRES") || is_misspelt(word, "pressure");
          }))
        refuse(formatted("the column {} is not known", in_quotes(name)));
      unknown.push_back(in_quotes(name));
    } else if (!found.try_emplace(quantity, &column).second) {
      refuse(formatted("{} and {} name the same thing", in_quotes(found.at(quantity)->name), in_quotes(name)));
    }
  }
  for (const char* needed : {"point", "temperature", "cross_section"})
    if (!found.contains(needed)) refuse(formatted("there is no column of {}", needed));
  if (is_malkmus && found.contains("pressure")) refuse("a Malkmus table has no column of pressure");
  if (is_malkmus && !found.contains("overlap")) refuse("there is no column of overlap");
  if (!is_malkmus && found.contains("overlap"))
    throw InputError(table.header_place, "a column of overlap belongs to a band model", "Give this file as malkmus");
  if (!unknown.empty())
    diagnostics.note(table.header_place, formatted("These columns are left out: {}.", listed(unknown)));
  return found;
}

/// Pressure, temperature and point.
using GasNode = std::array<double, 3>;

/// Sets the axes of `grid`, and gives the row of `table` for each of its nodes in turn.
std::vector<std::size_t> read_gas_grid(const NumberTable& table, const GasColumns& columns, SpectralUnit unit,
                                       AbsorptionTable& grid) {
  const bool has_pressures = columns.contains("pressure");
  grid.points = gas_points(table, *columns.at("point"), unit);
  grid.temperatures = gas_values(table, *columns.at("temperature"), kGasTemperature, measure_of_temperature());
  grid.pressures = has_pressures ? gas_values(table, *columns.at("pressure"), kGasPressure, measure_of_pressure())
                                 : std::vector<double>(table.lines.size());
  std::vector<std::pair<GasNode, std::size_t>> nodes(table.lines.size());
  for (std::size_t row = 0; row < nodes.size(); ++row)
    nodes[row] = {{grid.pressures[row], grid.temperatures[row], grid.points[row]}, row};
  std::ranges::sort(nodes);
  for (std::vector<double>* axis : {&grid.points, &grid.temperatures, &grid.pressures}) sort_distinct(*axis);
  const auto words_for = [&](const GasNode& node) {
    return formatted("{:.10g} {} at {:.10g} K{}", node[2], name_of(unit), node[1],
                     has_pressures ? formatted(" and {:.10g} atm", node[0]) : "");
  };
  if (const auto twice = std::ranges::adjacent_find(nodes, {}, &std::pair<GasNode, std::size_t>::first);
      twice != nodes.end()) {
    throw InputError(table.place(twice[1].second),
                     formatted("line {} has {} already", table.lines[twice->second], words_for(twice->first)),
                     "Keep one");
  }
  std::vector<std::size_t> rows;
  for (const double pressure : grid.pressures) {
    for (const double temperature : grid.temperatures) {
      for (const double point : grid.points) {
        const GasNode node{pressure, temperature, point};
        if (rows.size() == nodes.size() || nodes[rows.size()].first != node)
          throw InputError(table.file, "there is no row for " + words_for(node),
                           "Give every point at every temperature and pressure, with the same digits each time");
        rows.push_back(nodes[rows.size()].second);
      }
    }
  }
  if (!has_pressures) grid.pressures.clear();
  return rows;
}

AbsorptionTable read_gas_table(const NamedFile& file, SpectralUnit unit, bool is_malkmus) {
  const NumberTable table = read_number_table(file.path, file.named_at, file.diagnostics);
  const GasColumns columns = absorption_columns(table, is_malkmus, file.diagnostics);
  AbsorptionTable grid{.file = table.file};
  const std::vector<double> cross_sections =
      gas_values(table, *columns.at("cross_section"), kGasCrossSection, measure_of_cross_section());
  const Measure plain{{{"1,AT1ATM,1ATM,ATM1"}}, "plain numbers, at 1 atm"};
  const std::vector<double> overlaps =
      is_malkmus ? gas_values(table, *columns.at("overlap"), kGasOverlap, plain) : std::vector<double>();
  for (const std::size_t row : read_gas_grid(table, columns, unit, grid)) {
    grid.cross_sections.push_back(cross_sections[row]);
    if (!is_malkmus) continue;
    if (overlaps[row] == 0 && cross_sections[row] > 0)
      throw InputError(table.place(row), "overlap is 0 in a band that absorbs", "Give a number above 0");
    grid.overlaps.push_back(overlaps[row]);
  }
  return grid;
}

/// The isotopologue that a heading such as "iso3" or "Q isotopologue 3" names.
std::optional<int> isotopologue_named(const std::string& name) {
  const std::string letters = unit_in(name);
  const std::size_t start = letters.find("ISO"), digits = letters.find_first_of("0123456789", start);
  return digits == std::string::npos ? std::nullopt : number_in<int>(std::string_view(letters).substr(digits));
}

const NumberTable::Column& sums_column(const NumberTable& table, std::size_t temperatures, int isotopologue) {
  for (const NumberTable::Column& column : table.columns)
    if (isotopologue_named(column.name) == isotopologue) return column;
  if (table.columns.size() == 2 && !isotopologue_named(table.columns[1 - temperatures].name))
    return table.columns[1 - temperatures];
  throw InputError(table.header_place.empty() ? table.place(0) : table.header_place,
                   formatted("none of the {} columns is named iso{}", table.columns.size(), isotopologue),
                   "Name that isotopologue's column so, or give a file of temperatures and its sums alone");
}

}  // namespace

AbsorptionTable read_absorption_table(const NamedFile& file, SpectralUnit unit) {
  return read_gas_table(file, unit, false);
}

AbsorptionTable read_malkmus_table(const NamedFile& file, SpectralUnit unit) {
  return read_gas_table(file, unit, true);
}

PartitionSums read_partition_sums(const NamedFile& file, int isotopologue) {
  const NumberTable table = read_number_table(file.path, file.named_at, file.diagnostics, true);
  const auto named = std::ranges::find_if(table.columns, [](const NumberTable::Column& any) {
    return unit_after(any.name, kGasTemperature.spellings).has_value();
  });
  if (named == table.columns.end() && !table.header_place.empty())
    throw InputError(table.header_place, "there is no column of temperature", "Name it T or temperature");
  const std::size_t axis = named == table.columns.end() ? 0 : named - table.columns.begin();
  const std::vector<double> kelvins = gas_values(table, table.columns[axis], kGasTemperature, measure_of_temperature());
  const NumberTable::Column& sums = sums_column(table, axis, isotopologue);
  require_linear(sums, table);

  std::vector<std::size_t> rows(kelvins.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::erase_if(rows, [&](std::size_t row) { return std::isnan(sums.values[row]); });
  std::ranges::stable_sort(rows, {}, [&](std::size_t row) { return kelvins[row]; });
  PartitionSums result;
  for (const std::size_t row : rows) {
    const double kelvin = kelvins[row], sum = sums.values[row];
    if (!result.sums.empty() && kelvin == result.temperatures.back())
      throw InputError(table.place(row), formatted("{} K is given twice", kelvin), "Keep one");
    if (sum <= 0 || (!result.sums.empty() && sum < result.sums.back()))
      throw InputError(table.place(row), formatted("the partition sum at {} K is {}", kelvin, sum),
                       "Give sums above 0 that never fall as the temperature rises, and check that the file is whole");
    result.temperatures.push_back(kelvin);
    result.sums.push_back(sum);
  }
  return result;
}

}  // namespace fulgor::radiance
