// The shapes of a world, cut into the convex pieces that the device collides.
#pragma once

#include <span>
#include <string>

#include "core/diagnostics.hpp"
#include "dynamics/kernel/rows.hpp"
#include "fulgor/dynamics/body.hpp"

namespace fulgor::dynamics {

/// The pieces and the mass properties of one shape.
struct ShapeRow {
  Turn principal;
  Range surface;   ///< Its pieces in a body that is not dynamic. A mesh is then its triangles, and can hold things.
  Range solid;     ///< Its pieces in a dynamic body. Empty if it cannot be one.
  Float3 centre;   ///< The centre of mass.
  Float3 moments;  ///< The principal moments of inertia, for a unit mass.
  float outer_radius = 0;  ///< The radius of a bounding sphere about the centre of mass.
  float inner_radius = 0;  ///< The inner radius of its thickest piece.
  double volume = 0;
  double unused = 0;

  [[nodiscard]] Range pieces(Role role) const { return role == Role::dynamic ? solid : surface; }
};

struct ShapeTable {
  std::vector<ShapeRow> rows;
  std::vector<Piece> pieces;
  std::vector<Float3> vertices;
  std::vector<HullFace> faces;

  /// Adds a shape. If it throws InputError, the table is unchanged.
  ShapeId add(std::span<const Part> parts, Diagnostics& diagnostics);
};

}  // namespace fulgor::dynamics
