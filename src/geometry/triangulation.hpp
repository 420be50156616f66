// A mesh that is ready to be traced, in a frame at its centre.
#pragma once

#include "geometry/topology.hpp"
#include "geometry/tree.hpp"

namespace fulgor {

/// A mesh with its BVH. Its triangles are in the order of the BVH's rows.
struct Triangulation {
  std::vector<Point> vertices;
  std::vector<Corners> triangles;
  std::vector<std::uint32_t> face_of;
  /// Corner normals for every triangle, or for none. NaN stands for the facet's normal.
  std::vector<std::array<Point, 3>> normals;
  Bvh tree;

  [[nodiscard]] std::array<Point, 3> corners(std::size_t triangle) const {
    const auto& [a, b, c] = triangles[triangle];
    return {vertices[a], vertices[b], vertices[c]};
  }
  /// Twice the area, along the normal of side 0.
  [[nodiscard]] Point area_normal(std::size_t triangle) const {
    const auto [a, b, c] = corners(triangle);
    return cross(b - a, c - a);
  }
  [[nodiscard]] Bounds bounds(std::size_t triangle) const {
    Bounds box;
    for (const Point corner : corners(triangle)) box.add({corner, corner});
    return box;
  }
  [[nodiscard]] bool may_reach(const Bounds& box) const {
    return tree.any_in(box, [&](int triangle) { return box.meets(bounds(triangle)); });
  }
};

}  // namespace fulgor
