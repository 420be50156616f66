// Table look-up: interpolation on an axis, and sampling of a row from a discrete distribution.
#pragma once

#include "core/kernel/random.hpp"

namespace fulgor {

/// A place on an axis: `blend` of the way from point `low` to point `high`.
template <class Real>
struct Place {
  int low, high;
  Real blend;

  /// Interpolates linearly between values that lie `stride` apart.
  HOST_DEVICE Real of(const Real* values, int stride = 1) const {
    return blended(values[low * stride], values[high * stride], blend);
  }
};

/// Where `x` is on an axis of `count` points that never fall. Past an end, it is at that end.
template <class Real>
HOST_DEVICE Place<Real> locate(const Real* axis, int count, Real x) {
  int low = 0;
  int high = count - 1;
  while (high - low > 1) {
    const int middle = (low + high) / 2;
    if (x < axis[middle])
      high = middle;
    else
      low = middle;
  }
  const Real width = axis[high] - axis[low];
  return {low, high, width > 0 ? min(max((x - axis[low]) / width, Real(0)), Real(1)) : 0};
}

/// Bilinear interpolation in a table [row][column] whose values lie `stride` apart.
template <class Real>
HOST_DEVICE Real interpolate(const Real* values, int columns, Place<Real> row, Place<Real> column, int stride = 1) {
  return blended(column.of(values + row.low * columns * stride, stride),
                 column.of(values + row.high * columns * stride, stride), row.blend);
}

/// One entry of a cumulative distribution in 32-bit fixed point. A row is chosen if a random number is below its
/// `bound`, and not below that of the row before. The last row has no bound, and takes the rest.
struct Choice {
  u32 bound;
};

/// Samples a row by inverting the cumulative distribution with a binary search.
template <class Row>
HOST_DEVICE int choose(const Row* rows, int count, u32 bits) {
  bits = min(bits, ~0U - 1);  // So that a last row with no share is never chosen.
  int first = 0;
  int last = count - 1;
  while (first < last) {
    const int middle = (first + last) / 2;
    if (bits < rows[middle].bound)
      last = middle;
    else
      first = middle + 1;
  }
  return first;
}

/// The probability that `choose` returns `row`.
template <class Real, class Row>
HOST_DEVICE Real chance_of(const Row* rows, int count, int row) {
  return Real((row < count - 1 ? rows[row].bound : ~0U) - (row > 0 ? rows[row - 1].bound : 0)) * Real(0x1p-32);
}

/// Where `bits` lies among the numbers that choose its row, from 0 to 1. Reusing it as a sample keeps the
/// stratification of Sobol points.
template <class Real, class Row>
HOST_DEVICE Real rest_of_choice(const Row* rows, int count, int chosen, u32 bits) {
  const u32 first = chosen > 0 ? rows[chosen - 1].bound : 0;
  const u32 last = chosen < count - 1 ? rows[chosen].bound - 1 : ~0U;
  return min((Real(bits - first) + Real(0.5)) / (Real(last - first) + 1), 1 - kEpsilon<Real> / 2);
}

}  // namespace fulgor
