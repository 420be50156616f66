// The keys of shapes, for optics and radiance.
#pragma once

#include "core/format.hpp"
#include "geometry/shapes/shape_type.hpp"

namespace fulgor {

inline Words words_of(ShapeKind /*any*/) {
  Words words;
  for (const ShapeType& type : shape_types()) words.emplace_back(type.word);
  return words;
}

/// What a list of numbers stands for, where it is given in place of the table.
inline std::array<double, 2>& shorthand(ProfilePoint& point) { return point.to; }

void describe(auto& table, ProfilePoint& point) {
  table.title("ProfilePoint", "A point of a profile that is reached along a curve.");
  table.required("to", point.to, {"The point", kCoordinate});
  table.rare("through", point.through, {"The profile reaches the point along a circle through this one", kCoordinate});
  table.rare("control", point.control,
             {"The profile reaches the point along a conic whose end tangents meet here", kCoordinate});
  if (table.when(point.control.has_value()))
    table.optional("weight", point.weight,
                   {"The conic's weight: 1 is a parabola, less an ellipse, and more a hyperbola", between(1e-3, 1e3)});
}

/// The key `file`. `tolerance` is that for a CAD model, in the scene's units.
void describe_mesh_file(auto& table, std::shared_ptr<const Mesh>& mesh, std::optional<double> tolerance) {
  table.need("file");
  table.bulk("file", mesh, tolerance,
             {.text = "An STL, OBJ, PLY, glTF, STEP or IGES [file](docs/meshes.md)", .python = "File | Mesh"},
             formatted("{}", tolerance.value_or(0)));
}

/// The keys of the shape's kind.
void describe_shape(auto& table, Shape& shape) {
  const ShapeType& type = type_of(shape);
  table.kind_means(type.text);
  table.section("shapes");
  for (const ShapeKey& key : type.keys)
    std::visit([&](auto member) { table.key(key.presence, key.name, shape.*member, key.about); }, key.member);
  if (shape.kind == ShapeKind::mesh) describe_mesh_file(table, shape.mesh, shape.tolerance);
}

}  // namespace fulgor
