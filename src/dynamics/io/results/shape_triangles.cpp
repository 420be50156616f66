#include "dynamics/io/results/shape_triangles.hpp"

#include "dynamics/world/hull.hpp"
#include "dynamics/world/vectors.hpp"
#include "fulgor/dynamics/world.hpp"

namespace fulgor::dynamics {
namespace {

constexpr u32 kShownSides = 24;

/// `rims` are radii and heights from the bottom up. The first and the last are on the axis.
Surface revolved_rims(const std::vector<std::array<double, 2>>& rims) {
  Surface surface;
  for (u32 rim = 0; rim < rims.size(); ++rim) {
    for (u32 side = 0; side < kShownSides; ++side) {
      surface.vertices.push_back(about_z(rims[rim][0], double(side) / kShownSides, rims[rim][1]));
      const u32 here = rim * kShownSides + side, next = rim * kShownSides + (side + 1) % kShownSides;
      if (rim > 1) surface.triangles.push_back({here - kShownSides, next - kShownSides, next});
      if (rim > 0 && rim + 1 < rims.size()) surface.triangles.push_back({here - kShownSides, next, here});
    }
  }
  return surface;
}

Surface capsule_triangles(double radius, double length) {
  std::vector<std::array<double, 2>> rims;
  for (u32 step = 0; step <= kShownSides / 2; ++step) {
    const Point on_circle = about_z(radius, double(step) / kShownSides, 0.0);
    if (4 * step <= kShownSides) rims.push_back({on_circle.y, -on_circle.x - length / 2});
    if (4 * step > kShownSides || (4 * step == kShownSides && length > 0))
      rims.push_back({on_circle.y, -on_circle.x + length / 2});
  }
  return revolved_rims(rims);
}

Surface box_triangles(const std::vector<double>& size) {
  Surface surface;
  for (u32 corner = 0; corner < 8; ++corner) {
    const auto along = [&](u32 axis) { return size[axis] * ((corner >> axis & 1U) - 0.5); };
    surface.vertices.push_back({along(0), along(1), along(2)});
  }
  for (u32 axis = 0; axis < 3; ++axis) {
    const u32 out = 1U << axis, u = 1U << (axis + 1) % 3, v = 1U << (axis + 2) % 3;
    for (const Corners& triangle :
         {Corners{0, v, u + v}, {0, u + v, u}, {out, out + u, out + u + v}, {out, out + u + v, out + v}})
      surface.triangles.push_back(triangle);
  }
  return surface;
}

Surface hull_triangles(const Part& part) {
  const ConvexHull hull = convex_hull(hull_points_of(part), kMostHullVertices).value();
  return {hull.vertices, hull.triangles};
}

Surface part_triangles(const Part& part) {
  const double radius = part.radius, end = part.length / 2;
  switch (part.kind) {
    case PartKind::sphere:
      return capsule_triangles(radius, 0);
    case PartKind::capsule:
      return capsule_triangles(radius, part.length);
    case PartKind::cylinder:
      return revolved_rims({{0, -end}, {radius, -end}, {radius, end}, {0, end}});
    case PartKind::box:
      return box_triangles(part.size);
    case PartKind::hull:
      return hull_triangles(part);
    default:
      return surface_of(part);
  }
}

}  // namespace

Surface triangles_of(std::span<const Part> parts) {
  Surface whole;
  for (const Part& part : parts) {
    const Surface surface = part_triangles(part);
    const Rotation<double> turn = to_rotation(part.orientation);
    const auto first = u32(whole.vertices.size());
    for (const Point vertex : surface.vertices) whole.vertices.push_back(to_point(part.position) + turn(vertex));
    for (const auto& [a, b, c] : surface.triangles) whole.triangles.push_back({first + a, first + b, first + c});
  }
  return whole;
}

}  // namespace fulgor::dynamics
