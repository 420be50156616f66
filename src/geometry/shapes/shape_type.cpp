#include "geometry/shapes/shape_type.hpp"

#include <algorithm>

namespace fulgor {

const std::vector<ShapeType>& shape_types() {
  static const std::vector<ShapeType> types = [] {
    std::vector<ShapeType> all = shapes::all();
    std::ranges::sort(all, {}, &ShapeType::kind);
    return all;
  }();
  return types;
}

void check_shape(const Origin& origin, const Shape& shape) {
  if (const auto check = type_of(shape).check) check(origin, shape);
}

NamedProfile profile_of(const Shape& shape, bool is_closed) {
  NamedProfile profile = type_of(shape).profile(shape, is_closed);
  if (is_closed) {
    const auto [x, y] = profile.points[0].to;
    profile.go(std::to_string(profile.points.size()), x, y);
    profile.is_closed = true;
  }
  return profile;
}

Contour contour_of(const Shape& shape, bool is_closed, const Origin& origin, Faces faces) {
  return contour_of(profile_of(shape, is_closed), shape.tolerance, origin, faces);
}

NamedProfile line_profile(const std::string& name, std::array<double, 2> from, std::array<double, 2> to) {
  NamedProfile profile;
  profile.go("", {.to = from});
  profile.go(name, {.to = to});
  return profile;
}

void add_ends(Body& body, const std::string& axis, const Basis<double>& axes, double length, Patch end) {
  end.pose = {axes, axes.z * (-length / 2)};
  body.faces.push_back({axis + "_min", end, {kExposed, kInside}});
  end.pose = {axes, axes.z * (length / 2)};
  body.faces.push_back({axis + "_max", end, {kInside, kExposed}});
}

Patch round_side(const Shape& shape) {
  return cone_patch(moved_by({0, 0, -shape.length / 2}), shape.radius, shape.radius, shape.length);
}

ShapeKey profile_key(std::string_view text) {
  return {Presence::required,
          "profile",
          &Shape::profile,
          {text, ValidRange{}.with_entries(2, 10'000), {}, "Sequence[Numbers | ProfilePoint]"}};
}

void check_profile(const Origin& origin, const Shape& shape) {
  for (const ProfilePoint& point : shape.profile)
    if (int(point.through.has_value()) + int(point.control.has_value()) > (&point == shape.profile.data() ? 0 : 1))
      throw InputError((point.origin.place.empty() ? origin : point.origin).place,
                       "a point of the profile has too many of through and control",
                       "Give the first point neither, and each later point one at most");
}

NamedProfile numbered_profile(const Shape& shape) {
  NamedProfile profile;
  for (const ProfilePoint& point : shape.profile) profile.go(std::to_string(profile.points.size()), point);
  return profile;
}

}  // namespace fulgor
