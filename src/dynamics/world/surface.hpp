// The points of a hull, and the triangles of a part that is not a solid.
#pragma once

#include "fulgor/dynamics/body.hpp"
#include "geometry/topology.hpp"

namespace fulgor::dynamics {

/// A triangle mesh in the part's own frame. Its vertices are welded, and each triangle has an area.
struct Surface {
  std::vector<Point> vertices;
  std::vector<Corners> triangles;
};

/// What a hull is made of: the part's points and the vertices of its mesh, scaled.
std::vector<Point> hull_points_of(const Part& part);

Surface surface_of(const Part& part);

/// The mask of sharp edges of each triangle, as in Piece::sharp_edges.
std::vector<std::uint32_t> sharp_edges_of(const Surface& surface);

}  // namespace fulgor::dynamics
