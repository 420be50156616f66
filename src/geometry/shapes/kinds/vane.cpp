#include <cmath>

#include "core/format.hpp"
#include "geometry/check_shape.hpp"
#include "geometry/shapes/shape_type.hpp"

namespace fulgor::shapes {
namespace {

void check_vane(const Origin& origin, const Shape& shape) {
  check_hole(origin, "inner_radius", shape.inner_radius, shape.radius);
  check_hole(origin, "tip", shape.tip, shape.thickness);
  if ((shape.thickness - shape.tip) / std::tan(radians(shape.bevel)) > shape.radius - shape.inner_radius)
    throw InputError(origin.of("bevel"), formatted("a bevel of {} degrees is wider than the vane", shape.bevel),
                     "Make it steeper, or the vane thinner");
}

NamedProfile vane_profile(const Shape& shape, bool /*is_closed*/) {
  const double half = shape.thickness / 2;
  const double tip = shape.bevel == 90 ? shape.thickness : shape.tip;
  NamedProfile profile{.is_closed = true};
  profile.go("", shape.inner_radius, -half);
  profile.go("z_min", shape.radius, -half);
  profile.go("rim", shape.radius, half);
  profile.go("z_max", shape.inner_radius + (shape.thickness - tip) / std::tan(radians(shape.bevel)), half);
  profile.go("bevel", shape.inner_radius, tip - half);
  profile.go("edge", shape.inner_radius, -half);
  return profile;
}

}  // namespace

ShapeType vane() {
  return {
      .kind = ShapeKind::vane,
      .word = "vane",
      .text = "A baffle's ring with a bevelled inner edge. Its faces are `z_min`, `z_max`, `rim`, `bevel` and `edge`",
      .keys{kRadiusKey,
            {Presence::required, "inner_radius", &Shape::inner_radius, {"The radius of its hole", kSize}},
            {Presence::required, "thickness", &Shape::thickness, {"The thickness along z", kSize}},
            {Presence::optional,
             "bevel",
             &Shape::bevel,
             {"The angle to its plane at which the inner edge is cut, on the +z side", above_zero(90)}},
            {Presence::rare, "tip", &Shape::tip, {"The thickness that the bevel leaves at the edge"}},
            kToleranceKey,
            kSmoothKey},
      .check = check_vane,
      .profile = vane_profile};
}

}  // namespace fulgor::shapes
