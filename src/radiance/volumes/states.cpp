// From a volume's numbers, fields and tables to its states.
#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/words.hpp"
#include "radiance/spectroscopy/molecules.hpp"
#include "radiance/volumes/mixture.hpp"

namespace fulgor::radiance {
namespace {

/// A CFD code leaves fractions about this far below 0, and their sum about this far above 1.
constexpr double kUndershoot = 1e-6;
constexpr double kOvershoot = 1e-4;

struct Limits {
  double least, most;
  std::string_view cure;
};
constexpr Limits kTemperatureLimits{kValidTemperature.least, kValidTemperature.most, kValidTemperature.cure};
constexpr Limits kPressureLimits{
    1e-20, 1e4, "Give the absolute pressure in atm, above 0 and up to 10000. One Pa is 9.86923e-6 atm"};
constexpr Limits kAbsorptionLimits{0, 1e12, "Give a coefficient per unit length, from 0 to 1e12"};
constexpr Limits kFractionLimits{0, 1 + kOvershoot, "Give a fraction from 0 to 1, not a percentage or ppm"};

enum class Site : std::uint8_t { everywhere, point, cell };

/// The values of one property: one for all, or one for each point, or one for each cell, region or level.
struct Column {
  std::string name, place;
  Site site = Site::everywhere;
  std::vector<double> values;
};

/// Where a state takes its values from.
struct Source {
  std::uint32_t point = 0, cell = 0;
};

class StateMaker {
 public:
  StateMaker(const Gases& gases, const Volume& volume, const Tetrahedra& cells, Diagnostics& diagnostics)
      : gases_(gases), volume_(volume), cells_(cells), diagnostics_(diagnostics) {
    table_ = volume.regions ? static_cast<const GasTable*>(volume.regions.get()) : volume.atmosphere.get();
    properties_ = {property("temperature", volume.temperature, &GasTable::temperature, std::nullopt),
                   property("pressure", volume.pressure, &GasTable::pressure, 1),
                   property("absorption", volume.absorption, &GasTable::absorption, 0),
                   property("soot", volume.soot, &GasTable::soot, 0)};
    gather_fractions();
  }

  VolumeStates make() {
    VolumeStates states;
    const std::vector<Source> sources = volume_.cells ? mesh_sources(states) : row_sources();
    states.values.resize(sources.size() * gases_.stride());
    for (std::size_t i = 0; i < sources.size(); ++i) fill(sources[i], &states.values[i * gases_.stride()]);
    if (volume_.atmosphere) levels_to_shells(states.values);
    if (!undershot_.empty())
      diagnostics_.note(volume_.origin.place, formatted("Values of {} just below 0, by at most {}, count as 0.",
                                                        listed({undershot_.begin(), undershot_.end()}), kUndershoot));
    return states;
  }

 private:
  struct Fraction {
    Column column;
    Gases::Known gas;
  };

  [[nodiscard]] Column column_of(const std::string& name, const Quantity& quantity, const std::string& key) const {
    Column column{name,
                  quantity.origin.place.empty() ? volume_.origin.of(key) : quantity.origin.place,
                  Site::everywhere,
                  {quantity.offset}};
    if (quantity.field.empty()) return column;
    if (!volume_.cells)
      throw InputError(
          column.place,
          formatted("{} names the field {}, but the volume is no cell mesh", name, in_quotes(quantity.field)),
          "Give a number");
    const CellMesh& mesh = *volume_.cells;
    if (mesh.point_fields.contains(quantity.field)) {
      column.site = Site::point;
      column.values = cells_.at_points(mesh.point_fields.at(quantity.field));
    } else if (mesh.cell_fields.contains(quantity.field)) {
      column.site = Site::cell;
      column.values = mesh.cell_fields.at(quantity.field);
    } else {
      std::vector<std::string> known;
      for (const auto* fields : {&mesh.point_fields, &mesh.cell_fields})
        for (const auto& each : *fields) known.push_back(each.first);
      throw InputError(column.place, formatted("the mesh has no field {}", in_quotes(quantity.field)),
                       known.empty() ? "It has no fields at all. Give a number" : suggest(quantity.field, known));
    }
    for (double& value : column.values) value = value * quantity.scale + quantity.offset;
    column.name += formatted(" (field {})", in_quotes(quantity.field));
    return column;
  }

