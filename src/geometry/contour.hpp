// The line in a plane that a shape is revolved or extruded from.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fulgor/shape.hpp"
#include "geometry/conic_arc.hpp"
#include "geometry/tessellation.hpp"

namespace fulgor {

/// The stretch of a contour that makes one face, as short chords. All points have z = 0.
struct Span {
  std::string name;
  std::vector<Point> points;
  std::vector<Point> normals;  ///< Of the true curve, to the right of its way.
  std::vector<Point> middles;  ///< For each chord of a curve, the point of the curve halfway along it.
  ConicArc arc;                ///< The true curve. It may run the other way.
};

/// Axes in which a contour's y runs along z.
constexpr Basis<double> kUpright{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};

/// A sweep along the z axis of `axes`, centred on the origin.
struct Extrusion {
  Basis<double> axes;
  double length = 0;
  std::vector<std::string> caps;      ///< The names of the faces that close it at +z and at -z, if it has them.
  std::vector<std::string> openings;  ///< The names of the spans that make no face.
};

/// Points, each with the name of the span that leads to it.
struct NamedProfile {
  std::vector<ProfilePoint> points;
  std::vector<std::string> names;
  bool is_closed = false;              ///< Its last point is its first.
  std::optional<Extrusion> extrusion;  ///< Unset: it is revolved, with x as the radius and y along z.

  void go(const std::string& name, double x, double y) { go(name, {.to{x, y}}); }
  void go(const std::string& name, const ProfilePoint& point) {
    points.push_back(point);
    names.push_back(name);
  }
};

/// A profile that has been cut into chords.
struct Contour {
  std::vector<Span> spans;
  bool is_closed;    ///< It then runs counterclockwise, so its normals point outwards.
  double tolerance;  ///< How far a chord may lie from its curve.
  double most_turn;  ///< How far a curve may turn along a chord, in radians.
  std::optional<Extrusion> extrusion;
};

/// The area that its chords enclose with the origin, which is positive if they run counterclockwise.
double area_within(const Contour& contour);

/// Throws InputError, at `origin`, if the profile crosses itself or `tolerance` is too fine.
Contour contour_of(NamedProfile profile, std::optional<double> tolerance, const Origin& origin,
                   Faces faces = Faces::facets);

}  // namespace fulgor
