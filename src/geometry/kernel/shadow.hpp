// Triangles and tetrahedra as they look along a line.
//
// A vertex is rounded once, into coordinates across the line, and every test on those is exact. A line that touches
// an edge counts as moved aside by (e, e^2). So each line is in general position for a mesh that is off by a rounding,
// and it crosses that mesh with no gap and no overlap, whether it runs along faces or through edges and vertices.
// That is symbolic perturbation: Edelsbrunner and Muecke (1990), "Simulation of simplicity".
#pragma once

#include "core/kernel/vector.hpp"

namespace fulgor {

/// Takes a point to x and y across a line, and z along it. The arithmetic is spelt out so that it is the same at
/// every use.
template <class Real>
class Projection {
 public:
  Projection() = default;
  HOST_DEVICE explicit Projection(Line<Real> line)
      : axes_(basis_about(line.direction)), start_(-axes_.to_local(line.origin)) {}

  HOST_DEVICE Vec3<Real> operator()(Vec3<Real> p) const {
    return {along(axes_.x, p, start_.x), along(axes_.y, p, start_.y), along(axes_.z, p, start_.z)};
  }

 private:
  HOST_DEVICE static Real along(Vec3<Real> axis, Vec3<Real> p, Real start) {
    return fma(axis.x, p.x, fma(axis.y, p.y, fma(axis.z, p.z, start)));
  }

  Basis<Real> axes_;
  Vec3<Real> start_;
};

/// The orientation test of the line against an edge between two projected points. For Kahan's determinant see
/// Jeannerod, Louvet and Muller (2013), Math. Comp. 82, 2245.
template <class Real>
struct EdgeSide {
  Real area;     ///< a.x b.y - a.y b.x, by Kahan's method, which gets its sign exactly.
  bool is_left;  ///< Whether the line passes to the left of the edge from a to b.

  HOST_DEVICE EdgeSide(Vec3<Real> a, Vec3<Real> b) {
    const Real rounded = a.y * b.x;
    area = fma(a.x, b.y, -rounded) + fma(-a.y, b.x, rounded);
    is_left = area != 0 ? area > 0 : a.y != b.y ? a.y > b.y : b.x > a.x;
  }
};

/// Where the line passes through a triangle or a tetrahedron's face, in barycentric coordinates.
template <class Real, int kCorners>
struct Piercing {
  Real depth;
  Real weights[kCorners];
};

/// A projected triangle a, b, c, given by the orientation tests of its three edges.
template <class Real>
struct FaceShadow {
  EdgeSide<Real> ab, bc, ac;

  HOST_DEVICE bool is_pierced() const { return ab.is_left == bc.is_left && ab.is_left != ac.is_left; }
  /// Whether its corners run counterclockwise when seen looking back along the line.
  HOST_DEVICE bool is_met_from_behind() const { return ab.is_left; }

  HOST_DEVICE Piercing<Real, 3> piercing(Real a_depth, Real b_depth, Real c_depth) const {
    const Real area = (bc.area - ac.area) + ab.area;
    const Real per_area = area != 0 ? 1 / area : 0;
    const Real b = -ac.area * per_area;
    const Real c = ab.area * per_area;
    return {fma(b, b_depth - a_depth, fma(c, c_depth - a_depth, a_depth)), {greater(Real(0), 1 - b - c), b, c}};
  }
};

/// Whether the line passes through the tetrahedron of four projected corners, and if so where it enters and leaves. Two
/// tetrahedra that list a shared face's corners in the same order find the same depth for it.
template <class Real>
HOST_DEVICE bool pierce_tetrahedron(const Vec3<Real> (&p)[4], Piercing<Real, 4>& entry, Piercing<Real, 4>& exit) {
  const EdgeSide<Real> ab(p[0], p[1]);
  const EdgeSide<Real> ac(p[0], p[2]);
  const EdgeSide<Real> ad(p[0], p[3]);
  const EdgeSide<Real> bc(p[1], p[2]);
  const EdgeSide<Real> bd(p[1], p[3]);
  const EdgeSide<Real> cd(p[2], p[3]);
  const FaceShadow<Real> abc{ab, bc, ac};
  const FaceShadow<Real> abd{ab, bd, ad};
  const FaceShadow<Real> acd{ac, cd, ad};
  const FaceShadow<Real> bcd{bc, cd, bd};
  // It pierces two faces or none. The first and the last of them are picked without a branch.
  const int first = abc.is_pierced() ? 3 : abd.is_pierced() ? 2 : 1;  // The corner that the face lacks.
  const int last = bcd.is_pierced() ? 0 : acd.is_pierced() ? 1 : 2;
  if (first == 1 && !acd.is_pierced()) return false;
  const FaceShadow<Real> one = first == 3 ? abc : first == 2 ? abd : acd;
  const FaceShadow<Real> other = last == 0 ? bcd : last == 1 ? acd : abd;
  const auto [s_depth, s] = one.piercing(p[0].z, first == 1 ? p[2].z : p[1].z, first == 3 ? p[2].z : p[3].z);
  const auto [t_depth, t] = other.piercing(last == 0 ? p[1].z : p[0].z, last == 2 ? p[1].z : p[2].z, p[3].z);
  const Piercing<Real, 4> u{s_depth,
                            {s[0], first == 1 ? 0 : s[1],
                             first == 3   ? s[2]
                             : first == 1 ? s[1]
                                          : 0,
                             first == 3 ? 0 : s[2]}};
  const Piercing<Real, 4> v{t_depth,
                            {last == 0 ? 0 : t[0],
                             last == 0   ? t[0]
                             : last == 2 ? t[1]
                                         : 0,
                             last == 2 ? 0 : t[1], t[2]}};
  entry = s_depth < t_depth ? u : v;
  exit = s_depth < t_depth ? v : u;
  return true;
}

}  // namespace fulgor
