#include "geometry/check_shape.hpp"
#include "geometry/shapes/shape_type.hpp"

namespace fulgor::shapes {
namespace {

Body box_body(const Shape& shape) {
  const double x = shape.size.at(0), y = shape.size.at(1), z = shape.size.at(2);
  Body body{.cells{Cell{}}, .is_box = true};
  add_ends(body, "x", {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}, x, rectangle_patch({}, y, z));
  add_ends(body, "y", {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}}, y, rectangle_patch({}, z, x));
  add_ends(body, "z", {}, z, rectangle_patch({}, x, y));
  return body;
}

NamedProfile box_profile(const Shape& shape, bool /*is_closed*/) {
  const double x = shape.size.at(0) / 2, y = shape.size.at(1) / 2;
  NamedProfile profile = line_profile("y_min", {-x, -y}, {x, -y});
  profile.go("x_max", x, y);
  profile.go("y_max", -x, y);
  profile.go("x_min", -x, -y);
  profile.is_closed = true;
  profile.extrusion = {.length = shape.size.at(2), .caps{"z_max", "z_min"}};
  return profile;
}

}  // namespace

ShapeType box() {
  return {.kind = ShapeKind::box,
          .word = "box",
          .text = "A box. Its faces are `x_min`, `x_max`, `y_min`, `y_max`, `z_min` and `z_max`",
          .keys{{Presence::required, "size", &Shape::size, {"`[x, y, z]`", kSize, {}, "Numbers"}}},
          .check = [](const Origin& origin, const Shape& shape) { check_size(origin, shape.size, 3); },
          .body = box_body,
          .profile = box_profile};
}

}  // namespace fulgor::shapes
