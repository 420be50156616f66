#include "radiance/io/sensor_tables.hpp"

#include <algorithm>
#include <map>

#include "core/format.hpp"
#include "core/words.hpp"
#include "io/text/column_units.hpp"
#include "radiance/spectroscopy/axis.hpp"

namespace fulgor::radiance {
namespace {

constexpr std::string_view kRayColumnsCure = "Give the columns x, y, z, dx, dy and dz, with no empty one between";
constexpr std::array<std::string_view, 6> kRayColumns{"x", "y", "z", "dx", "dy", "dz"};
constexpr std::array<std::string_view, 6> kRayColumnNames{"X,X0,OX,PX,POS X,POSITION X,ORIGIN X",
                                                          "Y,Y0,OY,PY,POS Y,POSITION Y,ORIGIN Y",
                                                          "Z,Z0,OZ,PZ,POS Z,POSITION Z,ORIGIN Z",
                                                          "DX,L,DIR X,DIRECTION X",
                                                          "DY,M,DIR Y,DIRECTION Y",
                                                          "DZ,N,DIR Z,DIRECTION Z"};

using RayColumns = std::array<std::vector<double>, 6>;

RayColumns named_ray_columns(const NumberTable& table, const Measure& length) {
  RayColumns found;
  for (const NumberTable::Column& column : table.columns) {
    const auto is_its = [&](std::string_view names) { return unit_after(column.name, names).has_value(); };
    const auto i = std::size_t(std::ranges::find_if(kRayColumnNames, is_its) - kRayColumnNames.begin());
    if (i == found.size() && is_spelt(unit_in(column.name), "ID,INDEX,RAY,RAYID")) continue;
    if (i == found.size() || !found[i].empty()) {
      throw InputError(
          table.header_place,
          formatted("the column {} is {}", in_quotes(column.name), i == found.size() ? "not known" : "given twice"),
          kRayColumnsCure);
    }
    const std::string unit = *unit_after(column.name, kRayColumnNames[i]);
    const bool is_bare_direction = i >= 3 && (unit.empty() || unit == "1");
    found[i] = is_bare_direction ? column.values : values_in(table, column, unit, length);
  }
  for (std::size_t i = 0; i < found.size(); ++i)
    if (found[i].empty())
      throw InputError(table.header_place, formatted("there is no column {}", kRayColumns[i]), kRayColumnsCure);
  return found;
}

RayColumns unnamed_ray_columns(const NumberTable& table, const Measure& length, Diagnostics& diagnostics) {
  RayColumns found;
  if (table.columns.size() != found.size())
    throw InputError(table.place(0), formatted("the table has {} columns", table.columns.size()), kRayColumnsCure);
  for (std::size_t i = 0; i < found.size(); ++i)
    found[i] = i < 3 ? values_in(table, table.columns[i], "", length) : table.columns[i].values;
  if (!table.titles.empty())
    diagnostics.note(table.file, "No line names the columns, so they are taken as x, y, z, dx, dy and dz.");
  return found;
}

/// In the order of SpectralUnit. A raised minus and one is the word U.
constexpr std::array<std::string_view, 3> kCurveUnitSpellings{
    "CM1,1CM,CMU,PERCM", "UM,MICRON,MICRONS,MICROMETER,MICROMETERS,MICROMETRE,MICROMETRES", "NM,NANOMETERS,NANOMETRES"};
constexpr std::string_view kWavelengthNames = "WAVELENGTH,WAVELENGTHS,VACUUM WAVELENGTH,WAVE,WL,WVL,LAMBDA";
constexpr std::string_view kWavenumberNames = "WAVENUMBER,WAVENUMBERS,WAVE NUMBER,WN,NU";
constexpr std::string_view kCurvePointNames = "POINT,POINTS,X,OFFSET,DELTA,SHIFT,DISTANCE";

std::optional<SpectralUnit> curve_unit_spelt(std::string_view word) {
  for (std::size_t i = 0; i < kCurveUnitSpellings.size(); ++i)
    if (is_spelt(word, kCurveUnitSpellings[i])) return SpectralUnit(i);
  return std::nullopt;
}

/// What a heading has from its first bracket on. Empty if it has none.
std::string_view bracketed(std::string_view heading) {
  return heading.substr(std::min(heading.find_first_of("(["), heading.size()));
}

std::optional<SpectralUnit> stated_curve_unit(const NumberTable& table, const NumberTable::Column& column) {
  const std::string& heading = column.name;
  if (says(heading, {"AIR"}))
    throw InputError(table.header_place, formatted("{} is in air", in_quotes(heading)), "Convert it to vacuum");
  const auto wavenumber = unit_after(heading, kWavenumberNames);
  std::string unit = unit_in(bracketed(heading));
  if (unit.empty()) {
    unit = wavenumber.value_or(unit_after(heading, kWavelengthNames)
                                   .value_or(unit_after(heading, kCurvePointNames).value_or(unit_in(heading))));
  }
  if (unit.empty()) return wavenumber ? std::optional(SpectralUnit::per_cm) : std::nullopt;
  if (const auto known = curve_unit_spelt(unit)) return known;
  throw InputError(table.header_place, formatted("the unit of {} is not known", in_quotes(heading)),
                   "Head it wavenumber (cm-1), wavelength (um) or wavelength (nm), and convert it if need be");
}

/// A slit is normalised, so it may be in any linear unit.
std::vector<double> curve_values(const NumberTable& table, const NumberTable::Column& column, bool is_filter) {
  require_linear(column, table);
  if (!is_filter) return column.values;
  const Measure measure{{{"1,01,FRACTION,RELATIVE,NORMALIZED,NORMALISED,AU,ARBUNITS"}, {"%,PERCENT,PCT,0100", 1, 100}},
                        "fractions or percent"};
  std::string unit = unit_in(bracketed(column.name));
  for (const std::string& word : fulgor::words_of(column.name))
    if (unit.empty() && is_spelt(word, "%,PERCENT,PCT,FRACTION,PPM,PPB,PERMILLE,DENSITY")) unit = word;
  return values_in(table, column, unit, measure);
}

/// A measured curve may stray below 0, and a filter above 1, by this share.
constexpr double kCurveNoise = 0.02;

void remove_curve_noise(std::vector<double>& values, const NumberTable& table, bool is_filter,
                        Diagnostics& diagnostics) {
  const double most = is_filter ? 1 : std::max(0.0, std::ranges::max(values));
  double largest = 0;
  for (std::size_t row = 0; row < values.size(); ++row) {
    const double kept = std::clamp(values[row], 0.0, most);
    largest = std::max(largest, std::abs(values[row] - kept));
    if (largest > kCurveNoise * most) {
      throw InputError(table.place(row), formatted("the curve is {:g}", values[row]),
                       is_filter ? "Give a fraction from 0 to 1, or from 0 to 100 with % in the column's header"
                                 : "Give values of 0 or more");
    }
    values[row] = kept;
  }
  if (largest > 0)
    diagnostics.note(table.file, formatted("The curve is below 0{} by up to {:.2g}. It is brought within bounds.",
                                           is_filter ? " or above 1" : "", largest));
}

Curve read_curve(const NamedFile& file, std::optional<SpectralUnit> unit, bool is_filter) {
  const NumberTable table = read_number_table(file.path, file.named_at, file.diagnostics);
  if (table.columns.size() != 2) {
    throw InputError(table.place(0), formatted("the table has {} columns", table.columns.size()),
                     "Keep only the points and the values. With decimal commas, part cells by semicolons");
  }
  const auto is_axis = [&](int i) {
    const std::string& name = table.columns[i].name;
    return unit_after(name, kWavelengthNames) || unit_after(name, kWavenumberNames) ||
           unit_after(name, kCurvePointNames) || curve_unit_spelt(unit_in(name));
  };
  const int axis = is_axis(1) && !is_axis(0) ? 1 : 0;
  Curve curve{.unit = curve_unit(table, table.columns[axis], unit, SpectralUnit(file.spectral_unit))};
  std::vector<double> values = curve_values(table, table.columns[1 - axis], is_filter);
  remove_curve_noise(values, table, is_filter, file.diagnostics);

  const std::vector<double>& points = table.columns[axis].values;
  if (!std::ranges::is_sorted(points) && !std::ranges::is_sorted(points, std::greater()))
    file.diagnostics.note(table.file, "The points neither rise nor fall. The rows are sorted.");
  std::map<double, std::size_t> rows;
  for (std::size_t row = 0; row < points.size(); ++row) {
    if (const std::size_t first = rows.try_emplace(points[row], row).first->second; values[first] != values[row])
      throw InputError(table.place(row), formatted("line {} has another value at {}", table.lines[first], points[row]),
                       "Keep one");
  }
  if (rows.size() < 2) throw InputError(table.place(0), "the curve has one point", "Give at least two");
  for (const auto& [point, row] : rows) {
    curve.points.push_back(point);
    curve.values.push_back(values[row]);
  }
  return curve;
}

}  // namespace

std::optional<SpectralUnit> curve_unit(const NumberTable& table, const NumberTable::Column& column,
                                       std::optional<SpectralUnit> given, SpectralUnit of_spectrum) {
  const std::optional<SpectralUnit> stated = stated_curve_unit(table, column);
  const SpectralUnit unit = stated.value_or(given.value_or(of_spectrum));
  const bool is_wavelength = unit_after(column.name, kWavelengthNames) && !unit_after(column.name, kWavenumberNames);
  if (is_wavelength && unit == SpectralUnit::per_cm) {
    throw InputError(table.header_place,
                     formatted("the heading is {}, and it would be taken in {}", in_quotes(column.name), name_of(unit)),
                     "Write (um) or (nm) in the heading");
  }
  if (!stated && !given)
    refuse_unit_in_titles(table, column,
                          [&](std::string_view word) { return curve_unit_spelt(word).value_or(unit) != unit; });
  return stated;
}

RayList read_ray_list(const NamedFile& file) {
  const NumberTable table = read_number_table(file.path, file.named_at, file.diagnostics);
  const Measure length = measure_of_length(file.unit_mm);
  const auto [x, y, z, dx, dy, dz] = table.header_place.empty() ? unnamed_ray_columns(table, length, file.diagnostics)
                                                                : named_ray_columns(table, length);
  RayList list;
  list.rays.reserve(x.size());
  for (std::size_t row = 0; row < x.size(); ++row) {
    if (dx[row] == 0 && dy[row] == 0 && dz[row] == 0)
      throw InputError(table.place(row), "the direction is 0, 0, 0", "Give one that is not zero, such as 0, 0, 1");
    list.rays.push_back({{x[row], y[row], z[row]}, {dx[row], dy[row], dz[row]}});
  }
  return list;
}

Curve read_filter(const NamedFile& file, std::optional<SpectralUnit> unit) { return read_curve(file, unit, true); }
Curve read_slit(const NamedFile& file, std::optional<SpectralUnit> unit) { return read_curve(file, unit, false); }

}  // namespace fulgor::radiance
