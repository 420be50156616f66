// The true surfaces of meshes, as the rows that kernels read.
#pragma once

#include <algorithm>
#include <vector>

#include "geometry/kernel/curved_triangle.hpp"
#include "geometry/pose.hpp"

namespace fulgor {

/// More than the rounding error of a point on a mesh of this radius.
template <class Real>
Real rounding_within(double radius) {
  return Real(4 * kEpsilon<Real> * radius);
}

template <class Real>
struct CurvedRows {
  std::vector<CurvedTriangle<Real>> triangles;
  std::vector<Border<Real>> borders;
  std::vector<TrueSurface<Real>> surfaces;
  std::vector<NurbsRow> nurbs;
  std::vector<Real> knots;
  std::vector<NurbsPatch<Real>> patches;
  std::vector<Weighted<Real>> terms;

  [[nodiscard]] TrueSurfaceKinds kinds() const {
    return {std::ranges::count(surfaces, TrueSurfaceKind::toroid, &TrueSurface<Real>::kind) > 0, !nurbs.empty()};
  }

  [[nodiscard]] CurvedTables<Real> tables() const {
    return {{true, true},
            triangles.data(),
            borders.data(),
            surfaces.data(),
            {nurbs.data(), knots.data(), patches.data(), terms.data()}};
  }

  /// Appends those of a mesh. `rounding` is from `rounding_within`.
  void add(const CurvedRows<double>& mesh, double rounding) {
    const auto moved = [](Range rows, std::size_t by) { return Range{rows.first + int(by), rows.end + int(by)}; };
    const auto uv = [](Uv<double> at) { return Uv<Real>{Real(at.u), Real(at.v)}; };
    for (const CurvedTriangle<double>& each : mesh.triangles)
      triangles.push_back({rounded<Real>(each.normal), Real(each.tilt), moved(each.borders, borders.size()),
                           each.surface + int(surfaces.size()), Real(each.gap + 2 * rounding), uv(each.a), uv(each.b),
                           uv(each.c)});
    for (const Border<double>& each : mesh.borders)
      borders.push_back({rounded<Real>(each.from), each.is_crease, rounded<Real>(each.chord), Real(each.per_length),
                         rounded<Real>(each.bulge), each.corner, rounded<Real>(each.first_normal),
                         rounded<Real>(each.last_normal), Real(each.gap + 2 * rounding)});
    for (const TrueSurface<double>& each : mesh.surfaces) add(each, rounding);
    for (const NurbsRow& each : mesh.nurbs)
      nurbs.push_back({moved(each.knots_u, knots.size()), moved(each.knots_v, knots.size()), each.degree_u,
                       each.degree_v, each.first_patch + int(patches.size())});
    for (const double knot : mesh.knots) knots.push_back(Real(knot));
    for (const NurbsPatch<double>& each : mesh.patches)
      patches.push_back(
          {rounded<Real>(each.origin), each.first_term + int(terms.size()), uv(each.center), uv(each.scale)});
    for (const Weighted<double>& each : mesh.terms) terms.push_back({rounded<Real>(each.point), Real(each.weight)});
  }

 private:
  void add(const TrueSurface<double>& surface, double rounding) {
    TrueSurface<Real>& row = surfaces.emplace_back(rounded<Real>(surface.origin), surface.kind);
    row.rounding = Real(rounding);
    if (surface.kind == TrueSurfaceKind::nurbs) {
      row.nurbs = surface.nurbs + int(nurbs.size());
    } else if (surface.kind == TrueSurfaceKind::toroid) {
      const auto [a, b, c, d, e, f] = surface.toroid.meridian;
      row.toroid = {rounded<Real>(surface.toroid.axis),
                    Real(surface.toroid.radius),
                    {Real(a), Real(b), Real(c), Real(d), Real(e), Real(f)}};
    } else {
      const GeneralQuadric<double>& quadric = surface.quadric;
      row.quadric = {rounded<Real>(quadric.diagonal), rounded<Real>(quadric.off_diagonal),
                     rounded<Real>(quadric.linear), Real(quadric.constant)};
    }
  }
};

}  // namespace fulgor
