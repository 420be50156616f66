// Quaternions, symmetric matrices and boxes along the axes.
#pragma once

#include "core/kernel/vector.hpp"

namespace fulgor::dynamics {

using Float3 = Vec3<float>;

/// A unit quaternion.
template <class Real>
struct alignas(4 * sizeof(Real)) Rotation {
  Vec3<Real> axis;  ///< The axis, times the sine of half the angle.
  Real w = 1;

  HOST_DEVICE Rotation inverse() const { return {-axis, w}; }
  /// The rotation by `b` and then by this.
  HOST_DEVICE Rotation operator*(Rotation b) const {
    return {b.axis * w + axis * b.w + cross(axis, b.axis), w * b.w - dot(axis, b.axis)};
  }
  /// How far the turn moves `v`. It keeps its digits when that is little.
  HOST_DEVICE Vec3<Real> shift_of(Vec3<Real> v) const {
    const Vec3<Real> twice = cross(axis, v) * Real(2);
    return twice * w + cross(axis, twice);
  }
  HOST_DEVICE Vec3<Real> operator()(Vec3<Real> v) const { return v + shift_of(v); }
  HOST_DEVICE Basis<Real> axes() const { return {(*this)({1, 0, 0}), (*this)({0, 1, 0}), (*this)({0, 0, 1})}; }
  HOST_DEVICE Rotation unit() const {
    const Real scale = inverse_sqrt(dot(axis, axis) + w * w);
    return {axis * scale, w * scale};
  }
  /// The angle in radians, if it is small.
  HOST_DEVICE Real angle() const { return 2 * length(axis); }
};
using Turn = Rotation<float>;

/// The turn about `angles` by its length in radians.
HOST_DEVICE Turn turn_by(Float3 angles) {
  const float angle = length(angles);
  if (angle == 0) return {};
  float sine = 0;
  float cosine = 0;
  sin_cos_pi(angle * (0.5F / kPi<float>), sine, cosine);
  return {angles * (sine / angle), cosine};
}

template <class Real>
HOST_DEVICE Vec3<Real> times(Vec3<Real> a, Vec3<Real> b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}
template <class Real>
HOST_DEVICE Real squared(Vec3<Real> a) {
  return dot(a, a);
}
HOST_DEVICE Float3 absolute(Float3 a) { return {fabs(a.x), fabs(a.y), fabs(a.z)}; }
HOST_DEVICE Float3 least(Float3 a, Float3 b) { return {lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)}; }
HOST_DEVICE Float3 most(Float3 a, Float3 b) { return {greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)}; }
HOST_DEVICE Float3 reciprocal(Float3 a) { return {1 / a.x, 1 / a.y, 1 / a.z}; }
HOST_DEVICE Float3 all(float a) { return {a, a, a}; }
HOST_DEVICE float sign_of(float a) { return a < 0 ? -1.0F : 1.0F; }
HOST_DEVICE float clamped(float a, float low, float high) { return lesser(greater(a, low), high); }
HOST_DEVICE float component(Float3 a, int axis) { return axis == 0 ? a.x : axis == 1 ? a.y : a.z; }
HOST_DEVICE Float3 unit_along(int axis) { return {float(axis == 0), float(axis == 1), float(axis == 2)}; }
HOST_DEVICE int largest_axis(Float3 a) { return a.y >= a.x && a.y >= a.z ? 1 : a.x >= a.z ? 0 : 2; }

HOST_DEVICE Float3 direction_or(Float3 a, Float3 otherwise) { return squared(a) > 1e-30F ? normalized(a) : otherwise; }

struct Symmetric {
  Float3 diagonal;
  Float3 beside;  ///< The off-diagonal entries yz, zx and xy.

  HOST_DEVICE Float3 operator*(Float3 v) const {
    return {diagonal.x * v.x + beside.z * v.y + beside.y * v.z, beside.z * v.x + diagonal.y * v.y + beside.x * v.z,
            beside.y * v.x + beside.x * v.y + diagonal.z * v.z};
  }

  /// The matrix that stretches each of `axes` by its one of `values`.
  HOST_DEVICE static Symmetric along(const Basis<float>& axes, Float3 values) {
    const auto products = [](Float3 a) { return Float3{a.y * a.z, a.z * a.x, a.x * a.y}; };
    return {Basis<float>{times(axes.x, axes.x), times(axes.y, axes.y), times(axes.z, axes.z)}.to_parent(values),
            Basis<float>{products(axes.x), products(axes.y), products(axes.z)}.to_parent(values)};
  }
};

/// An axis-aligned bounding box.
struct Extent {
  Float3 low, high;

  HOST_DEVICE Extent joined(const Extent& b) const { return {least(low, b.low), most(high, b.high)}; }
  HOST_DEVICE Extent swept(Float3 path) const { return joined({low + path, high + path}); }
  HOST_DEVICE bool meets(const Extent& b) const {
    return low.x <= b.high.x && low.y <= b.high.y && low.z <= b.high.z && b.low.x <= high.x && b.low.y <= high.y &&
           b.low.z <= high.z;
  }
};

}  // namespace fulgor::dynamics
