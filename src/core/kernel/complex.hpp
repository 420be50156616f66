// The complex arithmetic that wave amplitudes need.
#pragma once

#include "core/kernel/scalar.hpp"

namespace fulgor {

template <class Real>
struct Complex {
  Real re = 0, im = 0;

  HOST_DEVICE Complex operator+(Complex b) const { return {re + b.re, im + b.im}; }
  HOST_DEVICE Complex operator-(Complex b) const { return {re - b.re, im - b.im}; }
  HOST_DEVICE Complex operator*(Real s) const { return {re * s, im * s}; }
  HOST_DEVICE Complex operator*(Complex b) const { return {re * b.re - im * b.im, re * b.im + im * b.re}; }
  HOST_DEVICE Complex operator/(Complex b) const { return *this * b.conjugate() * (1 / b.norm()); }
  HOST_DEVICE Complex conjugate() const { return {re, -im}; }
  /// The squared magnitude.
  HOST_DEVICE Real norm() const { return re * re + im * im; }
};

template <class Real>
  requires kIsPacket<Real>
HOST_DEVICE Complex<Real> select(Mask<Real> condition, Complex<Real> yes, Complex<Real> no) {
  return {select(condition, yes.re, no.re), select(condition, yes.im, no.im)};
}

/// The square root that lies in the first quadrant, for z != 0 with Im z >= 0.
template <class Real>
HOST_DEVICE Complex<Real> upper_root(Complex<Real> z) {
  const Real larger = sqrt((sqrt(z.norm()) + fabs(z.re)) / 2);
  const Real smaller = z.im / (2 * larger);
  return select(z.re >= 0, Complex<Real>{larger, smaller}, Complex<Real>{smaller, larger});
}

/// exp(i pi z)
template <class Real>
HOST_DEVICE Complex<Real> exp_i_pi(Complex<Real> z) {
  Complex<Real> turn;
  sin_cos_pi(z.re, turn.im, turn.re);
  return all_of(z.im == 0) ? turn : turn * exp(-kPi<Real> * z.im);
}

}  // namespace fulgor
