// An ideal thin lens, which images every plane across its axis perfectly at any aperture.
#pragma once

#include "core/kernel/vector.hpp"

namespace fulgor::optics {

/// The direction in which a ray leaves a lens of `power`, the inverse of its focal length. The ray arrives `from_axis`
/// away from the lens's centre, and `normal` is on its side. Its slope falls by that height times the power: the
/// paraxial law of Born and Wolf (1999), Principles of Optics, 7th edition, section 4.3, taken for tangents.
template <class Real>
HOST_DEVICE Vec3<Real> through_ideal_lens(Uniform<Real> power, Vec3<Real> from_axis, Vec3<Real> normal,
                                          Vec3<Real> direction) {
  const Real cosine = -dot(direction, normal);
  return normalized(direction - across(from_axis, normal) * (cosine * power));
}

}  // namespace fulgor::optics
