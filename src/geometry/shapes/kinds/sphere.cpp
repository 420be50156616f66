#include "geometry/shapes/shape_type.hpp"

namespace fulgor::shapes {

ShapeType sphere() {
  return {.kind = ShapeKind::sphere,
          .word = "sphere",
          .text = "A sphere. Its face is `surface`",
          .keys{kRadiusKey},
          .body = [](const Shape& shape) {
            return Body{{{"surface", {.kind = PatchKind::sphere, .radius = shape.radius}, {kExposed, kInside}}},
                        {Cell{}}};
          }};
}

}  // namespace fulgor::shapes
