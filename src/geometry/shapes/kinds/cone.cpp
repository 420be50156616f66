#include "geometry/shapes/shape_type.hpp"

namespace fulgor::shapes {
namespace {

NamedProfile cone_profile(const Shape& shape, bool is_closed) {
  NamedProfile profile;
  if (is_closed) profile.go("", 0, -shape.length / 2);
  profile.go("z_min", shape.radius, -shape.length / 2);
  profile.go("side", shape.end_radius, shape.length / 2);
  if (is_closed) profile.go("z_max", 0, shape.length / 2);
  return profile;
}

}  // namespace

ShapeType cone() {
  return {.kind = ShapeKind::cone,
          .word = "cone",
          .text = "A cone along z. Its faces are `side`, and if it is closed `z_min` and `z_max`",
          .keys{{Presence::required, "radius", &Shape::radius, {"The radius at -z", kSize.or_zero()}},
                {Presence::required, "end_radius", &Shape::end_radius, {"The radius at +z", kSize.or_zero()}},
                kLengthKey,
                kClosedKey,
                kToleranceKey,
                kSmoothKey},
          .check =
              [](const Origin& origin, const Shape& shape) {
                if (shape.radius == 0) require_size(origin, "end_radius", shape.end_radius);
              },
          .profile = cone_profile};
}

}  // namespace fulgor::shapes
