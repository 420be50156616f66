// Even aspheres, and the first place where a line crosses one from a given side.
#pragma once

#include "geometry/kernel/passage.hpp"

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
  Real rim_squared, least_z, most_z;  ///< A cylinder that holds the face.
  Real most_bend;                     ///< A bound on |d2z/dr2| and |dz/dr| / r within the rim.
  Real tolerance;                     ///< The rounding error of a height above the face.
};

/// How far `line` goes before its height, side * (sag - z), first falls through 0; -kFar if it never does.
///
/// Newton's method alone can jump past the first of several crossings, and ghosts come from every direction.
/// So each step goes only as far as the height could reach 0 if it bent as fast as the face allows.
/// Near a crossing that is Newton's step, and converges as fast.
template <class Real>
HOST_DEVICE Real first_crossing(const Asphere<Uniform<Real>>& face, Uniform<Real> side, Line<Real> line) {
  const Vec3<Real> d = line.direction;
  const Passage<Real> passage = through_cylinder(line, face.rim_squared, face.least_z, face.most_z);
  const Real bend = face.most_bend * max(d.x * d.x + d.y * d.y, square(kEpsilon<Real>));

  Real crossing = -kFar<Real>;
  Real t = max(passage.first, Real(0));
  Mask<Real> goes_on = t <= passage.last;
  constexpr int kMaxSteps = 1000;
  for (int step = 0; step < kMaxSteps; ++step) {
    goes_on = goes_on && t <= passage.last;
    if (!any_of(goes_on)) break;
    const Vec3<Real> p = line.at(t);
    const Sag<Real> sag = face.profile.at(p.x * p.x + p.y * p.y);
    Real height = side * (sag.z - p.z);
    Real rate = side * (sag.slope_over_r * (p.x * d.x + p.y * d.y) - d.z);
    const Real tolerance = face.tolerance + 4 * kEpsilon<Real> * t * fabs(rate);
    if (const Mask<Real> is_there = goes_on && rate < 0 && fabs(height) <= tolerance; any_of(is_there)) {
      crossing = select(is_there, max(t - height / rate, kEpsilon<Real> * tolerance), crossing);
      goes_on = goes_on && !is_there;
      if (!any_of(goes_on)) break;
    }
    const Mask<Real> is_behind = height < -tolerance;  // It then goes on to where the line comes out.
    rate = select(is_behind, -rate, rate);
    height = max(select(is_behind, -height, height), tolerance);
    const Real root = sqrt(rate * rate + 2 * bend * height);
    t = t + select(rate < 0, 2 * height, root + rate) / select(rate < 0, root - rate, bend);
  }
  return crossing;
}

}  // namespace fulgor
