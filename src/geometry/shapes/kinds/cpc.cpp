#include <cmath>

#include "geometry/shapes/shape_type.hpp"

namespace fulgor::shapes {
namespace {

/// Each wall is a parabola whose axis is tilted by the acceptance angle, and whose focus is the opposite edge of the
/// exit (Winston, Minano and Benitez, Nonimaging Optics, 2005, chapter 4).
NamedProfile cpc_profile(const Shape& shape, bool is_closed) {
  const double exit = shape.radius;
  const double entrance = exit / std::sin(radians(shape.angle));
  const double half = (entrance + exit) / std::tan(radians(shape.angle)) / 2;
  const double knee = half - (entrance - exit) / std::tan(radians(45 - shape.angle / 2));
  const bool is_trough = shape.width > 0;
  NamedProfile profile;
  if (is_closed || is_trough) profile.go("", is_trough ? -entrance : 0, -half);
  profile.go("entrance", entrance, -half);
  profile.go(is_trough ? "x_max" : "side", {.to{exit, half}, .control{{entrance, knee}}});
  if (is_closed || is_trough) profile.go("exit", is_trough ? -exit : 0, half);
  if (!is_trough) return profile;
  profile.go("x_min", {.to{-entrance, -half}, .control{{-entrance, knee}}});
  profile.extrusion = {.axes = kUpright, .length = shape.width, .caps{"y_min", "y_max"}};
  if (!is_closed) profile.extrusion->openings = {"entrance", "exit"};
  return profile;
}

}  // namespace

ShapeType cpc() {
  return {.kind = ShapeKind::cpc,
          .word = "cpc",
          .text =
              "A compound parabolic concentrator with its entrance at -z. Its faces are `side`, or for a trough "
              "`x_min`, `x_max`, `y_min` and `y_max`; and if it is closed `entrance` and `exit`",
          .keys{{Presence::required, "radius", &Shape::radius, {"The radius of its exit", kSize}},
                {Presence::required, "angle", &Shape::angle, {"The acceptance half angle", between(0.1, 89)}},
                {Presence::rare,
                 "width",
                 &Shape::width,
                 {"Makes it a trough of this width along y, with end walls", kSize.or_zero()}},
                kClosedKey,
                kToleranceKey,
                kSmoothKey},
          .profile = cpc_profile};
}

}  // namespace fulgor::shapes
