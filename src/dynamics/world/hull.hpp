// Convex hulls of points.
#pragma once

#include "geometry/topology.hpp"

namespace fulgor::dynamics {

struct ConvexHull {
  struct Face {
    Point normal;
    std::vector<Point> corners;
  };

  std::vector<Point> vertices;
  std::vector<Corners> triangles;
  double left_out = 0;  ///< How far the farthest point is outside a hull that had to be simplified.

  /// Triangles in one plane make one face. One with over `most_corners` loses those that matter least.
  [[nodiscard]] std::vector<Face> faces(std::size_t most_corners) const;
};

/// Unset if the points are flat: within 1e-5 of their width from one plane.
std::optional<ConvexHull> convex_hull(std::span<const Point> points, std::size_t most_vertices);

}  // namespace fulgor::dynamics
