// Simplification of meshes, for pictures.
#pragma once

#include "geometry/triangulation.hpp"

namespace fulgor {

/// Merges the vertices in each cell of a grid, until at most `most` triangles are left or the grid can be no coarser.
/// The result has no BVH and no normals.
Triangulation coarsened(const Triangulation& mesh, std::size_t most);

}  // namespace fulgor
