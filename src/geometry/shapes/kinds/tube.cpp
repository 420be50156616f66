#include "geometry/shapes/shape_type.hpp"

namespace fulgor::shapes {

ShapeType tube() {
  return {.kind = ShapeKind::tube,
          .word = "tube",
          .text = "A cylinder along z with open ends. Its face is `side`",
          .keys{kRadiusKey, kLengthKey},
          .has_inside = false,
          .body =
              [](const Shape& shape) {
                return Body{{{"side", round_side(shape), {kExposed, Side{kOutside, Sight::this_face}}}}};
              },
          .profile =
              [](const Shape& shape, bool /*is_closed*/) {
                return line_profile("side", {shape.radius, -shape.length / 2}, {shape.radius, shape.length / 2});
              }};
}

}  // namespace fulgor::shapes
