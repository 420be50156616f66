// Where a line first meets a mesh, whether its triangles are flat or stand for true surfaces.
#pragma once

#include "geometry/kernel/curved_triangle.hpp"

namespace fulgor {

template <class Real>
struct MeshTables {
  const BvhNode<Real>* nodes;
  const Triangle<Real>* triangles;
  bool has_flat = true, has_curved = false;  ///< The kinds of triangle that there are. A mesh has only one.
  CurvedTables<Real> curved{};

  HOST_DEVICE bool is_curved(int triangle) const {
    return has_curved && (!has_flat || triangles[triangle].thickness > 0);
  }

  HOST_DEVICE void try_leaf(const LineOfSight<Real>& sight, Range leaf, int sides, Real& distance,
                            TriangleHit& hit) const {
    if (is_curved(leaf.first))
      try_curved_triangles(curved, sight, triangles, leaf, sides, distance, hit);
    else
      try_triangles(sight, triangles, leaf, sides, distance, hit);
  }
};

/// The nearest triangle that `line` meets on one of `sides` within `distance`, which it shortens.
template <class Real>
HOST_DEVICE TriangleHit nearest_triangle(const MeshTables<Real>& tables, int root, int sides, Line<Real> line,
                                         Real& distance) {
  const LineOfSight<Real> sight(line);
  TriangleHit hit;
  traverse_bvh(tables.nodes, tables.triangles, root, line, distance,
               [&](Range leaf) { tables.try_leaf(sight, leaf, sides, distance, hit); });
  return hit;
}

}  // namespace fulgor
