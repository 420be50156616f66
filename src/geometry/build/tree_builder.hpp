#pragma once

#include <span>

#include "geometry/tree.hpp"

namespace fulgor {

/// Builds a BVH by the surface area heuristic: MacDonald and Booth (1990), "Heuristics for ray tracing using space
/// subdivision". `leaf_cost` is that of testing one box's content, in tests of a node. A few boxes make a single leaf,
/// in their own order.
Bvh build_bvh(std::span<const Bounds> boxes, float leaf_cost);

}  // namespace fulgor
