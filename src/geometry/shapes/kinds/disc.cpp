#include "geometry/check_shape.hpp"
#include "geometry/shapes/shape_type.hpp"

namespace fulgor::shapes {

ShapeType disc() {
  return {.kind = ShapeKind::disc,
          .word = "disc",
          .text = "A flat disc or ring in the xy plane. Its face is `surface`",
          .keys{kRadiusKey, {Presence::rare, "inner_radius", &Shape::inner_radius, {"The radius of its hole"}}},
          .has_inside = false,
          .check = [](const Origin& origin,
                      const Shape& shape) { check_hole(origin, "inner_radius", shape.inner_radius, shape.radius); },
          .body =
              [](const Shape& shape) {
                return Body{{{"surface", disc_patch({}, shape.radius, shape.inner_radius), {kExposed, kExposed}}}};
              },
          .profile =
              [](const Shape& shape, bool /*is_closed*/) {
                return line_profile("surface", {shape.radius, 0}, {shape.inner_radius, 0});
              }};
}

}  // namespace fulgor::shapes
