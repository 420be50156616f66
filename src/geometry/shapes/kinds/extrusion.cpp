#include "geometry/shapes/shape_type.hpp"

namespace fulgor::shapes {

ShapeType extrusion() {
  return {
      .kind = ShapeKind::extrusion,
      .word = "extrusion",
      .text = "A profile, extruded along z. Its faces are `1`, `2` and so on, and if it is closed `z_min` and `z_max`",
      .keys{kLengthKey, profile_key("A list of [points](docs/optics/scenes.md#points-of-a-profile) `[x, y]`"),
            kClosedKey, kToleranceKey, kSmoothKey},
      .check = check_profile,
      .profile = [](const Shape& shape, bool is_closed) {
        NamedProfile profile = numbered_profile(shape);
        profile.extrusion = {.length = shape.length};
        if (is_closed) profile.extrusion->caps = {"z_max", "z_min"};
        return profile;
      }};
}

}  // namespace fulgor::shapes
