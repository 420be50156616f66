#include <cmath>
#include <numbers>

#include "core/format.hpp"
#include "geometry/check_shape.hpp"
#include "geometry/shapes/shape_type.hpp"

namespace fulgor::shapes {
namespace {

void check_prism(const Origin& origin, const Shape& shape) {
  check_size(origin, shape.size, 2);
  const double height = shape.size[1];
  if (shape.prism == PrismType::dove && shape.length <= 2 * height)
    throw InputError(origin.of("length"),
                     formatted("a Dove prism {:g} high has a length of {:g}", height, shape.length),
                     "Give the length of its base, which is over twice the height. In N-BK7 it is 4.23 times it");
  if (shape.prism == PrismType::rhomboid && shape.length == 0)
    throw InputError(origin.place, "the rhomboid prism has no length", "Give the distance by which it moves a beam");
  if (shape.prism != PrismType::dove && shape.prism != PrismType::rhomboid && shape.length != 0)
    throw InputError(origin.of("length"), "only a Dove or a rhomboid prism has a length", "Remove the key");
}

/// Its section in (y, z). Light comes along +z to the middle of the entrance, which is the origin.
NamedProfile prism_profile(const Shape& shape, bool /*is_closed*/) {
  const double side = shape.size.at(1), half = side / 2, length = shape.length;
  const double overhang = side * std::tan(radians(22.5));
  const std::array start{-half, shape.prism == PrismType::dove ? -half : 0};
  NamedProfile profile{.is_closed = true};
  profile.go("", {.to = start});
  switch (shape.prism) {
    case PrismType::right_angle:
      profile.go("entrance", half, 0);
      profile.go("exit", half, side);
      profile.go("hypotenuse", {.to = start});
      break;
    case PrismType::equilateral:
      profile.go("entrance", half, 0);
      profile.go("exit", 0, std::numbers::sqrt3 * half);
      profile.go("base", {.to = start});
      break;
    case PrismType::penta:
      profile.go("entrance", half, 0);
      profile.go("exit", half, side);
      profile.go("mirror_1", -half, side + overhang);
      profile.go("back", -half - overhang, side);
      profile.go("mirror_2", {.to = start});
      break;
    case PrismType::dove:
      profile.go("entrance", half, half);
      profile.go("top", half, length - 3 * half);
      profile.go("exit", -half, length - half);
      profile.go("base", {.to = start});
      break;
    case PrismType::rhomboid:
      profile.go("entrance", length - half, 0);
      profile.go("fold_2", length + half, side);
      profile.go("exit", half, side);
      profile.go("fold_1", {.to = start});
      break;
  }
  profile.extrusion = {.axes{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}, .length = shape.size.at(0), .caps{"x_max", "x_min"}};
  return profile;
}

}  // namespace

ShapeType prism() {
  return {.kind = ShapeKind::prism,
          .word = "prism",
          .text =
              "A [prism](docs/optics/scenes.md#prisms) that light enters along +z. Its faces are `entrance`, `exit`, "
              "`x_min`, `x_max` and those of its type",
          .keys{{Presence::optional, "type", &Shape::prism, {"The kind of prism"}},
                {Presence::required,
                 "size",
                 &Shape::size,
                 {"`[width, height]` of its entrance, seen along z", kSize, {}, "Numbers"}},
                {Presence::rare,
                 "length",
                 &Shape::length,
                 {"The base of a Dove prism, or the offset of a rhomboid", kSize.or_zero()}}},
          .check = check_prism,
          .profile = prism_profile};
}

}  // namespace fulgor::shapes
