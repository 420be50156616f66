// The solids of a mesh or a CAD model, and which of them a shape keeps. Users count them from 1.
#pragma once

#include <string>
#include <vector>

#include "fulgor/shape.hpp"
#include "geometry/box.hpp"

namespace fulgor {

/// For each face of the shape's mesh, whether `parts`, `solids` and `without_solids` keep it.
std::vector<bool> kept_faces(const Shape& shape);

/// Throws InputError for a solid that the mesh lacks, or if nothing is kept.
void check_kept_solids(const Origin& origin, const Shape& shape);

/// Its own, or else its number.
std::string face_name(const Mesh& mesh, std::size_t face);

struct MeshSolid {
  int number = 0;
  std::string part;
  std::vector<std::string> faces;
  Bounds bounds;  ///< In the shape's frame, and the scene's unit.
};

/// Those that the shape keeps.
std::vector<MeshSolid> kept_solids(const Shape& shape, LengthUnit unit);

/// The factor from the coordinates of the shape's mesh to those of the scene.
double mesh_scale(const Shape& shape, LengthUnit unit);

}  // namespace fulgor
