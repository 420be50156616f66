// The direction in which two pieces are farthest apart, and when in a step they first come near.
#pragma once

#include "dynamics/kernel/gjk.hpp"

namespace fulgor::dynamics {

/// Pieces are in contact when they are nearer than this. It scales with the smaller, so that size does not matter.
HOST_DEVICE float margin_of(const Piece& piece) { return 0.04F * piece.inner_radius; }

template <bool kSimple>
HOST_DEVICE Float3 nearest_in_box(const Convex<kSimple>& box, Float3 point) {
  const Float3 local = box.to_local(point);
  return point + box.axes.to_parent(least(most(local, -box.half), box.half) - local);
}

/// The separation of a sphere from a sphere or a box.
template <bool kSimple>
HOST_DEVICE Separation sphere_separation(Float3 centre, float radius, const Convex<kSimple>& b) {
  Float3 normal = direction_or(b.centre - centre, {0, -1, 0});
  if (b.is(PieceKind::box)) normal = direction_or(nearest_in_box(b, centre) - centre, -b.normal_towards(centre));
  return {normal, dot(b.centre - centre, normal) - b.reach(-normal) - radius, centre + normal * radius};
}

/// The best of the 15 separating axes. A face of b wins a near tie, and then a face of a, so that the choice does not
/// flicker between boxes that lie flat on each other.
/// Gottschalk, Lin and Manocha (1996), "OBBTree: a hierarchical structure for rapid interference detection".
template <bool kSimple>
HOST_DEVICE Separation box_separation(const Convex<kSimple>& a, const Convex<kSimple>& b, float tie) {
  const Float3 between = b.axes.to_local(b.centre - a.centre);
  const Basis<float> turned{b.axes.to_local(a.axes.x), b.axes.to_local(a.axes.y), b.axes.to_local(a.axes.z)};
  Float3 normal;
  float distance = -kFar<float>;
  const auto consider = [&](Float3 axis, float handicap) {
    const float along = dot(between, axis);
    const float apart = fabs(along) - dot(absolute(axis), b.half) - dot(absolute(turned.to_local(axis)), a.half);
    if (apart > distance + handicap) distance = apart, normal = axis * sign_of(along);
  };
  UNROLL
  for (int i = 0; i < 3; ++i) consider(unit_along(i), 0);
  UNROLL
  for (int i = 0; i < 3; ++i) consider(turned.to_parent(unit_along(i)), tie);
  UNROLL
  for (int i = 0; i < 9; ++i)
    if (const Float3 axis = cross(unit_along(i / 3), turned.to_parent(unit_along(i % 3))); squared(axis) > 1e-4F)
      consider(normalized(axis), 2 * tie);
  normal = b.axes.to_parent(normal);
  return {normal, distance, nearest_in_box(a, nearest_in_box(b, a.support(normal)))};
}

/// The separation of two pieces. The distance is exact, but for boxes that are apart, where it is a lower bound.
template <bool kSimple>
HOST_DEVICE Separation separation_of(const Convex<kSimple>& a, const Convex<kSimple>& b, float margin) {
  if constexpr (kSimple) {
    if (a.is(PieceKind::sphere)) return sphere_separation(a.centre, a.half.x, b);
    if (b.is(PieceKind::box)) return box_separation(a, b, margin / 40);
    const Separation back = sphere_separation(b.centre, b.half.x, a);
    return {-back.normal, back.distance, back.point + back.normal * back.distance};
  } else {
    return general_separation(a, b, 2 * margin);
  }
}

struct Approach {
  Separation separation;
  float time;  ///< The time of impact, as a share of the step. Over 1 if they never come near.
};

/// Conservative advancement: moves `a` along `travel` until it is within `slack` of b. A contact that is built there
/// has the normal of the true impact, and a body that only flies past gets none.
/// Mirtich (1996), "Impulse-based dynamic simulation of rigid body systems", thesis, University of California,
/// Berkeley.
template <bool kSimple>
HOST_DEVICE Approach advance(Convex<kSimple>& a, const Convex<kSimple>& b, Float3 travel, float margin, float slack) {
  Approach approach{};
  NO_UNROLL
  for (int round = 0;; ++round) {
    approach.separation = separation_of(a, b, margin);
    const float distance = approach.separation.distance;
    if (distance <= slack || round == 12) return approach;
    const float closing = dot(travel, approach.separation.normal);
    if (distance - closing * (1 - approach.time) > slack || closing <= 0) return {approach.separation, 2};
    const float wait = lesser((distance - margin / 4) / closing, 1 - approach.time);
    a.centre = a.centre + travel * wait;
    approach.time = lesser(approach.time + wait, 1.0F);
  }
}

}  // namespace fulgor::dynamics
