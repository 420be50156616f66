#include "optics/scene/simulated_copies.hpp"

#include <cmath>

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/units.hpp"
#include "core/words.hpp"
#include "geometry/build/tree_builder.hpp"
#include "geometry/groups.hpp"

namespace fulgor::optics {
namespace {

/// Equal balls that only touch have at most 12 neighbours.
constexpr std::size_t kMaxOverlapsOfBall = 100;

Basis<double> axes_of_quaternion(const std::array<float, 4>& quaternion, const Origin& origin) {
  const std::array<double, 4> q{quaternion[0], quaternion[1], quaternion[2], quaternion[3]};
  const Point axis{q[0], q[1], q[2]};
  const double size2 = dot(axis, axis) + q[3] * q[3];
  if (size2 == 0 || !std::isfinite(size2))
    throw InputError(origin.place, formatted("an orientation is [{}, {}, {}, {}]", q[0], q[1], q[2], q[3]),
                     "Give a quaternion such as [0, 0, 0, 1]");
  const auto turned = [&](Point v) {
    const Point twice = cross(axis, v) * (2 / size2);
    return v + twice * q[3] + cross(axis, twice);
  };
  return {turned({1, 0, 0}), turned({0, 1, 0}), turned({0, 0, 1})};
}

/// Soft contacts press balls into each other, and light crosses such a neck as if the two were fused.
void warn_of_overlapping_balls(const Object& object, const std::vector<Pose>& copies, Diagnostics& diagnostics) {
  const double radius = object.shape.radius;
  const Point half{radius, radius, radius};
  std::vector<Bounds> boxes;
  boxes.reserve(copies.size());
  for (const Pose& copy : copies) boxes.push_back({copy.origin - half, copy.origin + half});
  const Bvh tree = build_bvh(boxes, 1);
  std::size_t pairs = 0;
  double nearest = 2 * radius;
  for (std::size_t a = 0; a < copies.size(); ++a) {
    std::size_t overlaps = 0;
    tree.each_in(boxes[a], [&](int row) {
      const double distance = length(copies[a].origin - copies[tree.order[row]].origin);
      if (tree.order[row] <= a || distance >= 2 * radius) return;
      overlaps += 1;
      nearest = min(nearest, distance);
    });
    if (overlaps > kMaxOverlapsOfBall)
      throw InputError(object.origin.of("radius"),
                       formatted("radius is {}, so that one copy overlaps {} others", radius, overlaps),
                       "Give the radius of the simulated bodies, in this scene's units");
    pairs += overlaps;
  }
  if (pairs == 0) return;
  diagnostics.warn(object.origin.of("radius"),
                   formatted("{} pairs of copies of {} overlap, by up to {:.3g}, and are fused there.", pairs,
                             object.name, 2 * radius - nearest),
                   formatted("A radius under {:.5g} keeps them apart.", nearest / 2));
}

}  // namespace

std::vector<Pose> simulated_copies(const Object& object, LengthUnit units, Diagnostics& diagnostics) {
  const InstancesFrom& from = *object.instances_from;
  if (object.array || !object.instances.empty())
    throw InputError(object.origin.of("instances_from"),
                     formatted("the object has both instances_from and {}", object.array ? "array" : "instances"),
                     "Keep one");
  if (!from.poses || from.poses->positions.empty() || from.poses->positions.size() != from.poses->orientations.size())
    throw InputError(from.origin.place, "instances_from has no poses, or not an orientation for each position",
                     "Give it at least one pose");
  const Poses& poses = *from.poses;
  if (double(poses.positions.size()) > kMaxCopies)
    throw InputError(from.origin.of("fill"),
                     formatted("{} has {} bodies", in_quotes(from.fill), poses.positions.size()),
                     formatted("An object can have at most {:.0f} copies", kMaxCopies));
  require_positive(from.origin, "unit_mm", poses.unit_mm);
  std::vector<Pose> copies;
  copies.reserve(poses.positions.size());
  for (std::size_t i = 0; i < poses.positions.size(); ++i) {
    const auto [x, y, z] = poses.positions[i];
    const Point position = Point{x, y, z} * (poses.unit_mm / millimetres_in(units));
    require_coordinates(from.origin, "a position", to_vector(position));
    copies.push_back({axes_of_quaternion(poses.orientations[i], from.origin), position});
  }
  if (object.shape.kind == ShapeKind::sphere) warn_of_overlapping_balls(object, copies, diagnostics);
  return copies;
}

}  // namespace fulgor::optics
