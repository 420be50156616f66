#include "geometry/shapes/shape_type.hpp"

namespace fulgor::shapes {

ShapeType cylinder() {
  return {.kind = ShapeKind::cylinder,
          .word = "cylinder",
          .text = "A closed cylinder along z. Its faces are `side`, `z_min` and `z_max`",
          .keys{kRadiusKey, kLengthKey},
          .body =
              [](const Shape& shape) {
                Body body{{{"side", round_side(shape), {kExposed, kInside}}}, {Cell{}}};
                add_ends(body, "z", {}, shape.length, disc_patch({}, shape.radius));
                return body;
              },
          .profile =
              [](const Shape& shape, bool /*is_closed*/) {
                const double half = shape.length / 2;
                NamedProfile profile = line_profile("z_min", {0, -half}, {shape.radius, -half});
                profile.go("side", shape.radius, half);
                profile.go("z_max", 0, half);
                profile.go("", 0, -half);
                profile.is_closed = true;
                return profile;
              }};
}

}  // namespace fulgor::shapes
