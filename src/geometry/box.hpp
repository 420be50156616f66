// Oriented bounding boxes, for finding out on the host what can touch what.
#pragma once

#include <array>
#include <span>

#include "geometry/pose.hpp"

namespace fulgor {

struct Box {
  Pose pose;
  Point half;

  [[nodiscard]] std::array<Point, 8> corners() const;
  [[nodiscard]] Box grown(double margin) const { return {pose, half + Point{margin, margin, margin}}; }
};

/// An axis-aligned bounding box. It starts empty.
struct Bounds {
  Point low{kFar<double>, kFar<double>, kFar<double>};
  Point high = -low;

  static Point least(Point a, Point b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
  static Point most(Point a, Point b) { return -least(-a, -b); }

  /// The bounds of `box`, in the frame `frame`.
  static Bounds of(const Box& box, const Pose& frame = {});

  void add(const Bounds& other) { *this = {least(low, other.low), most(high, other.high)}; }
  [[nodiscard]] Bounds within(const Bounds& other) const { return {most(low, other.low), least(high, other.high)}; }
  [[nodiscard]] bool is_empty() const { return low.x > high.x || low.y > high.y || low.z > high.z; }
  [[nodiscard]] bool meets(const Bounds& other) const { return !within(other).is_empty(); }
  [[nodiscard]] Box box() const { return {moved_by((low + high) * 0.5), (high - low) * 0.5}; }
};

inline Box operator*(const Pose& outer, const Box& box) { return {outer * box.pose, box.half}; }

/// Each of `shares` runs from 0 to 1 across the box.
inline Point point_in(const Box& box, Point shares) {
  return box.pose.to_parent(
      {(2 * shares.x - 1) * box.half.x, (2 * shares.y - 1) * box.half.y, (2 * shares.z - 1) * box.half.z});
}

/// The smallest box along `axes` that holds all of `boxes`.
Box enclosing(const Basis<double>& axes, std::span<const Box> boxes);

bool overlap(const Box& a, const Box& b);

}  // namespace fulgor