  [[nodiscard]] Column table_column(const std::string& name, const std::vector<double>& values,
                                    bool is_in_volume) const {
    if (is_in_volume)
      throw InputError(volume_.origin.place, formatted("both the volume and its table give {}", name),
                       "Remove one of the two");
    require_entries(volume_.origin, name, values.size(), rows(), rows());
    return {name, "", Site::cell, values};
  }

  [[nodiscard]] Column property(const std::string& key, const std::optional<Quantity>& given,
                                std::vector<double> GasTable::* listed, std::optional<double> usual) const {
    if (table_ != nullptr && !(table_->*listed).empty()) return table_column(key, table_->*listed, given.has_value());
    if (!given && !usual) throw InputError(volume_.origin.place, "the volume has no temperature", "Add one, in kelvin");
    return column_of(key, given ? *given : Quantity(*usual), key);
  }

  void gather_fractions() {
    by_mass_ = !volume_.mass_fractions.empty();
    if (by_mass_ && (!volume_.mole_fractions.empty() || (table_ != nullptr && !table_->mole_fractions.empty())))
      throw InputError(volume_.origin.of("mass_fractions"), "the volume has both mass and mole fractions",
                       "Give all as one kind");
    const std::string kind = by_mass_ ? "mass" : "mole";
    std::set<std::string> given;
    for (const auto& [name, quantity] : by_mass_ ? volume_.mass_fractions : volume_.mole_fractions) {
      Column column = column_of(formatted("the {} fraction of {}", kind, name), quantity, kind + "_fractions");
      const auto gas = gases_.find(name);
      if (!gas) gases_.refuse_unknown(column.place, name);
      if (by_mass_ && !gas->molar_mass)
        throw InputError(column.place, formatted("the molar mass of {} is not known", in_quotes(name)),
                         "Give its species a molar_mass, in g/mol");
      if (!given.insert(upper_case(name)).second)
        throw InputError(column.place, column.name + " is given twice", "Remove one");
      fractions_.push_back({std::move(column), *gas});
    }
    if (table_ == nullptr) return;
    for (const auto& [name, values] : table_->mole_fractions) {
      const auto gas = gases_.find(name);
      if (!gas && !volume_.atmosphere)
        gases_.refuse_unknown(table_->file.empty() ? volume_.origin.place : table_->file, name);
      if (gas)
        fractions_.push_back(
            {table_column("the mole fraction of " + name, values, !given.insert(upper_case(name)).second), *gas});
    }
  }

  [[nodiscard]] std::size_t rows() const {
    return volume_.regions      ? volume_.regions->ids.size()
           : volume_.atmosphere ? volume_.atmosphere->altitudes.size()
                                : 1;
  }

  [[nodiscard]] std::vector<Source> row_sources() const {
    std::vector<Source> sources(volume_.atmosphere ? levels_kept(volume_) : rows());
    for (std::uint32_t i = 0; i < sources.size(); ++i) sources[i].cell = i;
    return sources;
  }

  [[nodiscard]] bool has_site(Site site) const {
    return std::ranges::any_of(properties_, [&](const Column& each) { return each.site == site; }) ||
           std::ranges::any_of(fractions_, [&](const Fraction& each) { return each.column.site == site; });
  }

  /// One for each point that is used, or for each cell; or for each corner, if there are fields of both kinds.
  std::vector<Source> mesh_sources(VolumeStates& states) const {
    constexpr std::uint32_t kUnused = ~0U;
    states.is_graded = has_site(Site::point);
    const bool by_cell = has_site(Site::cell);
    std::vector<Source> sources;
    std::vector<std::uint32_t> state_of(std::max(cells_.points.size(), volume_.cells->kinds.size()), kUnused);
    states.corners.resize(cells_.corners.size());
    for (std::size_t i = 0; i < cells_.corners.size(); ++i) {
      for (std::size_t corner = 0; corner < 4; ++corner) {
        const Source source{cells_.corners[i].at(corner), cells_.cell_of[i]};
        std::uint32_t& state = state_of[states.is_graded ? source.point : by_cell ? source.cell : 0];
        if (state == kUnused || (states.is_graded && by_cell && sources[state].cell != source.cell)) {
          state = std::uint32_t(sources.size());
          sources.push_back(source);
        }
        states.corners[i].at(corner) = state;
      }
    }
    return sources;
  }

