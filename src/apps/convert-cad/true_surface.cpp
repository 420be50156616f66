#include "apps/convert-cad/true_surface.hpp"

#include <BRep_Tool.hxx>
#include <GeomConvert.hxx>
#include <Geom_RectangularTrimmedSurface.hxx>
#include <algorithm>
#include <cmath>
#include <gp_Cone.hxx>
#include <gp_Cylinder.hxx>
#include <gp_Pln.hxx>
#include <gp_Sphere.hxx>
#include <gp_Torus.hxx>

namespace fulgor::convert {
namespace {

Point point_of(const gp_XYZ& v) { return {v.X(), v.Y(), v.Z()}; }

SweptConic revolved(const gp_Ax3& frame, double radius, Conic<double> conic) {
  return {{basis_about(point_of(frame.Direction().XYZ())), point_of(frame.Location().XYZ())}, true, radius, conic};
}

/// A meridian may reach across the axis, as the lemon of a torus does. The face then lies on its mirror image.
std::optional<SweptConic> as_swept_conic(const BRepAdaptor_Surface& surface) {
  const double v = (surface.FirstVParameter() + surface.LastVParameter()) / 2;
  switch (surface.GetType()) {
    case GeomAbs_Plane:
      return revolved(surface.Plane().Position(), 0, {.e = 0.5});
    case GeomAbs_Cylinder:
      return revolved(surface.Cylinder().Position(), surface.Cylinder().Radius(), {.d = 0.5});
    case GeomAbs_Sphere:
      return revolved(surface.Sphere().Position(), 0, {.a = 1, .c = 1, .f = -square(surface.Sphere().Radius())});
    case GeomAbs_Cone: {
      const gp_Cone cone = surface.Cone();
      const double sine = std::sin(cone.SemiAngle()), side = cone.RefRadius() + v * sine < 0 ? -1 : 1;
      return revolved(cone.Position(), side * cone.RefRadius(), {.d = std::cos(cone.SemiAngle()), .e = -side * sine});
    }
    case GeomAbs_Torus: {
      const gp_Torus torus = surface.Torus();
      const double side = torus.MajorRadius() + torus.MinorRadius() * std::cos(v) < 0 ? -1 : 1;
      return revolved(torus.Position(), side * torus.MajorRadius(),
                      {.a = 1, .c = 1, .f = -square(torus.MinorRadius())});
    }
    default:
      return std::nullopt;
  }
}

/// The knots of one parameter, and the rows of control points that go with them.
struct KnotVector {
  std::vector<double> knots;
  std::vector<int> rows;  ///< From 1.
};

/// Those that span a parameter from `first` to `last`. A periodic surface is unrolled as far as that takes.
KnotVector knots_between(const NCollection_Array1<double>& all, int degree, int rows, bool is_periodic, double first,
                         double last) {
  const auto periods = [&](int i) { return is_periodic ? int(std::floor(double(i) / rows)) : 0; };
  const double period = is_periodic ? all(all.Lower() + rows) - all.First() : 0;
  const auto knot = [&](int i) { return all(all.Lower() + i - periods(i) * rows) + periods(i) * period; };
  int low = is_periodic ? rows * int(std::floor((first - all.First()) / period)) : degree;
  while (knot(low + 1) <= first && (is_periodic || low + 1 < rows)) ++low;
  int high = low + 1;
  while (knot(high) < last && (is_periodic || high < rows)) ++high;
  KnotVector kept;
  for (int i = low - degree; i <= high + degree; ++i) kept.knots.push_back(knot(i));
  for (int i = low - degree; i < high; ++i) kept.rows.push_back(1 + i - periods(i) * rows);
  return kept;
}

/// The part of `given` between two corners.
NurbsSurface nurbs_of(const Geom_BSplineSurface& given, const gp_XY& least, const gp_XY& most) {
  const KnotVector u =
      knots_between(given.UKnotSequence(), given.UDegree(), given.NbUPoles(), given.IsUPeriodic(), least.X(), most.X());
  const KnotVector v =
      knots_between(given.VKnotSequence(), given.VDegree(), given.NbVPoles(), given.IsVPeriodic(), least.Y(), most.Y());
  NurbsSurface nurbs{{given.UDegree(), given.VDegree()}, {u.knots, v.knots}};
  for (const int i : u.rows)
    for (const int j : v.rows)
      nurbs.control_points.push_back(
          {given.Pole(i, j).X(), given.Pole(i, j).Y(), given.Pole(i, j).Z(), given.Weight(i, j)});
  if (!nurbs.is_valid()) throw Standard_Failure("its knots or weights are not those of a NURBS");
  return nurbs;
}

}  // namespace

SurfaceOfFace::SurfaceOfFace(const TopoDS_Face& face) : own_(face) {
  if (const auto swept = as_swept_conic(own_)) {
    surface_ = *swept;
  } else if (own_.GetType() == GeomAbs_BSplineSurface) {
    surface_ = nurbs_of(*own_.BSpline(), {own_.FirstUParameter(), own_.FirstVParameter()},
                        {own_.LastUParameter(), own_.LastVParameter()});
  } else {
    convert_to_nurbs(face);
  }
}

void SurfaceOfFace::convert_to_nurbs(const TopoDS_Face& face) {
  const occ::handle<Geom_Surface> whole = BRep_Tool::Surface(face);
  double u0 = 0, u1 = 0, v0 = 0, v1 = 0;
  whole->Bounds(u0, u1, v0, v1);
  // The bounds of a face may reach a little past those of its surface, or past one period.
  const auto within = [](bool is_periodic, double first, double last, double& low, double& high) {
    const double period = high - low;
    low = is_periodic ? first : std::max(first, low);
    high = std::min(last, is_periodic ? first + period : high);
  };
  within(whole->IsUPeriodic(), own_.FirstUParameter(), own_.LastUParameter(), u0, u1);
  within(whole->IsVPeriodic(), own_.FirstVParameter(), own_.LastVParameter(), v0, v1);
  least_ = {u0, v0};
  most_ = {u1, v1};
  nurbs_ = GeomConvert::SurfaceToBSplineSurface(new Geom_RectangularTrimmedSurface(whole, u0, u1, v0, v1));
  nurbs_->Bounds(u0, u1, v0, v1);
  surface_ = nurbs_of(*nurbs_, {u0, v0}, {u1, v1});
}

/// A conic has other parameters as a NURBS, so the point is sought by damped Gauss-Newton steps.
std::array<double, 2> SurfaceOfFace::parameters_at(const gp_XY& uv) const {
  if (nurbs_.IsNull()) return {uv.X(), uv.Y()};
  double u0 = 0, u1 = 0, v0 = 0, v1 = 0;
  nurbs_->Bounds(u0, u1, v0, v1);
  const gp_Pnt target = own_.Value(uv.X(), uv.Y());
  double s = (uv.X() - least_.X()) / (most_.X() - least_.X()), t = (uv.Y() - least_.Y()) / (most_.Y() - least_.Y());
  for (int step = 0; step < 30; ++step) {
    s = std::clamp(s, 0.0, 1.0), t = std::clamp(t, 0.0, 1.0);
    const auto at = nurbs_->EvalD1(std::lerp(u0, u1, s), std::lerp(v0, v1, t));
    const gp_Vec gap(at.Point, target), by_s = at.D1U * (u1 - u0), by_t = at.D1V * (v1 - v0);
    const double damping = 1e-10 * (by_s.SquareMagnitude() + by_t.SquareMagnitude());
    const double ss = by_s.SquareMagnitude() + damping, tt = by_t.SquareMagnitude() + damping, st = by_s.Dot(by_t);
    const double ds = (tt * gap.Dot(by_s) - st * gap.Dot(by_t)) / (ss * tt - st * st);
    const double dt = (ss * gap.Dot(by_t) - st * gap.Dot(by_s)) / (ss * tt - st * st);
    if (!(std::hypot(ds, dt) > 1e-9)) break;
    s += std::clamp(ds, -0.1, 0.1), t += std::clamp(dt, -0.1, 0.1);
  }
  return {std::lerp(u0, u1, s), std::lerp(v0, v1, t)};
}

}  // namespace fulgor::convert
