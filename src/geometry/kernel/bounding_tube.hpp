// A hollow cylinder as a bounding volume. It suits optical parts, most of which are discs, rings and barrels: a line
// through the hole of a vane meets its bounding box, but not its tube.
#pragma once

#include "core/kernel/vector.hpp"

namespace fulgor {

/// The default holds all of space.
template <class Real>
struct alignas(16) BoundingTube {
  Vec3<Real> center;
  Real least_r2 = -kFar<Real>;
  Vec3<Real> axis{0, 0, 1};
  Real most_r2 = kFar<Real>;
  Real half_length = Real(1e16);

  /// Whether `line` may be in the tube anywhere between its origin and `reach`. It is not there before `first`.
  template <class Each>
  HOST_DEVICE Mask<Each> may_meet(Line<Each> line, Each reach, Each& first) const {
    const Vec3<Each> p = line.origin - center;
    const Each z = dot<Each>(p, axis), dz = dot<Each>(line.direction, axis);
    const Each per_dz = quotient(Each(1), greater(Each(1e-20), fabs(dz)));
    const Each to_middle = select(dz < 0, z, -z) * per_dz;
    first = greater(Each(0), to_middle - half_length * per_dz);
    const Each last = lesser(reach, to_middle + half_length * per_dz);
    if (!any_of(first <= last)) return false;
    // r^2 = A t^2 + 2 B t + C is convex, so it is greatest at an end.
    const Each A = greater(Each(kEpsilon<Real>), 1 - dz * dz), B = dot(p, line.direction) - z * dz,
               C = dot(p, p) - z * z;
    const auto r2_at = [&](Each t) { return (A * t + 2 * B) * t + C; };
    const Each nearest_axis = lesser(last, greater(first, quotient(-B, A)));
    const Each rounding = 128 * kEpsilon<Real> * dot(p, p);
    const Mask<Each> comes_within = r2_at(nearest_axis) - rounding <= most_r2;
    const Mask<Each> leaves_hole = greater(r2_at(first), r2_at(last)) + rounding >= least_r2;
    return first <= last && comes_within && leaves_hole;
  }
};

}  // namespace fulgor
