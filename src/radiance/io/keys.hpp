// The keys of a radiance scene file, stated once for the reader and the writer, as in scene_keys.hpp.
#pragma once

#include "core/format.hpp"
#include "core/require.hpp"
#include "io/text/number_table.hpp"
#include "radiance/io/bulk_data.hpp"
#include "radiance/io/field_units.hpp"
#include "radiance/io/stored_data.hpp"
#include "radiance/io/volume_files.hpp"
#include "radiance/spectroscopy/axis.hpp"
#include "schema/shape_keys.hpp"

namespace fulgor::radiance {

/// Precision without "auto", which only optics has.
enum class FixedPrecision : std::uint8_t { float32, float64 };

inline Words words_of(FixedPrecision /*any*/) { return {"single", "double"}; }

constexpr std::size_t kLongestWrittenList = 4096;

using fulgor::words_of;  // Those below would hide it.
inline fulgor::Words words_of(SpectralUnit /*any*/) { return {kSpectralUnitNames.begin(), kSpectralUnitNames.end()}; }
inline fulgor::Words words_of(Method /*any*/) { return {"line-by-line", "groups"}; }
inline fulgor::Words words_of(SlitShape /*any*/) { return {"gaussian", "triangle", "trapezoid", "rectangle", "curve"}; }
inline fulgor::Words words_of(SlitNorm /*any*/) { return {"area", "peak"}; }
inline fulgor::Words words_of(SensorKind /*any*/) { return {"ray", "rays", "camera", "intensity"}; }
inline fulgor::Words words_of(Cube /*any*/) { return {"none", "radiance", "both"}; }
inline fulgor::Words words_of(Export /*any*/) { return {"csv", "envi", "png"}; }

/// What a number or a name stands for, where it is given in place of a table.
inline double& number_for(Quantity& quantity) { return quantity.offset; }
inline std::string& word_for(Quantity& quantity) { return quantity.field; }

/// A list of numbers, which is written as bulk data if it is long.
template <class Table>
void describe_numbers(Table& table, std::string_view key, std::vector<double>& values) {
  bool is_bulk = values.size() > kLongestWrittenList;
  if constexpr (Table::kReads) is_bulk = table.names_stored_file(key);
  if (!is_bulk) return table.rare(key, values);
  auto list = std::make_shared<const NumberList>(values);
  table.bulk(key, list, "", read_stored_data<NumberList>);
  values = list->values;
}

template <class Table>
void describe(Table& table, Spectrum& spectrum) {
  table.optional("unit", spectrum.unit);
  table.rare("range", spectrum.range);
  table.rare("step", spectrum.step);
  describe_numbers(table, "points", spectrum.points);
  describe_numbers(table, "widths", spectrum.widths);
  table.optional("method", spectrum.method);
  table.optional("groups", spectrum.groups);
  table.optional("check_rays", spectrum.check_rays);
  table.optional("wing", spectrum.wing);
  table.optional("table_error", spectrum.table_error);
  table.optional("step_error", spectrum.step_error);
  auto precision = FixedPrecision(spectrum.precision == Precision::float64);
  table.optional("precision", precision);
  spectrum.precision = precision == FixedPrecision::float64 ? Precision::float64 : Precision::float32;
}

template <class Table>
void describe(Table& table, Isotopologue& isotopologue) {
  table.optional("number", isotopologue.number);
  table.rare("molar_mass", isotopologue.molar_mass);
  table.bulk("partition_sums", isotopologue.partition_sums, std::to_string(isotopologue.number),
             [&](const NamedFile& file) {
               require_count(isotopologue.origin, "number", isotopologue.number, 1, 1000);
               return load_partition_sums(file, isotopologue.number);
             });
}

/// Reading `lines` is the scene reader's business, since it takes the name and the spectrum.
template <class Table>
void describe(Table& table, Species& species) {
  if constexpr (!Table::kReads) table.bulk("lines", species.lines, "", nullptr);
  table.not_both("malkmus", "table");
  const bool is_band_model = species.table && !species.table->overlaps.empty();
  if (!is_band_model) table.bulk("table", species.table, "", load_absorption_table);
  if (is_band_model || Table::kReads) table.bulk("malkmus", species.table, "malkmus", load_malkmus_table);
  table.rare("computed", species.computed);
  table.rare("molar_mass", species.molar_mass);
  table.rare("isotopologues", species.isotopologues);
}

template <class Table>
void describe(Table& table, Quantity& quantity) {
  table.optional("scale", quantity.scale);
  table.optional("offset", quantity.offset);
  table.required("field", quantity.field);
}

template <class Table>
void describe(Table& table, Emitter& emitter) {
  table.rare("temperature", emitter.temperature);
  table.optional("emissivity", emitter.emissivity);
  table.rare("reflected_temperature", emitter.reflected_temperature);
}

template <class Table>
void describe_body(Table& table, const Origin& origin, Shape& shape) {
  table.required("shape", shape.kind);
  if (Table::kReads && shape.kind == ShapeKind::prescription)
    throw InputError(origin.of("shape"), "a prescription is a lens of an optics scene", "Use another shape");
  describe_shape(table, shape);
}

template <class Table>
void describe(Table& table, Wall& wall) {
  table.rare("name", wall.name);
  table.optional("position", wall.position);
  table.rare("rotation", wall.rotation);
  describe(table, static_cast<Emitter&>(wall));
  describe_body(table, wall.origin, wall.shape);
}

/// Gives what kind of volume it is, for messages.
template <class Table>
std::string describe_filling(Table& table, Volume& volume) {
  table.not_both("soup", "shape");
  table.not_both("atmosphere", "shape");
  table.not_both("atmosphere", "soup");
  if (volume.soup || table.has("soup")) {
    table.optional("scale", volume.scale);
    table.bulk("regions", volume.regions, "", load_regions);
    table.need("regions");
    table.bulk("soup", volume.soup, "", read_soup);
    return "a soup, whose states are in its regions";
  }
  if (volume.atmosphere || table.has("atmosphere")) {
    table.bulk("atmosphere", volume.atmosphere, "", load_atmosphere);
    table.optional("planet_radius", volume.planet_radius);
    table.rare("top", volume.top);
    table.optional("ground", volume.ground);
    return "an atmosphere, whose states are in its profile";
  }
  table.rare("temperature", volume.temperature);
  table.rare("mass_fractions", volume.mass_fractions);
  if (table.has("shape")) volume.shape.emplace();
  if (volume.shape) {
    describe_body(table, volume.origin, *volume.shape);
    return formatted("a volume of the shape \"{}\"", words_of(volume.shape->kind).at(std::size_t(volume.shape->kind)));
  }
  if (Table::kReads && !table.has("file"))
    throw InputError(volume.origin.place, "the volume has no shape, file, soup or atmosphere",
                     "Add one of them, or correct its spelling");
  table.optional("scale", volume.scale);
  table.bulk("file", volume.cells, "", read_cells);
  if constexpr (Table::kReads) apply_field_units(volume, table.named_files("file", false).at(0));
  return "a cell mesh, which has a file and no shape";
}

template <class Table>
void describe(Table& table, Volume& volume) {
  table.rare("name", volume.name);
  table.optional("position", volume.position);
  table.rare("rotation", volume.rotation);
  table.rare("pressure", volume.pressure);
  table.rare("mole_fractions", volume.mole_fractions);
  table.rare("absorption", volume.absorption);
  table.rare("soot", volume.soot);
  table.optional("soot_constant", volume.soot_constant);
  const std::string kind = describe_filling(table, volume);
  table.refuse_unused({"file", "scale", "regions", "planet_radius", "top", "ground", "temperature", "mass_fractions",
                       "size", "radius", "length"},
                      kind);
}

template <class Table>
void describe(Table& table, Background& background) {
  table.required("temperature", background.temperature);
}

inline std::string curve_variant(std::string_view use, std::optional<SpectralUnit> unit) {
  return formatted("{} {}", use, unit ? name_of(*unit) : "");
}

template <class Table>
void describe(Table& table, Band& band) {
  table.rare("name", band.name);
  table.rare("unit", band.unit);
  table.rare("range", band.range);
  table.bulk("file", band.filter, curve_variant("filter", band.unit),
             [&](const NamedFile& file) { return load_filter(file, band.unit); });
}

template <class Table>
void describe(Table& table, Slit& slit) {
  if (table.has("file")) slit.shape = SlitShape::curve;
  table.optional("shape", slit.shape);
  table.rare("unit", slit.unit);
  table.optional("normalize", slit.normalize);
  describe_numbers(table, "points", slit.points);
  table.rare("step", slit.step);
  if (slit.shape == SlitShape::curve) {
    table.need("file");
    table.bulk("file", slit.curve, curve_variant("slit", slit.unit),
               [&](const NamedFile& file) { return load_slit(file, slit.unit); });
  }
  const std::string kind = formatted("a slit of the shape \"{}\"", words_of(slit.shape).at(std::size_t(slit.shape)));
  table.refuse_unused({"file"}, kind);
  if (slit.shape != SlitShape::curve) table.required("width", slit.width);
  if (slit.shape == SlitShape::trapezoid) table.required("top", slit.top);
  table.refuse_unused({"width", "top"}, kind);
}

template <class Table>
void describe(Table& table, Sensor& sensor) {
  using enum SensorKind;
  const auto is_any = [&](auto... kinds) { return ((sensor.type == kinds) || ...); };
  table.rare("name", sensor.name);
  table.optional("type", sensor.type);
  if (is_any(rays)) table.bulk("file", sensor.rays, "", load_ray_list);
  if (!is_any(rays)) table.rare("position", sensor.position);
  if (is_any(ray, camera)) {
    table.rare("direction", sensor.direction);
    table.rare("look_at", sensor.look_at);
  }
  if (is_any(camera, intensity)) {
    table.optional("pixels", sensor.pixels);
    table.rare("size", sensor.size);
  }
  if (is_any(camera)) {
    table.rare("fov", sensor.fov);
    table.rare("up", sensor.up);
  }
  if (is_any(intensity)) {
    table.rare("angles", sensor.angles);
    table.optional("axis", sensor.axis);
    table.optional("azimuth", sensor.azimuth);
    table.rare("distance", sensor.distance);
  }
  if (!is_any(intensity)) table.rare("cube", sensor.cube);
  table.rare("bands", sensor.bands);
  table.rare("slit", sensor.slit);
  table.rare("bins", sensor.bins);
  table.optional("export", sensor.exports);
  table.refuse_unused({"file", "position", "direction", "look_at", "pixels", "size", "fov", "up", "angles", "axis",
                       "azimuth", "distance", "cube"},
                      formatted("a sensor of the type \"{}\"", words_of(sensor.type).at(std::size_t(sensor.type))));
  if (is_any(rays)) table.need("file");
}

}  // namespace fulgor::radiance
