// The keys of volumes and walls.
#pragma once

#include "core/format.hpp"
#include "geometry/placement_keys.hpp"
#include "geometry/shapes/keys.hpp"
#include "radiance/volumes/mixture.hpp"

namespace fulgor::radiance {

/// What a number or a name stands for, where it is given in place of the table.
inline double& number_for(Quantity& quantity) { return quantity.offset; }
inline std::string& word_for(Quantity& quantity) { return quantity.field; }

void describe(auto& table, Quantity& quantity) {
  table.title("Field", "A field of a mesh of cells, times `scale`, plus `offset`.");
  table.optional("scale", quantity.scale, {"A factor on the field's values"});
  table.optional("offset", quantity.offset, {"What is added to them after that"});
  table.required("field", quantity.field, {"The field's name"});
}

void describe_emission(auto& table, Emitter& emitter) {
  table.section("emission");
  table.rare(
      "temperature", emitter.temperature,
      {"The temperature, which a wall must have", kValidTemperature, "for the ground, that of the lowest level"});
  table.optional("emissivity", emitter.emissivity, {"The emissivity, at all wavelengths", between(0, 1)});
  table.rare("reflected_temperature", emitter.reflected_temperature,
             {"The temperature of the black surroundings that it reflects", kValidTemperature, "the background's"});
}

void describe(auto& table, Emitter& ground) {
  table.title("Ground", "The opaque grey ground of an atmosphere.");
  describe_emission(table, ground);
}

void describe_name_and_pose(auto& table, auto& body) {
  table.rare("name", body.name, {"Its name, for `--set` and for messages"});
  table.optional("position", body.position, {"Where its origin lies", kCoordinate});
  table.rare("rotation", body.rotation, kAboutRotation);
}

template <class Table>
void describe_body(Table& table, const Origin& origin, Shape& shape, std::string_view fallback) {
  table.kind(Presence::required, "shape", shape.kind,
             {"One of the [shapes](docs/optics/scenes.md#shapes), with its keys", {}, fallback});
  if (!Table::kWrites && shape.kind == ShapeKind::prescription)
    throw InputError(origin.of("shape"), "a prescription is a lens of an optics scene", "Use another shape");
  describe_shape(table, shape);
}

void describe(auto& table, Wall& wall) {
  table.title("Wall", "An opaque grey shape.");
  describe_name_and_pose(table, wall);
  describe_emission(table, wall);
  table.section("Wall");
  describe_body(table, wall.origin, wall.shape, "");
}

/// For the keys that may name a field.
constexpr AboutKey about_quantity(std::string_view text, std::string_view fallback = "") {
  return {text, {}, fallback, "float | str | Field"};
}
constexpr std::string_view kFractionsInPython = "dict[str, float | str | Field] | dict[str, float]";

/// The keys that say where its gas is. Returns what kind of volume that makes it, for messages.
template <class Table>
std::string describe_filling(Table& table, Volume& volume) {
  table.not_both("soup", "shape");
  table.not_both("atmosphere", "shape");
  table.not_both("atmosphere", "soup");
  const bool is_soup = volume.soup || table.has("soup");
  const bool is_atmosphere = !is_soup && (volume.atmosphere || table.has("atmosphere"));
  const bool has_shape = volume.shape || table.has("shape");
  const bool has_cells = !is_soup && !is_atmosphere && !has_shape;
  if (table.when(!is_soup && !is_atmosphere)) {
    table.rare("temperature", volume.temperature,
               about_quantity("The temperature. A soup or an atmosphere has it in its table"));
    table.rare("mass_fractions", volume.mass_fractions,
               {.text = "Mass fractions, in place of `mole_fractions`. Not for a soup or an atmosphere",
                .python = kFractionsInPython});
  }
  if (Table::kReads && has_cells && !table.has("file"))
    throw InputError(volume.origin.place, "the volume has no shape, file, soup or atmosphere",
                     "Add one of them, or correct its spelling");
  table.section("filling");
  if (table.when(is_soup || has_cells))
    table.optional("scale", volume.scale, {"A factor on the size of a mesh of cells or of a soup", above_zero()});
  if (table.when(has_cells)) {
    table.bulk("file", volume.cells, volume, {.text = "With no `shape`: a mesh of cells", .python = "File | Cells"});
    if constexpr (Table::kReads) apply_field_units(volume, table.named_files("file", false).at(0));
  }
  if (table.when(is_soup)) {
    table.bulk("regions", volume.regions, volume,
               {"A [table](docs/radiance/scenes.md#regions-and-atmospheres) of the state in each region of the soup",
                {},
                "required with `soup`",
                "File | Regions"});
    table.need("regions");
    table.bulk("soup", volume.soup, volume,
               {.text = "A PLY file of triangles that are labelled with the regions on their two sides",
                .python = "File | Soup"});
  }
  if (table.when(is_atmosphere)) {
    table.bulk("atmosphere", volume.atmosphere, volume,
               {.text = "A [table](docs/radiance/scenes.md#regions-and-atmospheres) of levels, or a list of tables. "
                        "Altitude 0 is at `position`, and z points up",
                .python = "File | Sequence[File] | Atmosphere"});
    table.optional("planet_radius", volume.planet_radius, {"The radius of the atmosphere's planet, in km"});
    table.rare(
        "top", volume.top,
        {"The altitude at which the atmosphere ends, in km. It must be one of the levels", {}, "the highest level"});
    table.optional("ground", volume.ground,
                   {"The [emission](docs/radiance/scenes.md#emission) of the atmosphere's ground"});
  }
  if (is_soup) return "a soup, whose states are in its regions";
  if (is_atmosphere) return "an atmosphere, whose states are in its profile";
  if (!table.when(has_shape)) return "a cell mesh, which has a file and no shape";
  Shape& shape = volume.shape ? *volume.shape : volume.shape.emplace();
  describe_body(table, volume.origin, shape, "none");
  return formatted("a volume of the shape \"{}\"", type_of(shape).word);
}

void describe(auto& table, Volume& volume) {
  table.title(
      "Volume",
      "Gas in a `shape`, a `file` of cells, a `soup` or an `atmosphere`. On cells, a quantity may name a field.");
  table.section("filling");
  describe_name_and_pose(table, volume);
  table.section("Volume");
  table.rare("pressure", volume.pressure, about_quantity("The absolute pressure, in atm", "1"));
  table.rare("mole_fractions", volume.mole_fractions,
             {.text = "Mole fractions, as in `{ CO = 0.1 }`. The rest is air", .python = kFractionsInPython});
  table.rare("absorption", volume.absorption, about_quantity("A grey absorption coefficient, per unit length"));
  table.rare("soot", volume.soot, about_quantity("The volume fraction f of soot"));
  table.optional("soot_constant", volume.soot_constant,
                 {"C in soot's absorption coefficient k = C f / wavelength", between(0.1, 100)});
  const std::string kind = describe_filling(table, volume);
  table.refuse_unused({"file", "scale", "regions", "planet_radius", "top", "ground", "temperature", "mass_fractions",
                       "size", "radius", "length"},
                      kind);
}

}  // namespace fulgor::radiance
