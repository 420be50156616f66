#include "geometry/shapes/shape_type.hpp"

namespace fulgor::shapes {

ShapeType cylinder() {
  return {.kind = ShapeKind::cylinder,
          .word = "cylinder",
          .text = "A closed cylinder along z. Its faces are `side`, `z_min` and `z_max`",
          .keys{kRadiusKey, kLengthKey},
          .body = [](const Shape& shape) {
            Body body{{{"side", round_side(shape), {kExposed, kInside}}}, {Cell{}}};
            add_ends(body, "z", {}, shape.length, disc_patch({}, shape.radius));
            return body;
          }};
}

}  // namespace fulgor::shapes