  [[noreturn]] void refuse(const Column& column, Source source, const std::string& problem,
                           std::string_view cure) const {
    if (column.site == Site::everywhere) throw InputError(column.place, problem, cure);
    if (table_ == nullptr) {
      const CellMesh& mesh = *volume_.cells;
      if (column.site == Site::point && source.point < mesh.lines.size())
        throw InputError(formatted("{}:{}", mesh.file, mesh.lines[source.point]), problem, cure);
      const std::string where =
          column.site == Site::point ? formatted("at point {}", source.point) : formatted("in cell {}", source.cell);
      throw InputError(column.place, problem + " " + where + (mesh.file.empty() ? "" : " of " + mesh.file), cure);
    }
    if (source.cell < table_->lines.size())
      throw InputError(formatted("{}:{}", table_->file, table_->lines[source.cell]), problem, cure);
    throw InputError(volume_.origin.place, formatted("{} in row {} of its table, counted from 0", problem, source.cell),
                     cure);
  }

  double checked(const Column& column, Source source, const Limits& limits) {
    const double value = column.values[column.site == Site::point  ? source.point
                                       : column.site == Site::cell ? source.cell
                                                                   : 0];
    if (value >= limits.least && value <= limits.most) return value;
    if (limits.least != 0 || column.site == Site::everywhere || !(value < 0 && value >= -kUndershoot))
      refuse(column, source, formatted("{} is {:.7g}", column.name, value), limits.cure);
    undershot_.insert(column.name);
    return 0;
  }

  void fill(Source source, double* state) {
    state[kTemperature] = checked(properties_[kTemperature], source, kTemperatureLimits);
    state[kPressure] = checked(properties_[kPressure], source, kPressureLimits);
    state[kAbsorption] = checked(properties_[kAbsorption], source, kAbsorptionLimits);
    state[kSoot] = checked(properties_[kSoot], source, kFractionLimits) * volume_.soot_constant;
    double total = 0;
    double moles = 0;
    for (const Fraction& fraction : fractions_) {
      const double share = checked(fraction.column, source, kFractionLimits);
      const double amount = by_mass_ ? share / *fraction.gas.molar_mass : share;
      total += share;
      moles += amount;
      if (fraction.gas.absorber >= 0) state[kFractions + fraction.gas.absorber] = amount;
    }
    if (total > 1 + kOvershoot) {
      const auto varying =
          std::ranges::max_element(fractions_, {}, [](const Fraction& each) { return each.column.site; });
      refuse(varying->column, source, formatted("the {} fractions add up to {:.7g}", by_mass_ ? "mass" : "mole", total),
             "Make their sum 1 or less. The rest is air");
    }
    moles += std::max(1 - total, 0.0) / (by_mass_ ? kAirMolarMass : 1);
    for (std::size_t i = 0; i < gases_.names().size(); ++i) state[kFractions + i] /= moles;
  }

  /// A shell has the mean of its two levels, which for pressure is the geometric one.
  void levels_to_shells(std::vector<double>& values) const {
    const std::size_t stride = gases_.stride();
    for (std::size_t i = 0; i + stride < values.size(); ++i)
      values[i] =
          i % stride == kPressure ? std::sqrt(values[i] * values[i + stride]) : (values[i] + values[i + stride]) / 2;
    values.resize(values.size() - stride);
  }

  const Gases& gases_;
  const Volume& volume_;
  const Tetrahedra& cells_;
  Diagnostics& diagnostics_;
  const GasTable* table_;
  std::array<Column, kFractions> properties_;
  std::vector<Fraction> fractions_;
  bool by_mass_ = false;
  std::set<std::string> undershot_;
};

}  // namespace

std::size_t levels_kept(const Volume& volume) {
  const std::vector<double>& altitudes = volume.atmosphere->altitudes;
  require_entries(volume.origin, "atmosphere", altitudes.size(), 2, 10'000);
  require_axis(volume.origin, "atmosphere", altitudes, 2, -1e3, 1e5);
  if (!volume.top) return altitudes.size();
  const auto level = std::ranges::min_element(altitudes.begin() + 1, altitudes.end(), {},
                                              [&](double each) { return std::abs(each - *volume.top); });
  if (!(std::abs(*level - *volume.top) < 1e-9))
    throw InputError(volume.origin.of("top"),
                     formatted("top is {} km, which is not a level of the profile", *volume.top),
                     formatted("The nearest is {}", *level));
  return std::size_t(level - altitudes.begin()) + 1;
}

VolumeStates Gases::states_of(const Volume& volume, const Tetrahedra& cells, Diagnostics& diagnostics) const {
  return StateMaker(*this, volume, cells, diagnostics).make();
}

}  // namespace fulgor::radiance
