#include "geometry/shapes/shape_type.hpp"

namespace fulgor::shapes {

ShapeType sphere() {
  return {.kind = ShapeKind::sphere,
          .word = "sphere",
          .text = "A sphere. Its face is `surface`",
          .keys{kRadiusKey},
          .body =
              [](const Shape& shape) {
                return Body{{{"surface", {.kind = PatchKind::sphere, .radius = shape.radius}, {kExposed, kInside}}},
                            {Cell{}}};
              },
          .profile =
              [](const Shape& shape, bool /*is_closed*/) {
                NamedProfile profile{.is_closed = true};
                profile.go("", 0, -shape.radius);
                profile.go("surface", {.to{0, shape.radius}, .through{{shape.radius, 0}}});
                profile.go("", 0, -shape.radius);
                return profile;
              }};
}

}  // namespace fulgor::shapes
