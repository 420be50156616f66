#include "geometry/shapes/shape_type.hpp"

namespace fulgor::shapes {

ShapeType revolution() {
  return {.kind = ShapeKind::revolution,
          .word = "revolution",
          .text = "A profile, revolved about z. Its faces are `1`, `2` and so on, along the profile",
          .keys{profile_key("A list of [points](docs/optics/scenes.md#points-of-a-profile) `[r, z]`"), kClosedKey,
                kToleranceKey, kSmoothKey},
          .check =
              [](const Origin& origin, const Shape& shape) {
                for (const ProfilePoint& point : shape.profile)
                  require_between(point.origin.place.empty() ? origin : point.origin, "r", point.to[0], 0,
                                  kLargestSize);
                check_profile(origin, shape);
              },
          .profile = [](const Shape& shape, bool /*is_closed*/) { return numbered_profile(shape); }};
}

}  // namespace fulgor::shapes
