#include "radiance/io/field_units.hpp"

#include <algorithm>
#include <cmath>

#include "core/format.hpp"
#include "core/words.hpp"
#include "io/text/column_units.hpp"
#include "radiance/io/axisymmetric_file.hpp"

namespace fulgor::radiance {
namespace {

/// They are not converted, but must not pass for part of a name.
constexpr std::string_view kForeignUnits = "PSI,PSIA,PSIG,BARG,MMHG,DEGR,RANKINE,EV";

Measure measure_of_mass_fraction() {
  return {{{"1,FRACTION,MASSFRACTION,KGKG,GG"},
           {"%,PERCENT,WT%,MASS%", 1, 100},
           {"GKG", 1, 1e3},
           {"PPM,PPMW,MGKG", 1, 1e6},
           {"PPB,PPBW", 1, 1e9}},
          "fraction, kg/kg, %, g/kg, ppm or ppb, by mass"};
}

/// A field may have any name, so its unit is sought from the end. It is empty if there is none, as in "Y(CO2)" for
/// that `gas`; and it is not the measure's if it is in doubt.
std::string unit_of_field(std::string_view name, const Measure& measure, const std::string& gas) {
  if (const std::size_t open = name.find_last_of("(["); open != std::string_view::npos && open > 0) {
    const std::string unit = unit_in(name.substr(open, name.find_first_of(")]", open) - open));
    if (unit != unit_in(gas)) return unit;
  }
  if (name.ends_with("_c") || name.ends_with("_f")) return unit_spelt("C", measure) != nullptr ? "?" : "";
  const std::vector<std::string> words = words_of(name);
  for (std::size_t first = 1; first < words.size(); ++first) {
    std::string unit;
    for (std::size_t i = first; i < words.size(); ++i) unit += words[i];
    if (unit != "1" && (unit_spelt(unit, measure) != nullptr || is_spelt(unit, kForeignUnits))) return unit;
  }
  const std::size_t stroke = name.find('/');
  return stroke == std::string_view::npos ? "" : unit_in(name.substr(stroke));
}

/// Only its headings and titles are of use. A mesh that is no table has just the names of its fields.
NumberTable headings_of(const CellMesh& mesh, const NamedFile& file) {
  Diagnostics given_already;
  if (is_axisymmetric(file)) return read_number_table(file.path, file.named_at, given_already);
  NumberTable table{.file = mesh.file};
  for (const auto* fields : {&mesh.point_fields, &mesh.cell_fields})
    for (const auto& field : *fields) table.columns.push_back({field.first});
  return table;
}

void apply_unit(Quantity& quantity, const Measure& measure, const std::string& gas, const NumberTable& table,
                const NamedFile& file) {
  const auto column = std::ranges::find(table.columns, quantity.field, &NumberTable::Column::name);
  if (quantity.field.empty() || column == table.columns.end()) return;  // The solver names the fields that there are.
  const std::string unit = unit_of_field(quantity.field, measure, gas);
  const ColumnUnit* known = unit_spelt(unit, measure);
  if (quantity.origin.keys.contains("scale") || quantity.origin.keys.contains("offset")) {
    if (known == nullptr || column->had_percent_signs || is_stored(file)) return;
    const double scale = known->size / known->per;
    const double offset = known->offset * scale;
    const auto differs = [](double own, double due) { return std::abs(own - due) > 1e-3 * due; };
    if ((scale != 1 || offset != 0) && (differs(quantity.scale, scale) || differs(quantity.offset, offset)))
      file.diagnostics.note(quantity.origin.place,
                            formatted("The scale and offset of {} replace those of its unit, which are {:g} and {:g}.",
                                      in_quotes(quantity.field), scale, offset));
    return;
  }
  if (!unit.empty() && known == nullptr)
    throw InputError(quantity.origin.place, formatted("the unit of {} is not known", in_quotes(quantity.field)),
                     formatted("Give it in {}. Or convert it yourself, with {{ field = {}, scale = 1, offset = 0 }}",
                               measure.names, toml_string(quantity.field)));
  const ColumnUnit found = unit_of(table, *column, unit, measure);
  quantity.scale = found.size / found.per;
  quantity.offset = found.offset * quantity.scale;
}

}  // namespace

void apply_field_units(Volume& volume, const NamedFile& file) {
  const NumberTable table = headings_of(*volume.cells, file);
  const auto apply = [&](std::optional<Quantity>& quantity, const Measure& measure) {
    if (quantity) apply_unit(*quantity, measure, "", table, file);
  };
  apply(volume.temperature, measure_of_temperature());
  apply(volume.pressure, measure_of_pressure());
  apply(volume.absorption, measure_per_length(file.unit_mm));
  apply(volume.soot, measure_of_fraction());
  for (auto& [gas, quantity] : volume.mole_fractions) apply_unit(quantity, measure_of_fraction(), gas, table, file);
  for (auto& [gas, quantity] : volume.mass_fractions)
    apply_unit(quantity, measure_of_mass_fraction(), gas, table, file);
}

}  // namespace fulgor::radiance
