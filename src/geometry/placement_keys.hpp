// The keys of placements, groups and copies, for any solver.
#pragma once

#include "fulgor/poses.hpp"
#include "fulgor/shape.hpp"
#include "schema/key.hpp"

namespace fulgor {

constexpr AboutKey kAboutRotation{"`[x, y, z]`: degrees about the fixed x axis, then y, then z", kCoordinate};

/// What a list of numbers stands for, where it is given in place of the table.
inline Vector& shorthand(Placement& placement) { return placement.position; }

void describe(auto& table, Placement& placement) {
  table.title("Placement", "A position and a rotation.");
  table.optional("position", placement.position, {"Where its origin lies", kCoordinate});
  table.rare("rotation", placement.rotation, kAboutRotation);
}

void describe(auto& table, Group& group) {
  table.title("Group", "A frame for objects, sources and other groups.");
  table.required("name", group.name, {"The name by which a `parent` refers to it"});
  table.rare("parent", group.parent, {"The group in whose frame it is placed"});
  describe(table, static_cast<Placement&>(group));
}

void describe(auto& table, Array& array) {
  table.title("Array", "A centred lattice of copies.");
  table.required("count", array.count, {"`[nx, ny, nz]`: the number of copies along each axis"});
  table.required("spacing", array.spacing, {"`[x, y, z]`: the distance between copies along each axis", kCoordinate});
}

void describe(auto& table, InstancesFrom& from) {
  table.title("InstancesFrom", "A copy wherever a simulation left a body.");
  table.required("fill", from.fill, {"The name of a fill, or of one body. It need not have been recorded"});
  table.need("result");
  table.bulk("result", from.poses, from, {"The result folder of `fulgor simulate`, or its `last.poses.zst`"},
             from.fill);
}

}  // namespace fulgor
