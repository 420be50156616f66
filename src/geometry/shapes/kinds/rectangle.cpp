#include "geometry/check_shape.hpp"
#include "geometry/shapes/shape_type.hpp"

namespace fulgor::shapes {

ShapeType rectangle() {
  return {
      .kind = ShapeKind::rectangle,
      .word = "rectangle",
      .text = "A flat rectangle in the xy plane. Its face is `surface`",
      .keys{{Presence::required, "size", &Shape::size, {"`[width, height]`", kSize, {}, "Numbers"}}},
      .has_inside = false,
      .check = [](const Origin& origin, const Shape& shape) { check_size(origin, shape.size, 2); },
      .body =
          [](const Shape& shape) {
            return Body{{{"surface", rectangle_patch({}, shape.size.at(0), shape.size.at(1)), {kExposed, kExposed}}}};
          },
      .profile =
          [](const Shape& shape, bool /*is_closed*/) {
            NamedProfile profile = line_profile("surface", {shape.size.at(0) / 2, 0}, {-shape.size.at(0) / 2, 0});
            profile.extrusion = {.axes = kUpright, .length = shape.size.at(1)};
            return profile;
          }};
}

}  // namespace fulgor::shapes
