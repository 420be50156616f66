// The separation of any two convex pieces, by GJK: Gilbert, Johnson and Keerthi (1988), "A fast procedure for computing
// the distance between complex objects in three-dimensional space".
#pragma once

#include "dynamics/kernel/convex.hpp"

namespace fulgor::dynamics {

/// Up to three points of the Minkowski difference b - a, and the point of their hull that is nearest to the origin.
struct Simplex {
  struct Corner {
    Float3 difference, on_a;
  };

  Corner corners[3];
  int count = 0;
  Float3 nearest, on_a;

  HOST_DEVICE static Simplex of(const Corner& p) { return {{p}, 1, p.difference, p.on_a}; }

  // `nearest` is built from cross products, which keep its direction good when it is short and the corners are far.
  HOST_DEVICE static Simplex of(const Corner& p, const Corner& q) {
    const Float3 edge = q.difference - p.difference;
    const float along = -dot(p.difference, edge);
    if (along <= 0) return of(p);
    if (along >= squared(edge)) return of(q);
    const float scale = 1 / squared(edge);
    return {{p, q}, 2, cross(cross(edge, p.difference), edge) * scale, blended(p.on_a, q.on_a, along * scale)};
  }

  /// The nearest feature of a triangle, given that the nearest point is not on the edge from `p` to `q`.
  HOST_DEVICE static Simplex of(const Corner& p, const Corner& q, const Corner& r) {
    const Float3 u = p.difference - r.difference;
    const Float3 v = q.difference - r.difference;
    const Float3 normal = cross(u, v);
    if (squared(normal) > 1e-10F * squared(u) * squared(v)) {
      const Float3 dual = normal * (1 / squared(normal));
      const float s = dot(cross(v, r.difference), dual);
      const float t = dot(cross(r.difference, u), dual);
      if (s >= 0 && t >= 0 && s + t <= 1)
        return {{p, q, r}, 3, dual * dot(normal, r.difference), r.on_a + (p.on_a - r.on_a) * s + (q.on_a - r.on_a) * t};
    }
    return nearer(of(p, r), of(q, r));
  }

  HOST_DEVICE static Simplex nearer(const Simplex& a, const Simplex& b) {
    return squared(b.nearest) < squared(a.nearest) ? b : a;
  }

  /// The origin is outside the set, so no tetrahedron holds it, and one of the faces with the new corner is nearest.
  HOST_DEVICE Simplex with(const Corner& added) const {
    if (count == 1) return of(corners[0], added);
    Simplex best = of(corners[0], corners[1], added);
    NO_UNROLL
    for (int i = 0; i < 2 * (count - 2); ++i) best = nearer(best, of(corners[i], corners[2], added));
    return best;
  }
};

/// The nearest points of two cores that are apart once b is moved by `shift`. `way` is a guess of the direction from a
/// to b.
HOST_DEVICE Simplex nearest_points(const Convex<false>& a, const Convex<false>& b, Float3 shift, Float3 way) {
  const auto corner_along = [&](Float3 direction) {
    const Float3 on_a = a.support(direction);
    return Simplex::Corner{b.support(-direction) + shift - on_a, on_a};
  };
  Simplex simplex = Simplex::of(corner_along(way));
  NO_UNROLL
  for (int round = 0; round < 32; ++round) {
    const Simplex::Corner corner = corner_along(simplex.nearest);
    const float distance_squared = squared(simplex.nearest);
    if (distance_squared - dot(corner.difference, simplex.nearest) <= 1e-6F * distance_squared) break;
    const Simplex better = simplex.with(corner);
    if (!(squared(better.nearest) < distance_squared)) break;
    simplex = better;
  }
  return simplex;
}

/// Cores that touch or overlap are pulled apart along the best direction so far, until `clearance` is between them.
/// Their nearest points then give a better direction, and a few rounds reach a least overlap.
HOST_DEVICE_CALLED Separation general_separation(const Convex<false>& a, const Convex<false>& b, float clearance) {
  const Float3 face_of_a = a.normal_towards(b.centre);
  const Float3 face_of_b = -b.normal_towards(a.centre);
  Separation best{face_of_b, distance_along(a, b, face_of_b), {}};
  if (const float distance = distance_along(a, b, face_of_a); distance > best.distance)
    best = {face_of_a, distance, {}};
  NO_UNROLL
  for (int round = 0; round < 8; ++round) {
    const float pull = greater(clearance - (best.distance + a.skin() + b.skin()), 0.0F);
    const Simplex simplex = nearest_points(a, b, best.normal * pull, best.normal);
    const Float3 normal = direction_or(simplex.nearest, best.normal);
    const float gain = distance_along(a, b, normal) - best.distance;
    if (gain > 0) best = {normal, best.distance + gain, {}};
    best.point = simplex.on_a + best.normal * a.skin();
    if (pull == 0 || gain < 1e-4F * clearance) break;
  }
  return best;
}

}  // namespace fulgor::dynamics
