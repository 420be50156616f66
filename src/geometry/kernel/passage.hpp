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
};

/// The passage of the whole of `line` through a cylinder about the z axis.
template <class Real>
HOST_DEVICE Passage<Real> through_cylinder(Line<Real> line, Uniform<Real> radius_squared, Uniform<Real> least_z,
                                           Uniform<Real> most_z) {
  const Vec3<Real> o = line.origin;
  const Vec3<Real> d = line.direction;
  const Real sideways = max(d.x * d.x + d.y * d.y, square(kEpsilon<Real>));
  const Real nearest_axis = -(o.x * d.x + o.y * d.y) / sideways;
  const Real room = radius_squared - square(o.x + nearest_axis * d.x) - square(o.y + nearest_axis * d.y);
  if (!any_of(room >= 0)) return {0, -kFar<Real>};
  const Real half_chord = sqrt(max(room, Real(0)) / sideways);
  const Real per_dz = finite_inverse(d.z);
  const Real to_bottom = (least_z - o.z) * per_dz;
  const Real to_top = (most_z - o.z) * per_dz;
  return {max(nearest_axis - half_chord, min(to_bottom, to_top)),
          select(room >= 0, min(nearest_axis + half_chord, max(to_bottom, to_top)), -kFar<Real>)};
}

}  // namespace fulgor
