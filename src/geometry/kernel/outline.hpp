// Rectangular and elliptical limits of a face.
#pragma once

#include "core/kernel/scalar.hpp"

namespace fulgor {

/// A ring between two similar rectangles or ellipses in a face's xy plane, or all that is not in it.
template <class Real>
struct alignas(16) Outline {
  Real center_x, center_y;
  Real per_half_width, per_half_height;
  Real inner_squared;  ///< (inner size / outer size)^2
  int rectangular;
  int inverted;

  template <class Each>
  HOST_DEVICE Mask<Each> holds(Each x, Each y) const {
    const Each u2 = square((x - center_x) * per_half_width);
    const Each v2 = square((y - center_y) * per_half_height);
    const Each size2 = rectangular != 0 ? max(u2, v2) : u2 + v2;
    const Mask<Each> is_in_ring = size2 <= 1 && size2 >= inner_squared;
    return inverted != 0 ? !is_in_ring : is_in_ring;
  }
};

}  // namespace fulgor
