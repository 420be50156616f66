// Vectors and rotations in three dimensions.
#pragma once

#include "core/kernel/scalar.hpp"

namespace fulgor {

template <class Real>
struct Vec3 {
  Real x = 0, y = 0, z = 0;

  HOST_DEVICE Vec3 operator+(Vec3 b) const { return {x + b.x, y + b.y, z + b.z}; }
  HOST_DEVICE Vec3 operator-(Vec3 b) const { return {x - b.x, y - b.y, z - b.z}; }
  HOST_DEVICE Vec3 operator-() const { return {-x, -y, -z}; }
  HOST_DEVICE Vec3 operator*(Real s) const { return {x * s, y * s, z * s}; }

  /// The same vector for each ray of a packet.
  template <class Packet>
    requires kIsPacket<Packet>
  HOST_DEVICE operator Vec3<Packet>() const {
    return {x, y, z};
  }
};

template <class Real>
  requires kIsPacket<Real>
HOST_DEVICE Vec3<Real> select(Mask<Real> condition, Vec3<Real> yes, Vec3<Real> no) {
  return {select(condition, yes.x, no.x), select(condition, yes.y, no.y), select(condition, yes.z, no.z)};
}

template <class Real>
HOST_DEVICE Real dot(Vec3<Real> a, Vec3<Real> b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class Real>
HOST_DEVICE Vec3<Real> cross(Vec3<Real> a, Vec3<Real> b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class Real>
HOST_DEVICE Real length(Vec3<Real> a) {
  return sqrt(dot(a, a));
}

template <class Real>
HOST_DEVICE Vec3<Real> normalized(Vec3<Real> a) {
  return a * inverse_sqrt(dot(a, a));
}

/// The component of `a` that is perpendicular to the unit vector `axis`.
template <class Real>
HOST_DEVICE Vec3<Real> across(Vec3<Real> a, Vec3<Real> axis) {
  return a - axis * dot(a, axis);
}

/// A rotation, held as the local axes seen from the parent frame.
template <class Real>
struct Basis {
  Vec3<Real> x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};

  template <class Each = Real>
  HOST_DEVICE Vec3<Each> to_parent(Vec3<Each> v) const {
    return Vec3<Each>(x) * v.x + Vec3<Each>(y) * v.y + Vec3<Each>(z) * v.z;
  }
  template <class Each = Real>
  HOST_DEVICE Vec3<Each> to_local(Vec3<Each> v) const {
    return {dot<Each>(x, v), dot<Each>(y, v), dot<Each>(z, v)};
  }
};

/// A right-handed basis whose z is the unit vector `z`. For z.z >= 0 it is the shortest turn from the parent's axes.
/// Duff and others (2017), "Building an orthonormal basis, revisited".
template <class Real>
HOST_DEVICE Basis<Real> basis_about(Vec3<Real> z) {
  const Real sign = z.z < 0 ? -1 : 1;
  const Real a = -1 / (sign + z.z);
  const Real b = z.x * z.y * a;
  return {{1 + sign * z.x * z.x * a, sign * b, -sign * z.x}, {b, sign + z.y * z.y * a, -z.y}, z};
}

/// The point at `radius` from the z axis and `turns` of a full circle about it.
template <class Real>
HOST_DEVICE Vec3<Real> about_z(Real radius, Real turns, Real z) {
  Real sine;
  Real cosine;
  sin_cos_pi(2 * turns, sine, cosine);
  return {radius * cosine, radius * sine, z};
}

/// The direction whose angle to z has 1 - cos = `versine`, which keeps its digits in a narrow cone.
template <class Real>
HOST_DEVICE Vec3<Real> at_versine(Real versine, Real turns) {
  return about_z(sqrt(max(versine * (2 - versine), Real(0))), turns, 1 - versine);
}

/// A point and a unit direction.
template <class Real>
struct Line {
  Vec3<Real> origin, direction;

  HOST_DEVICE Vec3<Real> at(Real distance) const { return origin + direction * distance; }
};

}  // namespace fulgor
