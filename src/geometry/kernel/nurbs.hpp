// Non-uniform rational B-spline (NURBS) surfaces: Piegl and Tiller (1997), The NURBS Book.
#pragma once

#include "core/kernel/lookup.hpp"
#include "geometry/kernel/level.hpp"

namespace fulgor {

/// Homogeneous coordinates: a point times its weight, and that weight.
template <class Real>
struct alignas(16) Weighted {
  Vec3<Real> point;
  Real weight = 0;

  HOST_DEVICE Weighted operator+(Weighted b) const { return {point + b.point, weight + b.weight}; }
  HOST_DEVICE Weighted operator*(Real s) const { return {point * s, weight * s}; }
};

/// The part of a surface between neighbouring knots. It is stored as a power series about one of its points, since
/// differences of rounded control points would spoil its normals.
template <class Real>
struct alignas(16) NurbsPatch {
  Vec3<Real> origin;  ///< The point at `center`.
  int first_term;     ///< The coefficient of s^i t^j follows this one by i * (degree in v + 1) + j.
  Uv<Real> center;
  Uv<Real> scale;  ///< (s, t) = scale * ((u, v) - center), which is within 1 on the patch.
};

/// Both parameters run from 0 to 1.
struct NurbsRow {
  Range knots_u, knots_v;  ///< Each knot is listed once.
  int degree_u, degree_v;
  int first_patch;  ///< The patches of one span in u are together.
};

template <class Real>
struct NurbsTables {
  const NurbsRow* rows;
  const Real* knots;
  const NurbsPatch<Real>* patches;
  const Weighted<Real>* terms;
};

/// A function of two parameters, and its first and second derivatives.
template <class Value>
struct Derivatives {
  Value f, u, v, uu, uv, vv;
};

/// The point of a patch at (s, t), from the patch's origin.
template <class Real>
HOST_DEVICE Derivatives<Vec3<Real>> point_of_patch(const Weighted<Real>* terms, int degree_u, int degree_v, Real s,
                                                   Real t) {
  Derivatives<Weighted<Real>> h{};  // By Horner's rule, which gives half of uu and of vv.
  NO_UNROLL
  for (int i = degree_u; i >= 0; --i) {
    Weighted<Real> f, v, vv;
    NO_UNROLL
    for (int j = degree_v; j >= 0; --j) {
      vv = vv * t + v;
      v = v * t + f;
      f = f * t + terms[i * (degree_v + 1) + j];
    }
    h = {h.f * s + f, h.u * s + h.f, h.v * s + v, h.uu * s + h.u, h.uv * s + h.v, h.vv * s + vv};
  }
  // The quotient rule: The NURBS Book, section 4.5.
  const Real per = 1 / h.f.weight;
  const Vec3<Real> f = h.f.point * per;
  const Vec3<Real> u = (h.u.point - f * h.u.weight) * per, v = (h.v.point - f * h.v.weight) * per;
  return {f,
          u,
          v,
          (h.uu.point - u * h.u.weight - f * h.uu.weight) * (2 * per),
          (h.uv.point - u * h.v.weight - v * h.u.weight - f * h.uv.weight) * per,
          (h.vv.point - v * h.v.weight - f * h.vv.weight) * (2 * per)};
}

/// The height of a line's origin above a NURBS surface, from one Gauss-Newton step that starts at `guess`. Side 0 is
/// the one that `outward` points to.
template <class Real>
HOST_DEVICE_CALLED Level<Real> nurbs_level(NurbsTables<Real> tables, int row, Uv<Real> guess, Vec3<Real> outward,
                                           Line<Real> line) {
  const NurbsRow& nurbs = tables.rows[row];
  const int i = locate(tables.knots + nurbs.knots_u.first, nurbs.knots_u.size(), guess.u).low;
  const int j = locate(tables.knots + nurbs.knots_v.first, nurbs.knots_v.size(), guess.v).low;
  const NurbsPatch<Real>& patch = tables.patches[nurbs.first_patch + i * (nurbs.knots_v.size() - 1) + j];
  // A patch may be followed a little past its edge. One that has a pole is centred on it, and has no normal just there.
  const auto usable = [](Real x) { return fabs(x) < kEpsilon<Real> ? kEpsilon<Real> : min(max(x, Real(-2)), Real(2)); };
  const Real s = usable((guess.u - patch.center.u) * patch.scale.u);
  const Real t = usable((guess.v - patch.center.v) * patch.scale.v);
  const auto at = point_of_patch(tables.terms + patch.first_term, nurbs.degree_u, nurbs.degree_v, s, t);

  const Vec3<Real> area = cross(at.u, at.v);
  const Real per_area = inverse_sqrt(dot(area, area));
  Vec3<Real> normal = area * per_area;
  const Vec3<Real> gradient_s = cross(at.v, normal) * per_area, gradient_t = cross(normal, at.u) * per_area;
  const Vec3<Real> offset = line.origin - patch.origin - at.f;
  const Real ds = dot(offset, gradient_s), dt = dot(offset, gradient_t);
  const Real rate_s = dot(line.direction, gradient_s), rate_t = dot(line.direction, gradient_t);

  const Real length_s = length(at.u), length_t = length(at.v);
  const Real smooth_range = kRootEpsilon<Real> * min(length_s, length_t);
  const Real rounding =
      4 * kEpsilon<Real> * (length(line.origin) + length_s * patch.scale.u + length_t * patch.scale.v);
  const Real aside = length(across(offset, normal));
  if (aside < 16 * smooth_range)
    normal = normalized(cross(at.u + at.uu * ds + at.uv * dt, at.v + at.uv * ds + at.vv * dt));
  if (dot(normal, outward) < 0) normal = -normal;
  const Real second_form =
      dot(normal, at.uu * (rate_s * rate_s) + at.uv * (2 * rate_s * rate_t) + at.vv * square(rate_t));
  return {dot(offset, normal),
          normal,
          -second_form,
          max(smooth_range, rounding) - aside,
          {patch.center.u + (s + ds) / patch.scale.u, patch.center.v + (t + dt) / patch.scale.v},
          {rate_s / patch.scale.u, rate_t / patch.scale.v}};
}

}  // namespace fulgor
