#include "geometry/box.hpp"

#include <algorithm>
#include <cmath>

namespace fulgor {
namespace {

/// Half the box's extent along `direction`, times the length of that.
double reach(const Box& box, Point direction) {
  const Point local = box.pose.axes.to_local(direction);
  return std::abs(local.x) * box.half.x + std::abs(local.y) * box.half.y + std::abs(local.z) * box.half.z;
}

}  // namespace

std::array<Point, 8> Box::corners() const {
  std::array<Point, 8> points;
  for (int i = 0; i < 8; ++i)
    points.at(i) = pose.to_parent(
        {(i & 1) != 0 ? half.x : -half.x, (i & 2) != 0 ? half.y : -half.y, (i & 4) != 0 ? half.z : -half.z});
  return points;
}

Bounds Bounds::of(const Box& box, const Pose& frame) {
  Bounds bounds;
  for (const Point corner : box.corners()) bounds.add({frame.to_local(corner), frame.to_local(corner)});
  return bounds;
}

Box enclosing(const Basis<double>& axes, std::span<const Box> boxes) {
  Bounds bounds;
  for (const Box& box : boxes) bounds.add(Bounds::of(box, {axes, {}}));
  return Pose{axes, {}} * bounds.box();
}

// Two boxes are apart if and only if a face normal or the cross product of two edges separates them.
// Gottschalk, Lin and Manocha (1996), "OBBTree: a hierarchical structure for rapid interference detection".
bool overlap(const Box& a, const Box& b) {
  const Point apart = b.pose.origin - a.pose.origin;
  if (dot(apart, apart) > 2 * (dot(a.half, a.half) + dot(b.half, b.half))) return false;
  const auto separates = [&](Point axis) {
    return dot(axis, axis) > 1e-20 && std::abs(dot(apart, axis)) > reach(a, axis) + reach(b, axis);
  };
  const std::array edges_of_b{b.pose.axes.x, b.pose.axes.y, b.pose.axes.z};
  if (std::ranges::any_of(edges_of_b, separates)) return false;
  return std::ranges::none_of(std::array{a.pose.axes.x, a.pose.axes.y, a.pose.axes.z}, [&](Point edge) {
    return separates(edge) ||
           std::ranges::any_of(edges_of_b, [&](Point other) { return separates(cross(edge, other)); });
  });
}

}  // namespace fulgor
