// Each object has its own frame, so that rounding follows the object's size and not its place in the scene.
#pragma once

#include "core/kernel/vector.hpp"

namespace fulgor {

/// The origin is coarse + fine. All coarse parts of a scene lie on one grid, so their differences are exact.
template <class Real>
struct alignas(16) Frame {
  Vec3<Real> coarse;
  Real radius;  ///< The radius of a sphere about the origin that holds the object.
  Vec3<Real> fine;
  int is_turned;  ///< 0 if the frame's axes are the scene's.
  Basis<Real> axes;
};

/// A line along the scene's axes, through the point coarse + fine.
template <class Real>
struct SceneLine {
  Vec3<Uniform<Real>> coarse;
  Vec3<Real> fine, direction;
};

template <class Real>
HOST_DEVICE SceneLine<Real> leave_frame(const Frame<Uniform<Real>>& frame, Line<Real> line) {
  if (frame.is_turned != 0) line = {frame.axes.to_parent(line.origin), frame.axes.to_parent(line.direction)};
  return {frame.coarse, line.origin + frame.fine, line.direction};
}

/// The line from the origin of `frame`, but still along the scene's axes, and with its own origin moved on by
/// `advance`. The large terms cancel before anything is rounded.
template <class Real>
HOST_DEVICE Line<Real> near_frame(const Frame<Uniform<Real>>& frame, const SceneLine<Real>& line, Real advance) {
  const Vec3<Real> d = line.direction;
  const Vec3<Real> apart = line.coarse - frame.coarse;
  const Vec3<Real> moved{fma(d.x, advance, apart.x), fma(d.y, advance, apart.y), fma(d.z, advance, apart.z)};
  return {moved + (line.fine - frame.fine), d};
}

template <class Real>
HOST_DEVICE Line<Real> along_axes(const Frame<Uniform<Real>>& frame, Line<Real> line) {
  if (frame.is_turned == 0) return line;
  return {frame.axes.to_local(line.origin), frame.axes.to_local(line.direction)};
}

template <class Real>
HOST_DEVICE Line<Real> enter_frame(const Frame<Uniform<Real>>& frame, const SceneLine<Real>& line, Real advance) {
  return along_axes(frame, near_frame(frame, line, advance));
}

/// How far the line can be moved on without passing any of the frame's object.
template <class Real>
HOST_DEVICE Real clear_run(const Frame<Uniform<Real>>& frame, const SceneLine<Real>& line) {
  const Real to_center = -dot((line.fine - frame.fine) + (line.coarse - frame.coarse), line.direction);
  return greater(Real(0), to_center * (1 - 8 * kEpsilon<Real>)-frame.radius);
}

/// Whether a line near `frame` can meet the frame's object.
template <class Real>
HOST_DEVICE Mask<Real> may_meet(const Frame<Uniform<Real>>& frame, Line<Real> line) {
  const Real past_center = lesser(Real(0), dot(line.origin, line.direction));
  const Vec3<Real> nearest = line.origin - line.direction * past_center;
  return dot(nearest, nearest) <= square(frame.radius);
}

}  // namespace fulgor
