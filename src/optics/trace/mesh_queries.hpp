// Finds the nearest triangles of many lines at once, on a CPU.
#pragma once

#include <span>

#include "geometry/kernel/mesh_search.hpp"

namespace fulgor::optics {

/// The arguments and the result of `nearest_triangle`.
struct MeshQuery {
  int root, sides;
  Line<float> line;
  float distance;
  TriangleHit hit;
};

constexpr std::size_t kMaxMeshQueries = 64;

/// Answers each query as `nearest_triangle` would. The lines take their steps through the BVH in turn, so that the next
/// node of each is fetched from memory while the others work, and no branch depends on one line's way.
void answer_queries(const MeshTables<float>& tables, std::span<MeshQuery> queries);

}  // namespace fulgor::optics
