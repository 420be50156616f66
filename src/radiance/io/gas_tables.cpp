#include "radiance/io/gas_tables.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/format.hpp"
#include "core/words.hpp"
#include "io/text/column_units.hpp"

namespace fulgor::radiance {
namespace {

constexpr double kMillimetresInKm = 1e6;
constexpr std::string_view kAltitudeNames = "Z,ALT,ALTITUDE,HEIGHT,H,GEOMETRIC ALTITUDE,GEOMETRIC HEIGHT";

struct FractionHeading {
  std::string name, unit;
};

/// As in "CO", "CO (ppb)", "CO/ppb", "CO_ppb" and "x_CO". If `must_part_unit`, what follows an underscore is a unit
/// even if it is not known, so that the column cannot pass for a gas of another name.
FractionHeading fraction_heading(std::string_view heading, bool must_part_unit) {
  const bool is_marked_as_fraction = upper_case(heading).starts_with("X_");
  if (is_marked_as_fraction) heading.remove_prefix(2);
  std::size_t end = std::min(heading.find_first_of(" ([/,%"), heading.size());
  if (const std::size_t bar = heading.rfind('_'); end == heading.size() && bar != std::string_view::npos) {
    const std::string unit = unit_in(heading.substr(bar));
    const auto is_it = [&](const ColumnUnit& known) { return unit != "1" && is_spelt(unit, known.spellings); };
    if (must_part_unit || std::ranges::any_of(measure_of_fraction().units, is_it)) end = bar;
  }
  FractionHeading gas{std::string(heading.substr(0, end)), unit_in(heading.substr(end))};
  if (gas.unit.empty() && (is_marked_as_fraction || end < heading.size())) gas.unit = "1";  // As in "CO (-)".
  return gas;
}

/// Takes the columns of one file into a table, in fulgor's units.
class StateColumns {
 public:
  StateColumns(const NamedFile& file, bool is_atmosphere)
      : table_(read_number_table(file.path, file.named_at, file.diagnostics)),
        unit_mm_(file.unit_mm),
        is_atmosphere_(is_atmosphere) {
    if (table_.header_place.empty()) {
      throw InputError(table_.place(0), formatted("no line above names the {} columns", table_.columns.size()),
                       formatted("Start with a line such as {}, and leave no column empty",
                                 is_atmosphere ? "altitude (km),pressure (hPa),temperature (K),CO (ppm)"
                                               : "id,temperature,pressure,CO"));
    }
    if (!is_atmosphere) return;
    pressure_.unstated = {"", 1, 1013.25};
    gas_.unstated = {"", 1, 1e6};
  }

  [[nodiscard]] const NumberTable& table() const { return table_; }
  /// The headings whose units were assumed.
  [[nodiscard]] const std::vector<std::string>& assumed() const { return assumed_; }

  /// `key` gets the ids or the altitudes.
  void take(GasTable& gas, std::vector<double>& key) {
    gas.file = table_.file;
    gas.lines.assign(table_.lines.begin(), table_.lines.end());
    for (const NumberTable::Column& column : table_.columns) {
      const auto takes = [&](std::string_view names, const Measure& measure, std::vector<double>& values) {
        const auto unit = unit_after(column.name, names);
        if (unit) values = converted(column, names, *unit, measure);
        return unit.has_value();
      };
      const bool is_taken =
          (is_atmosphere_ ? takes(kAltitudeNames, altitude_, key) || is_derived(column)
                          : takes("ID,REGION,REGION ID", {.names = "whole numbers, with no unit"}, key)) ||
          takes("T,TEMP,TEMPERATURE,AIR TEMPERATURE", temperature_, gas.temperature) ||
          takes("P,PRES,PRESS,PRESSURE,AIR PRESSURE", pressure_, gas.pressure) ||
          takes("ABSORPTION,ABSORPTION COEFFICIENT", measure_per_length(unit_mm_), gas.absorption) ||
          takes("SOOT,FV", measure_of_fraction(), gas.soot);
      if (is_taken) continue;
      const auto [name, unit] = fraction_heading(column.name, is_atmosphere_);
      if (name.empty()) throw InputError(table_.header_place, "a column has no name", "Name it, or remove it");
      gas.mole_fractions[name] = converted(column, upper_case(name), unit, gas_);
    }
  }

  void need(const std::vector<double>& values, std::string_view name) const {
    if (!values.empty()) return;
    std::vector<std::string> names(table_.columns.size());
    std::ranges::transform(table_.columns, names.begin(), [](const auto& column) { return in_quotes(column.name); });
    throw InputError(table_.header_place, formatted("there is no column of {} among {}", name, listed(names)),
                     formatted("Add one that is named {}", name));
  }

 private:
  /// The density of air follows from its pressure and temperature.
  static bool is_derived(const NumberTable::Column& column) {
    const auto unit = unit_after(column.name, "N,AIR,DENSITY,RHO,NUMBER DENSITY,AIR DENSITY,AIR NUMBER DENSITY,LEVEL");
    return unit && (unit->empty() || is_spelt(*unit, "CM3,M3,1CM3,1M3,CMU,MU,MOLECULESCM3,KGM3,KGMU,GCM3"));
  }

