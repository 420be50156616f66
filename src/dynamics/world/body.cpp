#include "core/units.hpp"
#include "dynamics/world/vectors.hpp"

namespace fulgor::dynamics {

Quaternion orientation_of(const Vector& rotation) {
  const auto about = [](Point axis, double degrees) {
    return Rotation<double>{axis * std::sin(radians(degrees) / 2), std::cos(radians(degrees) / 2)};
  };
  return to_quaternion(about({0, 0, 1}, rotation[2]) * about({0, 1, 0}, rotation[1]) * about({1, 0, 0}, rotation[0]));
}

Part sphere(double radius) { return {.kind = PartKind::sphere, .radius = radius}; }
Part box(const Vector& size) { return {.kind = PartKind::box, .size{size.begin(), size.end()}}; }
Part capsule(double radius, double length) { return {.kind = PartKind::capsule, .radius = radius, .length = length}; }
Part cylinder(double radius, double length) { return {.kind = PartKind::cylinder, .radius = radius, .length = length}; }
Part hull(std::vector<Vector> points) { return {.kind = PartKind::hull, .points = std::move(points)}; }

}  // namespace fulgor::dynamics
