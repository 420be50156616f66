// The keys of the shapes of rigid bodies.
#pragma once

#include "core/format.hpp"
#include "fulgor/dynamics/body.hpp"
#include "geometry/placement_keys.hpp"
#include "geometry/shapes/keys.hpp"

namespace fulgor::dynamics {

inline Words words_of(PartKind /*any*/) {
  return {"sphere", "box", "capsule", "cylinder", "hull", "mesh", "height_field", "rectangle", "disc", "tube"};
}

/// A rotation is kept as the orientation that it gives.
template <class Table>
void describe_pose(Table& table, Vector& position, Quaternion& orientation) {
  table.section("pose");
  table.rare("position", position, {"Where the origin of its shape lies"});
  table.not_both("rotation", "orientation");
  std::optional<Vector> rotation;
  table.transient("rotation", rotation, kAboutRotation);
  if (!Table::kWrites || orientation != kUnturned)
    table.optional("orientation", orientation, {"In place of `rotation`: a quaternion `[x, y, z, w]` of any length"});
  if (rotation) orientation = orientation_of(*rotation);
}

inline HeightField field_of_rows(const std::vector<std::vector<double>>& rows, const Origin& origin) {
  HeightField field{rows.empty() ? 0 : std::ssize(rows[0]), std::ssize(rows)};
  for (const std::vector<double>& row : rows) {
    if (std::ssize(row) != field.columns)
      throw InputError(origin.of("heights"),
                       formatted("row {} of heights has {} numbers, and the first has {}", &row - rows.data() + 1,
                                 row.size(), field.columns),
                       "Give rows of one length");
    field.heights.insert(field.heights.end(), row.begin(), row.end());
  }
  return field;
}

template <class Table>
void describe_heights(Table& table, Part& part) {
  table.not_both("heights", "file");
  table.bulk("file", part.heights, part,
             {"The rows of `heights` as a [text table](docs/formats.md#text-tables), with no coordinates"});
  if (part.heights) return;
  std::vector<std::vector<double>> rows;
  table.required(
      "heights", rows,
      {"A grid of y that is centred on the origin. Its rows run from -z to +z, and the numbers of a row from -x to +x",
       {},
       "required without `file`"});
  if constexpr (Table::kReads) part.heights = Table::seal(field_of_rows(rows, part.origin));
}

void describe_part_mesh(auto& table, Part& part) {
  std::optional<double> tolerance;
  table.transient("tolerance", tolerance,
                  {"The chord tolerance for STEP and IGES, in the scene's units", above_zero(kLargestSize), "0.01 mm"});
  describe_mesh_file(table, part.mesh, {tolerance});
}

void refuse_keys_of_shapes(auto& table, std::string_view what) {
  table.refuse_unused({"size", "radius", "inner_radius", "length", "points", "heights", "file", "tolerance", "scale"},
                      what);
}

/// All of a part but its pose. A world checks its lengths, in metres.
void describe_form(auto& table, Part& part) {
  using enum PartKind;
  const auto is_any = [&](auto... kinds) { return ((part.kind == kinds) || ...); };
  table.section("shapes");
  table.kind(Presence::required, "shape", part.kind, {"One of the shapes above"});
  if (is_any(box)) table.required("size", part.size, {"`[x, y, z]`"});
  if (is_any(rectangle)) table.required("size", part.size, {"`[x, y]`"});
  if (is_any(height_field)) table.required("size", part.size, {"`[x, z]`"});
  if (is_any(sphere, capsule, cylinder, disc, tube)) table.required("radius", part.radius, {"The outer radius"});
  if (is_any(disc)) table.rare("inner_radius", part.inner_radius, {"The radius of its hole"});
  if (is_any(capsule, cylinder, tube))
    table.required("length", part.length, {"The length along z. That of a capsule is between the centres of its caps"});
  if (is_any(hull, mesh, height_field))
    table.optional("scale", part.scale, {"A factor on its points, vertices or heights", above_zero()});
  if (is_any(mesh) || (is_any(hull) && (part.mesh || table.has("file")))) describe_part_mesh(table, part);
  if (is_any(hull) && !part.mesh) table.need("points");
  if (is_any(hull))
    table.rare("points", part.points,
               {"`[[x, y, z], ...]`. A hull takes these, a mesh's `file` and `tolerance`, or both",
                {},
                "required without `file`"});
  if (is_any(height_field)) describe_heights(table, part);
  refuse_keys_of_shapes(table, formatted("the shape \"{}\"", words_of(part.kind).at(std::size_t(part.kind))));
}

void describe(auto& table, Part& part) {
  table.title("Part", "A shape within a compound, or one to cast. Only the keys of its `shape` may be given.");
  describe_form(table, part);
  describe_pose(table, part.position, part.orientation);
}

}  // namespace fulgor::dynamics