  std::vector<double> converted(const NumberTable::Column& column, std::string_view what, const std::string& unit,
                                const Measure& measure) {
    if (const auto [first, is_new] = headings_.try_emplace(std::string(what), column.name); !is_new) {
      throw InputError(table_.header_place,
                       formatted("{} and {} name the same thing", in_quotes(first->second), in_quotes(column.name)),
                       "Keep one");
    }
    const bool is_in_doubt = &measure == &altitude_ || &measure == &pressure_ || &measure == &gas_;
    if (unit.empty() && is_in_doubt && !column.had_percent_signs) assumed_.push_back(in_quotes(column.name));
    return values_in(table_, column, unit, measure);
  }

  NumberTable table_;
  double unit_mm_;
  bool is_atmosphere_;
  Measure altitude_ = measure_of_length(kMillimetresInKm), temperature_ = measure_of_temperature(),
          pressure_ = measure_of_pressure(), gas_ = measure_of_fraction();
  std::map<std::string, std::string> headings_;
  std::vector<std::string> assumed_;
};

void put_lowest_first(AtmosphereProfile& profile) {
  const std::vector<double>& z = profile.altitudes;
  const bool falls = z.back() < z.front();
  for (std::size_t i = 1; i < z.size(); ++i) {
    if (falls ? z[i] < z[i - 1] : z[i] > z[i - 1]) continue;
    throw InputError(formatted("{}:{}", profile.file, profile.lines[i]),
                     formatted("the altitude {} km follows {} km", z[i], z[i - 1]),
                     "Give each level once, from the lowest up or from the highest down");
  }
  if (!falls) return;
  for (auto* column : {&profile.altitudes, &profile.temperature, &profile.pressure, &profile.absorption, &profile.soot})
    std::ranges::reverse(*column);
  for (auto& [name, column] : profile.mole_fractions) std::ranges::reverse(column);
  std::ranges::reverse(profile.lines);
}

void check_same_levels(const AtmosphereProfile& first, const AtmosphereProfile& more) {
  const auto is_same = [](double a, double b) { return std::abs(a - b) <= 1e-9 * std::abs(a); };
  const auto [mine, theirs] = std::ranges::mismatch(first.altitudes, more.altitudes, is_same);
  if (mine == first.altitudes.end() && theirs == more.altitudes.end()) return;
  const bool first_has_it = theirs == more.altitudes.end() || (mine != first.altitudes.end() && *mine < *theirs);
  const AtmosphereProfile &has = first_has_it ? first : more, &lacks = first_has_it ? more : first;
  const auto level = std::size_t(mine - first.altitudes.begin());
  throw InputError(formatted("{}:{}", has.file, has.lines[level]),
                   formatted("{} has no level at {} km", lacks.file, has.altitudes[level]),
                   "Give files that are joined the same altitudes");
}

void join_profiles(AtmosphereProfile& first, const AtmosphereProfile& more, Diagnostics& diagnostics) {
  check_same_levels(first, more);
  std::vector<std::string> differing;
  const auto add = [&](const std::string& name, std::vector<double>& mine, const std::vector<double>& theirs) {
    if (mine.empty()) mine = theirs;
    if (!theirs.empty() && mine != theirs) differing.push_back(name);
  };
  add("temperature", first.temperature, more.temperature);
  add("pressure", first.pressure, more.pressure);
  add("absorption", first.absorption, more.absorption);
  add("soot", first.soot, more.soot);
  std::map<std::string, std::string> spellings;
  for (const auto& [name, column] : first.mole_fractions) spellings[upper_case(name)] = name;
  for (const auto& [name, column] : more.mole_fractions)
    add(name, first.mole_fractions[spellings.try_emplace(upper_case(name), name).first->second], column);
  if (!differing.empty())
    diagnostics.note(
        more.file, formatted("These columns are left out, since an earlier file has them too: {}.", listed(differing)));
}

bool has_afgl_heading(const NumberTable& table) {
  const std::array<std::string, 4> names{"z", "p", "t", "n"};
  return std::ranges::mismatch(names, table.columns, {}, {}, &NumberTable::Column::name).in1 == names.end();
}

}  // namespace

Regions read_regions(const NamedFile& file) {
  StateColumns columns(file, false);
  Regions regions;
  std::vector<double> ids;
  columns.take(regions, ids);
  columns.need(ids, "id");
  columns.need(regions.temperature, "temperature");
  for (const double id : ids) {
    if (id != std::floor(id) || std::abs(id) >= 0x1p53)
      throw InputError(columns.table().place(regions.ids.size()), formatted("the id is {}", id),
                       "Give a whole number, of at most 15 digits");
    regions.ids.push_back(std::int64_t(id));
  }
  return regions;
}

AtmosphereProfile read_atmosphere(const std::vector<NamedFile>& files) {
  AtmosphereProfile all;
  Diagnostics assumptions;
  bool is_afgl = false;
  for (const NamedFile& file : files) {
    StateColumns columns(file, true);
    AtmosphereProfile profile;
    columns.take(profile, profile.altitudes);
    columns.need(profile.altitudes, "altitude");
    put_lowest_first(profile);
    if (all.altitudes.empty())
      all = std::move(profile);
    else
      join_profiles(all, profile, file.diagnostics);
    if (&file == &files.back()) columns.need(all.temperature, "temperature");
    is_afgl = is_afgl || has_afgl_heading(columns.table());
    if (columns.assumed().empty()) continue;
    assumptions.note(
        columns.table().header_place,
        formatted("No unit is stated for {}, so altitude is taken in km, pressure in hPa and gases in ppm.",
                  listed(columns.assumed())));
  }
  if (!is_afgl) files.at(0).diagnostics.add(assumptions);
  return all;
}

}  // namespace fulgor::radiance
