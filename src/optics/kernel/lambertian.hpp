// Lambertian scatter and emission. Directions are in a frame whose z is the normal on the side that light leaves by.
#pragma once

#include "core/kernel/random.hpp"
#include "core/kernel/vector.hpp"

namespace fulgor::optics {

template <class Real>
struct Lambertian {
  /// The BSDF of a lobe that scatters all it gets, in 1/sr.
  HOST_DEVICE static Real value(Vec3<Real> direction) { return direction.z > 0 ? 1 / kPi<Real> : 0; }
  /// The density of `sample`, in 1/sr. It equals value * cosine, so a sampled child needs no weight.
  HOST_DEVICE static Real pdf(Vec3<Real> direction) { return value(direction) * direction.z; }
  /// Malley's method: a uniform point on the unit disc, lifted onto the hemisphere. See Pharr, Jakob and Humphreys
  /// (2023), Physically Based Rendering, 4th edition, appendix A.
  HOST_DEVICE static Vec3<Real> sample(Sample2<Real> point) {
    return about_z(sqrt(point.u), point.v, sqrt(1 - point.u));
  }
};

}  // namespace fulgor::optics
