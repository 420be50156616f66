// Constants and small functions of one number, for either precision.
#pragma once

#include "core/kernel/varying.hpp"

namespace fulgor {

template <class Real>
constexpr auto kPi = Uniform<Real>(3.141592653589793238);

/// The gap between 1 and the next number.
template <class Real>
constexpr auto kEpsilon = Uniform<Real>(sizeof(Uniform<Real>) == 4 ? 0x1p-23 : 0x1p-52);

/// Farther than anything in a scene.
template <class Real>
constexpr auto kFar = Uniform<Real>(1e37);

template <class T>
HOST_DEVICE constexpr T min(T a, T b) {
  return b < a ? b : a;
}
template <class T>
HOST_DEVICE constexpr T max(T a, T b) {
  return a < b ? b : a;
}
template <class T>
HOST_DEVICE constexpr T square(T x) {
  return x * x;
}

/// 1 / x, but finite where x is 0.
template <class Real>
HOST_DEVICE Real finite_inverse(Real x) {
  return 1 / select(fabs(x) > Real(1e-20), x, Real(1e-20));
}

template <class Value, class Real>
HOST_DEVICE Value blended(Value from, Value to, Real blend) {
  return from + (to - from) * blend;
}

/// The rows [first, end) of a table.
struct alignas(8) Range {
  int first = 0;
  int end = 0;

  HOST_DEVICE int size() const { return end - first; }
};

}  // namespace fulgor
