// The Voigt function.
#pragma once

#include "core/kernel/scalar.hpp"

namespace fulgor::radiance {

/// K(x, y) = Re w(x + iy) = y/pi times the integral of e^-t^2 / ((x - t)^2 + y^2), for y >= 0.
/// It is the midpoint rule on nodes that straddle x, with the residue of the pole added: Matta and Reichel (1971),
/// Math. Comp. 25, 339. All terms of the sum are positive, so the error is relative even in the far wing: about
/// e^-(pi/h)^2.
template <class Real>
HOST_DEVICE Real voigt(Real x, Real y) {
  constexpr Real kSpacing = sizeof(Real) == 4 ? 0.75 : 0.5;
  constexpr int kNodes = sizeof(Real) == 4 ? 13 : 27;
  Real offset = (floor(x / kSpacing) + Real(0.5 * kNodes)) * kSpacing;  // x - t
  Real sum = 0;
  NO_UNROLL
  for (int i = 0; i < kNodes; ++i, offset -= kSpacing)
    sum += quick_exp(-square(x - offset)) / (offset * offset + y * y);
  sum *= kSpacing * y / kPi<Real>;
  if (y >= kPi<Real> / kSpacing) return sum;
  Real sine;
  Real cosine;
  sin_cos_pi(2 * x * y / kPi<Real>, sine, cosine);
  const Real damping = 2 * kPi<Real> / kSpacing * y;
  return sum + 2 * cosine * exp(y * y - x * x - damping) / (1 + exp(-damping));
}

/// A Lorentzian of half width `lorentz`, convolved with a Gaussian of variance `variance`. It has unit area, so with
/// widths in cm-1 it is in cm.
template <class Real>
HOST_DEVICE Real voigt_profile(Real detuning, Real lorentz, Real variance) {
  // Far from the centre, two Lorentzians that are one standard deviation to either side serve as well.
  constexpr Real kFarVariances = sizeof(Real) == 4 ? 2 * 40 * 40 : 2 * 150 * 150;
  const Real spread = detuning * detuning + lorentz * lorentz + variance;
  if (spread > kFarVariances * variance)
    return lorentz * (1 / kPi<Real>)*spread / (spread * spread - 4 * variance * detuning * detuning);
  const Real per_width = inverse_sqrt(2 * variance);
  return voigt(detuning * per_width, lorentz * per_width) * per_width * Real(0.5641895835477563);
}

}  // namespace fulgor::radiance
