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

  /// Whether a curved triangle can only be met on the side of the quadric that `hit` is on.
  HOST_DEVICE bool repeats_hit(int row, Vec3<Real> direction, int sides, TriangleHit hit) const {
    const CurvedTriangle<Real>& own = curved.triangles[triangles[row].detail];
    return own.surface == curved.triangles[triangles[hit.triangle].detail].surface &&
           sides_facing(own, direction, sides) == 1U << hit.side &&
           curved.surfaces[own.surface].kind == TrueSurfaceKind::quadric;
  }

  HOST_DEVICE void try_leaf(const LineOfSight<Real>& sight, Range leaf, int sides, Real& distance,
                            TriangleHit& hit) const {
    if (!is_curved(leaf.first)) return try_triangles(sight, triangles, leaf, sides, distance, hit);
    for (int row = leaf.first; row < leaf.end; ++row)
      if (Real reach = distance; is_candidate(curved, sight, triangles[row], sides, reach))
        try_candidate(curved, sight, triangles, row, sides, distance, hit);
  }
};

/// The nearest triangle that `line` meets on one of `sides` within `distance`, which it shortens. Curved ones are
/// first gathered and then tried, so that the lanes of a warp search their true surfaces together.
template <class Real>
HOST_DEVICE TriangleHit nearest_triangle(const MeshTables<Real>& tables, int root, int sides, Line<Real> line,
                                         Real& distance) {
  const LineOfSight<Real> sight(line);
  TriangleHit hit;
  constexpr int kMaxCandidates = 2 * kLargestLeaf + 2;
  int waiting[kMaxWaitingLinks], candidates[kMaxCandidates];
  BvhTraversal<Real, Triangle<Real>> traversal(tables.nodes, tables.triangles, root, line, waiting);
  Real bound = kFar<Real>;
  do {
    int count = 0;
    while (!traversal.has_ended() && count + kLargestLeaf <= kMaxCandidates) {
      const Range leaf = traversal.next_leaf(tables.has_curved ? lesser(bound, distance) : distance);
      if (leaf.size() == 0) continue;
      if (!tables.is_curved(leaf.first)) {
        try_triangles(sight, tables.triangles, leaf, sides, distance, hit);
        continue;
      }
      NO_UNROLL
      for (int row = leaf.first; row < leaf.end; ++row)
        if (is_candidate(tables.curved, sight, tables.triangles[row], sides, bound)) candidates[count++] = row;
    }
    NO_UNROLL
    for (int i = 0; i < count; ++i) {
      // A line goes into one side of a quadric only once. A CPU tries all the same, so that its ways to search agree.
      if (kWarpSize > 1 && hit.triangle >= 0 && tables.repeats_hit(candidates[i], line.direction, sides, hit)) continue;
      try_candidate(tables.curved, sight, tables.triangles, candidates[i], sides, distance, hit);
    }
  } while (!traversal.has_ended());
  return hit;
}

}  // namespace fulgor
