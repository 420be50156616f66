// Internal-edge removal. Floors are made of many pieces, whose inner edges must not catch what slides or rolls over
// them.
#pragma once

#include "dynamics/kernel/convex.hpp"

namespace fulgor::dynamics {

/// Whether the edge of the triangle that lies towards `way` is one that a body on the side `up` can really hit.
template <bool kSimple>
HOST_DEVICE bool has_sharp_edge(const Convex<kSimple>& triangle, Float3 up, Float3 way) {
  const Float3 front = triangle.triangle_normal();
  const Float3 local = triangle.axes.to_local(way);
  const auto facing = [&](int edge) {
    return dot(normalized(cross(triangle.corner((edge + 1) % 3) - triangle.corner(edge), front)), local);
  };
  const int side = dot(triangle.axes.to_parent(front), up) > 0 ? 0 : 1;
  return (triangle.piece->sharp_edges >> (3 * side + largest_axis({facing(0), facing(1), facing(2)})) & 1) != 0;
}

/// How `a` moves past a floor piece.
struct Passing {
  Float3 travel;
  Float3 down;  ///< The direction of gravity, or 0 if there is none.
  float slop;   ///< The most that `a` may be below a face and still skim it.
  float slack;  ///< The most that `a` may be above a face and still skim it.
};

/// If `a` has met an edge of the floor piece `b` that it should not feel, turns `separation` to a face beside that edge
/// and returns true. An inner edge of a mesh is never felt. Otherwise the plane of any face that `a` skims keeps the
/// two apart well enough, so it takes the one that is least in the way, and in doubt one that faces up.
template <bool kSimple>
HOST_DEVICE bool smooth_over(const Convex<kSimple>& a, const Convex<kSimple>& b, const Passing& passing,
                             Separation& separation) {
  // Twice the travel, since the last substep looks ahead into the next step.
  const auto hindrance = [&](Float3 normal, float distance) {
    return greater(2 * dot(passing.travel, normal) - distance, 0.0F) - passing.slop * dot(passing.down, normal);
  };
  const Float3 found = separation.normal;
  float least = hindrance(found, separation.distance);
  bool is_smoothed = false;
  const auto try_face = [&](Float3 normal, bool is_inner_edge) {
    if (dot(normal, found) > 1 - 1e-7F) return;
    const float distance = distance_along(a, b, normal);
    if (!is_inner_edge &&
        (distance < -passing.slop || distance > passing.slack || hindrance(normal, distance) >= least))
      return;
    separation = {normal, distance, a.support(normal) + normal * a.skin()};
    least = hindrance(normal, distance);
    is_smoothed = true;
  };
  if (b.is(PieceKind::triangle)) {
    const Float3 up = b.normal_towards(a.centre);
    try_face(-up, !has_sharp_edge(b, up, -found));
  } else if (b.is(PieceKind::hull)) {
    for (int i = b.piece->faces.first; i < b.piece->faces.end; ++i)
      try_face(-b.axes.to_parent(b.faces[i].normal), false);
  } else if (b.is(PieceKind::box)) {
    for (int axis = 0; axis < 3; ++axis) {
      const Float3 normal = b.axes.to_parent(unit_along(axis));
      try_face(normal * sign_of(dot(normal, b.centre - a.centre)), false);
    }
  }
  return is_smoothed;
}

}  // namespace fulgor::dynamics
