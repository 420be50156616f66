// The keys of shapes and placements, for any solver.
#pragma once

#include "core/format.hpp"
#include "core/units.hpp"
#include "fulgor/shape.hpp"
#include "io/mesh/mesh_file.hpp"
#include "io/named_file.hpp"

namespace fulgor {

inline Words words_of(LengthUnit /*any*/) { return {kLengthUnitNames.begin(), kLengthUnitNames.end()}; }
inline Words words_of(ShapeKind /*any*/) {
  return {"rectangle", "disc", "box",  "sphere",     "cylinder",  "tube", "prescription",
          "mesh",      "cone", "vane", "revolution", "extrusion", "cpc"};
}

/// What a list of numbers stands for, where it is given in place of a table.
inline std::array<double, 2>& shorthand(ProfilePoint& point) { return point.to; }
inline Vector& shorthand(Placement& placement) { return placement.position; }

template <class Table>
void describe(Table& table, ProfilePoint& point) {
  table.required("to", point.to);
  table.rare("through", point.through);
  table.rare("control", point.control);
  if (point.control) table.optional("weight", point.weight);
}

template <class Table>
void describe(Table& table, Placement& placement) {
  table.optional("position", placement.position);
  table.rare("rotation", placement.rotation);
}

template <class Table>
void describe(Table& table, Group& group) {
  table.required("name", group.name);
  table.rare("parent", group.parent);
  describe(table, static_cast<Placement&>(group));
}

template <class Table>
void describe(Table& table, Array& array) {
  table.required("count", array.count);
  table.required("spacing", array.spacing);
}

template <class Table>
void describe_mesh_file(Table& table, std::shared_ptr<const Mesh>& mesh, std::optional<double> tolerance) {
  table.stored(mesh, formatted("{}", tolerance.value_or(0)), [&](const NamedFile& file) {
    const auto tolerance_mm = tolerance ? std::optional(*tolerance * file.unit_mm) : std::nullopt;
    return read_mesh(file.path, file.named_at, tolerance_mm, file.diagnostics);
  });
}

template <class Table>
void describe_mesh(Table& table, Shape& shape) {
  table.rare("tolerance", shape.tolerance);
  describe_mesh_file(table, shape.mesh, shape.tolerance);
  table.optional("scale", shape.scale);
  table.rare("parts", shape.parts);
  table.rare("smooth", shape.smooth);
  table.optional("crease_angle", shape.crease_angle);
}

/// All but the kind.
template <class Table>
void describe_shape(Table& table, Shape& shape) {
  using enum ShapeKind;
  const auto is_any = [&](auto... kinds) { return ((shape.kind == kinds) || ...); };
  if (is_any(rectangle, box)) table.required("size", shape.size);
  if (is_any(disc, sphere, cylinder, tube, cone, vane, cpc)) table.required("radius", shape.radius);
  if (is_any(disc)) table.rare("inner_radius", shape.inner_radius);
  if (is_any(cone)) table.required("end_radius", shape.end_radius);
  if (is_any(cylinder, tube, cone, extrusion)) table.required("length", shape.length);
  if (is_any(revolution, extrusion)) table.required("profile", shape.profile);
  if (is_any(vane)) {
    table.required("inner_radius", shape.inner_radius);
    table.required("thickness", shape.thickness);
    table.optional("bevel", shape.bevel);
    table.rare("tip", shape.tip);
  }
  if (is_any(cpc)) {
    table.required("angle", shape.angle);
    table.rare("width", shape.width);
  }
  if (is_any(cone, revolution, extrusion, cpc)) table.rare("closed", shape.closed);
  if (is_any(cone, vane, revolution, extrusion, cpc)) {
    table.rare("tolerance", shape.tolerance);
    table.rare("smooth", shape.smooth);
  }
  if (is_any(mesh)) describe_mesh(table, shape);
}

}  // namespace fulgor
