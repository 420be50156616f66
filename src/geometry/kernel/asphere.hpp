// Even aspheres.
#pragma once

#include "geometry/kernel/sag_crossing.hpp"

namespace fulgor {

constexpr int kMaxAsphereTerms = 12;

template <class Real>
struct Sag {
  Real z;
  Real slope_over_r;  ///< (dz/dr) / r, which stays finite on the axis.
};

/// The sag of an even asphere, as in ISO 10110-12:
/// z = c r^2 / (1 + sqrt(1 - (1 + k) c^2 r^2)) + sum of terms[i] (r / r0)^(2i + 2)
/// Terms are scaled to r0, near the rim, because the usual coefficients of a large mirror underflow a float.
template <class Real>
struct Profile {
  Real curvature = 0;
  Real conic = 0;
  Real per_r0_squared = 1;
  int term_count = 0;
  Real terms[kMaxAsphereTerms]{};

  template <class Each>
    requires(sizeof(Uniform<Each>) == sizeof(Real))
  HOST_DEVICE Sag<Each> at(Each r2) const {
    const Each root = sqrt(max(1 - (1 + conic) * curvature * curvature * r2, kEpsilon<Each>));
    const Each u = r2 * per_r0_squared;
    Each sum = 0;
    Each derivative = 0;
    for (int i = term_count - 1; i >= 0; --i) {
      derivative = derivative * u + sum;
      sum = sum * u + terms[i];  // NOLINT(clang-analyzer-security.ArrayBound): scenes with more terms are refused.
    }
    return {curvature * r2 / (1 + root) + sum * u, curvature / root + 2 * (sum + derivative * u) * per_r0_squared};
  }
};

template <class Real>
struct alignas(16) Asphere {
  Profile<Real> profile;
  SagBounds<Real> bounds;
};

/// How far `line` goes before its height, side * (sag - z), first falls through 0; -kFar if it never does.
template <class Real>
HOST_DEVICE Real first_crossing(const Asphere<Uniform<Real>>& face, Uniform<Real> side, Line<Real> line) {
  const auto& bounds = face.bounds;
  const Passage<Real> passage = through_cylinder(line, bounds.rim_squared, bounds.least_z, bounds.most_z);
  return first_crossing_of_sag<false>(bounds, side, line, passage, [&](Vec3<Real> p) {
    const Sag<Real> sag = face.profile.at(p.x * p.x + p.y * p.y);
    return SagUnder<Real>{sag.z, sag.slope_over_r * (p.x * line.direction.x + p.y * line.direction.y), kFar<Real>};
  });
}

}  // namespace fulgor
