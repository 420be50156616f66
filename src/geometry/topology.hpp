// The connectivity of a triangle mesh.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "geometry/pose.hpp"

namespace fulgor {

using Corners = std::array<std::uint32_t, 3>;

/// For each vertex, the first one at exactly its position.
std::vector<std::uint32_t> weld(const std::vector<Vector>& vertices);

/// A vertex at which a mesh does not enclose anything.
struct Flaw {
  std::uint32_t vertex;
  bool is_hole;  ///< If false, the triangles there are wound in opposite ways.
};

/// Finds a vertex at which a mesh is not closed, if any. The triangles must be welded, with corners below
/// `vertex_count`.
std::optional<Flaw> find_flaw(std::span<const Corners> triangles, std::size_t vertex_count);
bool is_one_piece(std::span<const Corners> triangles, std::size_t vertex_count);

/// The volume of a closed mesh. It is negative if the mesh is inside out.
double volume_of(std::span<const Corners> triangles, std::span<const Point> vertices);

/// Unit normals for each corner, from the triangles around it that are within `crease_angle` (degrees) of one another.
std::vector<std::array<Point, 3>> smoothed_normals(std::span<const Corners> triangles, std::span<const Point> vertices,
                                                   double crease_angle);

}  // namespace fulgor
