// A mesh that is ready to be traced, in a frame at its centre.
#pragma once

#include "geometry/curved_rows.hpp"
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
  /// If its faces have true surfaces, these two have an entry for every triangle, and there are no corner normals.
  CurvedRows<double> curved;
  std::vector<double> thicknesses;
  /// The width of its smallest round hole or slot. The overlap of its faces narrows those.
  double finest_opening = kFar<double>;

  [[nodiscard]] bool is_curved() const { return !thicknesses.empty(); }
  /// How far the true surface may lie from a triangle.
  [[nodiscard]] double thickness(std::size_t triangle) const { return is_curved() ? thicknesses[triangle] : 0; }
  /// The point nearest to `point` on a triangle's true surface, or else on its plane.
  [[nodiscard]] Foot<double> foot(std::size_t triangle, Point point) const;
  /// The point of a triangle's share of its face that has these barycentric coordinates.
  [[nodiscard]] Point point_at(std::size_t triangle, Point weights) const;
  /// The area of that share.
  [[nodiscard]] double area(std::size_t triangle) const;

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
    const Point margin = Point{1, 1, 1} * thickness(triangle);
    for (const Point corner : corners(triangle)) box.add({corner - margin, corner + margin});
    return box;
  }
  [[nodiscard]] bool may_reach(const Bounds& box) const {
    return tree.any_in(box, [&](int triangle) { return box.meets(bounds(triangle)); });
  }
};

}  // namespace fulgor
