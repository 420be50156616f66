// The two kinds of light that a ray can carry: a bare power, or a power with a Stokes vector.
// For Stokes vectors and Mueller matrices see Bohren and Huffman (1983), Absorption and Scattering of Light by Small
// Particles, chapter 2.
#pragma once

#include "core/kernel/complex.hpp"
#include "core/kernel/vector.hpp"

namespace fulgor::optics {

/// What a face does to the reflected or the transmitted wave. The p axis is direction x s for every wave.
template <class Real>
struct Response {
  Real s = 0, p = 0;    ///< Fractions of the power.
  Complex<Real> cross;  ///< a_s conj(a_p), for amplitudes with |a_s|^2 = s and |a_p|^2 = p.

  friend HOST_DEVICE Response select(Mask<Real> condition, Response yes, Response no) {
    return {select(condition, yes.s, no.s), select(condition, yes.p, no.p), select(condition, yes.cross, no.cross)};
  }
};

/// Light that is taken to be unpolarised at every face.
template <class Real>
struct Unpolarized {
  HOST_DEVICE static Unpolarized natural(Vec3<Real> /*direction*/) { return {}; }
  HOST_DEVICE static Unpolarized with_stokes(Vec3<Real> /*direction*/, Vec3<Real> /*field*/, Vec3<Real> /*stokes*/) {
    return {};
  }
  HOST_DEVICE Vec3<Real> stokes() const { return {}; }
  HOST_DEVICE void change_frame(const Basis<Uniform<Real>>& /*from*/, const Basis<Uniform<Real>>& /*to*/) {}
  HOST_DEVICE void refer_to(Vec3<Real> /*direction*/, Vec3<Real> /*s*/) {}
  HOST_DEVICE void face(Vec3<Real> /*direction*/, Vec3<Real> /*normal*/) {}
  HOST_DEVICE void turn_to(Vec3<Real> /*direction*/) {}
  HOST_DEVICE Real fraction(Response<Real> response) const { return (response.s + response.p) / 2; }
  HOST_DEVICE void pass(Response<Real> /*response*/) {}
  template <class Visit>
  HOST_DEVICE void each_number(Visit& /*visit*/) {}
};

/// The Stokes vector (1, q, u, v). Light with q = 1 has its field along `axis`, and u + iv = 2 E_s conj(E_p).
template <class Real>
struct Polarized {
  Real q = 0, u = 0, v = 0;
  Vec3<Real> axis;

  HOST_DEVICE static Polarized natural(Vec3<Real> direction) { return {0, 0, 0, basis_about(direction).x}; }

  /// Light whose (q, u, v) refer to the part of `field` that is across the ray. It is unpolarised if there is no such
  /// part.
  HOST_DEVICE static Polarized with_stokes(Vec3<Real> direction, Vec3<Real> field, Vec3<Real> stokes) {
    const Vec3<Real> s = across(field, direction);
    return dot(s, s) > kEpsilon<Real> ? Polarized{stokes.x, stokes.y, stokes.z, normalized(s)} : natural(direction);
  }

  HOST_DEVICE Vec3<Real> stokes() const { return {q, u, v}; }

  HOST_DEVICE void change_frame(const Basis<Uniform<Real>>& from, const Basis<Uniform<Real>>& to) {
    axis = to.to_local(from.to_parent(axis));
  }

  /// Turns the axis into the s direction of a face. At normal incidence any direction across the ray is one.
  HOST_DEVICE void face(Vec3<Real> direction, Vec3<Real> normal) { refer_to(direction, cross(direction, normal)); }

  /// Keeps the state of a ray that was turned, and the axis as near as it can be to where it was.
  HOST_DEVICE void turn_to(Vec3<Real> direction) { *this = with_stokes(direction, axis, stokes()); }

  /// Describes the same light with its axis along `s`, which is across the ray, unless that is next to nothing.
  HOST_DEVICE void refer_to(Vec3<Real> direction, Vec3<Real> s) {
    if (const Mask<Real> is_nil = dot(s, s) < kEpsilon<Real>; any_of(is_nil))
      s = select(is_nil, across(axis, direction), s);
    s = normalized(s);
    const Real cosine = dot(s, axis);
    const Real sine = dot(s, cross(direction, axis));
    const Real scale = 1 / (cosine * cosine + sine * sine);
    const Real cos_twice = (cosine * cosine - sine * sine) * scale;
    const Real sin_twice = 2 * sine * cosine * scale;
    *this = {q * cos_twice + u * sin_twice, u * cos_twice - q * sin_twice, v, s};
  }

  HOST_DEVICE Real fraction(Response<Real> response) const { return s_power(response) + p_power(response); }

  /// Applies the face's Mueller matrix, for a response whose fraction is not 0.
  HOST_DEVICE void pass(Response<Real> response) {
    const Real s = s_power(response);
    const Real p = p_power(response);
    const Real scale = 1 / (s + p);
    const Complex<Real> coherence = Complex<Real>{u, v} * response.cross * scale;
    q = (s - p) * scale;
    // Where nearly all is extinguished, rounding alone could leave light that is more than fully polarised.
    const Real limit = inverse_sqrt(max(q * q + coherence.norm(), Real(1)));
    *this = {q * limit, coherence.re * limit, coherence.im * limit, axis};
  }

  template <class Visit>
  HOST_DEVICE void each_number(Visit& visit) {
    visit(q), visit(u), visit(v);
    visit(axis.x), visit(axis.y), visit(axis.z);
  }

 private:
  HOST_DEVICE Real s_power(Response<Real> response) const { return response.s * max(1 + q, Real(0)) / 2; }
  HOST_DEVICE Real p_power(Response<Real> response) const { return response.p * max(1 - q, Real(0)) / 2; }
};

}  // namespace fulgor::optics
