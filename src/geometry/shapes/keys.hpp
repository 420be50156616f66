// The keys of shapes, for optics and radiance.
#pragma once

#include "core/format.hpp"
#include "geometry/placement_keys.hpp"
#include "geometry/shapes/shape_type.hpp"

namespace fulgor {

inline Words words_of(ShapeKind /*any*/) {
  Words words;
  for (const ShapeType& type : shape_types()) words.emplace_back(type.word);
  return words;
}

inline Words words_of(PrismType /*any*/) { return {"right-angle", "equilateral", "penta", "dove", "rhomboid"}; }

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

/// The key `file`. The tolerance is in the scene's units.
void describe_mesh_file(auto& table, std::shared_ptr<const Mesh>& mesh, Tessellation tessellation) {
  table.need("file");
  table.bulk("file", mesh, tessellation,
             {.text = "An STL, OBJ, PLY, glTF, STEP or IGES [file](docs/meshes.md)", .python = "File | Mesh"},
             formatted("{} {}", tessellation.tolerance.value_or(0), int(tessellation.faces)));
}

/// The keys of the shape's kind. `faces` are what the solver can meet.
void describe_shape(auto& table, Shape& shape, Faces faces = Faces::facets, std::string_view section = "shapes") {
  const ShapeType& type = type_of(shape);
  table.kind_means(type.text);
  table.section(section);
  for (const ShapeKey& key : type.keys)
    std::visit([&](auto member) { table.key(key.presence, key.name, shape.*member, key.about); }, key.member);
  if (shape.kind == ShapeKind::mesh)
    describe_mesh_file(table, shape.mesh, {shape.tolerance, shape.smooth == false ? Faces::facets : faces});
}

void describe(auto& table, Operand& operand) {
  table.title("Operand", "A solid in a Boolean. Only the keys of its `shape` may be given.");
  table.required("name", operand.name, {"The faces that it leaves are named NAME_FACE"});
  table.kind(Presence::required, "shape", operand.shape.kind, {"A shape that has an inside, with its keys"});
  describe_shape(table, operand.shape, Faces::true_surfaces, "operand-shapes");
  table.section("Operand");
  table.optional("position", operand.position, {"Where it lies in the object's own frame", kCoordinate});
  table.rare("rotation", operand.rotation, kAboutRotation);
  table.rare("instances", operand.instances,
             {.text = "A list of copies, as for an object", .python = "Sequence[Numbers | Placement] | Numbers"});
  table.rare("array", operand.array, {"A centred lattice of it, or of all its instances"});
}

void describe_booleans(auto& table, Booleans& booleans) {
  constexpr ValidRange kOperands = entries_up_to(1000);
  table.rare("unite", booleans.unite,
             {"A list of [solids](docs/optics/scenes.md#booleans) that are added to it", kOperands});
  table.rare("intersect", booleans.intersect, {"Then only what lies within each of these is kept", kOperands});
  table.rare("subtract", booleans.subtract, {"Then these are taken away", kOperands});
}

}  // namespace fulgor
