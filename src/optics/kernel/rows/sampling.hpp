// The rows that say how many rays leave a face or a source, and towards what. None of them changes a mean.
#pragma once

#include "core/kernel/vector.hpp"

namespace fulgor::optics {

/// A ball or a rectangle that is seen from the point x along center - nearness x, in the scene's coordinates.
/// That holds an object (nearness 1), a direction (0), and a real image behind the point (below 0) alike.
template <class Real>
struct AimRow {
  Vec3<Real> center;
  Real nearness;
  Real radius;            ///< The radius of a ball, or 0 for a rectangle.
  Vec3<Real> across, up;  ///< Half of a rectangle's sides.
  u32 children;
};

template <class Real>
struct Tuning {
  Range aims;
  u32 aimed_children;  ///< The number of children of all aims together.
  u32 children;        ///< The number of children for each lobe of scatter, or 0 for the lobe's own.
  Real min_power;
};

}  // namespace fulgor::optics
