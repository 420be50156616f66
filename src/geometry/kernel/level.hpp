// The height of a point above a curved surface, and how it changes along a line.
#pragma once

#include "core/kernel/vector.hpp"

namespace fulgor {

/// The parameters of a point on a NURBS surface.
template <class Real>
struct Uv {
  Real u, v;
};

/// A function that is 0 on a surface and positive on its side 0, expanded about a point of a line. Its gradient has a
/// length of about 1.
template <class Real>
struct Level {
  Real value;
  Vec3<Real> gradient;
  Real bend;  ///< The second derivative along the line.
  /// Within this distance the expansion is as good as rounding allows. It is negative if the nearest point of the
  /// surface has not been found yet.
  Real range;
  Uv<Real> foot{};       ///< That nearest point, on a NURBS surface.
  Uv<Real> foot_rate{};  ///< How it moves for each unit of length along the line.
};

/// The square root of kEpsilon.
template <class Real>
constexpr Real kRootEpsilon = Real(sizeof(Real) == 4 ? 3.5e-4 : 1.5e-8);

}  // namespace fulgor
