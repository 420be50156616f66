// The first place where a line crosses a face z = sag(x, y) from a given side.
#pragma once

#include "geometry/kernel/passage.hpp"

namespace fulgor {

template <class Real>
struct SagBounds {
  Real rim_squared, least_z, most_z;  ///< A cylinder that holds the face.
  Real most_bend;                     ///< A bound on the second derivative of the sag, in any direction.
  Real tolerance;                     ///< The rounding error of a height above the face.
};

/// The sag under a point of a line.
template <class Real>
struct SagUnder {
  Real z;
  Real rate;       ///< Its derivative along the line.
  Real to_crease;  ///< How far the line goes on before the sag may have a crease.
};

/// How far `line` goes before its height, side * (sag - z), first falls through 0; -kFar if it does not within
/// `passage`. `sag_under` takes a point of the line.
///
/// Newton's method alone can jump past the first of several crossings, and ghosts come from every direction.
/// So each step goes only as far as the height could reach 0 if it bent as fast as the face allows.
/// Near a crossing that is Newton's step, and converges as fast.
template <bool kHasCreases, class Real, class SagUnderPoint>
HOST_DEVICE Real first_crossing_of_sag(const SagBounds<Uniform<Real>>& face, Uniform<Real> side, Line<Real> line,
                                       Passage<Real> passage, const SagUnderPoint& sag_under) {
  const Vec3<Real> d = line.direction;
  const Real bend = face.most_bend * max(d.x * d.x + d.y * d.y, square(kEpsilon<Real>));

  Real crossing = -kFar<Real>;
  Real t = max(passage.first, Real(0));
  Mask<Real> goes_on = t <= passage.last;
  Mask<Real> was_in_front = false;
  constexpr int kMaxSteps = kHasCreases ? 65536 : 1000;
  for (int step = 0; step < kMaxSteps; ++step) {
    goes_on = goes_on && t <= passage.last;
    if (!any_of(goes_on)) break;
    const Vec3<Real> p = line.at(t);
    const SagUnder<Real> sag = sag_under(p);
    Real height = side * (sag.z - p.z);
    Real rate = side * (sag.rate - d.z);
    const Real tolerance = face.tolerance + 4 * kEpsilon<Real> * t * fabs(rate);
    // A line that is behind the face goes on to where it comes out. A step over a crease may end a little behind it.
    const Mask<Real> is_behind = height < -tolerance && !was_in_front;
    if (const Mask<Real> is_there = goes_on && rate < 0 && height <= tolerance && !is_behind; any_of(is_there)) {
      crossing = select(is_there, max(t - height / rate, kEpsilon<Real> * tolerance), crossing);
      goes_on = goes_on && !is_there;
      if (!any_of(goes_on)) break;
    }
    if constexpr (kHasCreases) was_in_front = height > tolerance;
    rate = select(is_behind, -rate, rate);
    height = max(select(is_behind, -height, height), tolerance);
    const Real root = sqrt(rate * rate + 2 * bend * height);
    const Real stride = select(rate < 0, 2 * height, root + rate) / select(rate < 0, root - rate, bend);
    t = t + (kHasCreases ? min(stride, sag.to_crease + 2 * kEpsilon<Real> * t) : stride);
  }
  return crossing;
}

}  // namespace fulgor
