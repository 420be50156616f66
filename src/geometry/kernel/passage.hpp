// The stretch of a line that lies within the bounds of a face.
#pragma once

#include "core/kernel/vector.hpp"

namespace fulgor {

/// Where a line starts, seen from one side of a face.
enum class Start : unsigned char { apart, on_this_side, on_other_side };

/// Distances along a line. It is empty if `first` is beyond `last`.
template <class Real>
struct Passage {
  Real first, last;

  HOST_DEVICE Passage within(Passage other) const { return {max(first, other.first), min(last, other.last)}; }
};

/// Where a coordinate that starts at `origin` and changes at `rate` is between two values.
template <class Real>
HOST_DEVICE Passage<Real> through_slab(Real origin, Real rate, Uniform<Real> least, Uniform<Real> most) {
  const Real per_rate = finite_inverse(rate);
  const Real to_least = (least - origin) * per_rate, to_most = (most - origin) * per_rate;
  return {min(to_least, to_most), max(to_least, to_most)};
}

/// Where `line` is within a radius of the z axis.
template <class Real>
HOST_DEVICE Passage<Real> through_circle(Line<Real> line, Real radius_squared) {
  const Vec3<Real> o = line.origin;
  const Vec3<Real> d = line.direction;
  const Real sideways = max(d.x * d.x + d.y * d.y, square(kEpsilon<Real>));
  const Real nearest_axis = -(o.x * d.x + o.y * d.y) / sideways;
  const Real room = radius_squared - square(o.x + nearest_axis * d.x) - square(o.y + nearest_axis * d.y);
  const Real half_chord = sqrt(max(room, Real(0)) / sideways);
  return {nearest_axis - half_chord, select(room >= 0, nearest_axis + half_chord, -kFar<Real>)};
}

/// Where `line` is within a cylinder about the z axis.
template <class Real>
HOST_DEVICE Passage<Real> through_cylinder(Line<Real> line, Uniform<Real> radius_squared, Uniform<Real> least_z,
                                           Uniform<Real> most_z) {
  return through_circle(line, Real(radius_squared))
      .within(through_slab(line.origin.z, line.direction.z, least_z, most_z));
}

}  // namespace fulgor
