#include "dynamics/scene/world.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/format.hpp"
#include "core/kernel/random.hpp"
#include "core/require.hpp"
#include "core/words.hpp"
#include "device/device.hpp"
#include "dynamics/scene/joints.hpp"

namespace fulgor::dynamics {
namespace {

/// The host holds no more of a fill at once.
constexpr std::uint64_t kCopiesOfBatch = 1 << 18;

/// A fill that is denser is a slip, and its pairs would take minutes to run the device out of memory.
constexpr double kMaxOverlapsOfCopy = 1000;

/// Less than any body takes on the device, before its contacts.
constexpr std::uint64_t kMinBytesOfBody = 300;

double least_extent_of(const std::vector<Vector>& points) {
  if (points.empty()) return 0;
  Vector extents{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto [least, most] = std::ranges::minmax(points, {}, [&](const Vector& point) { return point.at(axis); });
    extents.at(axis) = most.at(axis) - least.at(axis);
  }
  return std::ranges::min(extents);
}

/// The shortest side of the box around a solid.
double thickness_of(const Part& part) {
  if (part.kind == PartKind::box) return std::ranges::min(part.size);
  if (part.kind == PartKind::cylinder) return std::min(2 * part.radius, part.length);
  if (part.kind == PartKind::sphere || part.kind == PartKind::capsule) return 2 * part.radius;
  return part.scale * std::max(least_extent_of(part.points), part.mesh ? least_extent_of(part.mesh->vertices) : 0);
}

void check_lattice(const Fill& fill) {
  for (std::size_t axis = 0; axis < 3; ++axis)
    if (fill.count.at(axis) > 1) require_positive(fill.origin, "spacing", fill.spacing.at(axis), kLargestSize);
  if (fill.random_rotation && fill.state.orientation != kUnturned)
    throw InputError(fill.origin.of("random_rotation"), "the fill has both random_rotation and a rotation", "Keep one");
}

void check_overlap(const Fill& fill, double metres, Diagnostics& diagnostics) {
  double thickness = 0;
  for (const Part& part : fill.parts) thickness = std::max(thickness, thickness_of(in_metres(part, metres)) / metres);
  double crowd = 1;  // The copies that are within reach of one in the middle, with that one.
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto count = double(fill.count.at(axis));
    const double on_lattice = count > 1 ? 1 + 2 * std::floor(0.99 * thickness / fill.spacing.at(axis)) : 1;
    crowd *= std::min(on_lattice, count * thickness / std::max(thickness, fill.jitter.at(axis)));
  }
  if (!(crowd > 1)) return;
  const auto [x, y, z] = fill.spacing;
  const std::string problem = formatted("spacing is [{}, {}, {}], and the bodies are {:g} thick", x, y, z, thickness);
  if (crowd - 1 > kMaxOverlapsOfCopy)
    throw InputError(fill.origin.of("spacing"),
                     formatted("{}, so that one would overlap over {} others", problem, kMaxOverlapsOfCopy),
                     "Give the distance from centre to centre, in the scene's units");
  diagnostics.warn(fill.origin.of("spacing"), "The " + problem + ", so they overlap at the start unless they nest.",
                   "Give a wider spacing.");
}

/// Every orientation is as likely as any other: two points on circles whose squared radii sum to 1.
Quaternion random_orientation(u64 key) {
  const auto share = uniform<double>(key, 3);
  const double first = 2 * std::numbers::pi * uniform<double>(key, 4);
  const double second = 2 * std::numbers::pi * uniform<double>(key, 5);
  const double a = std::sqrt(1 - share), b = std::sqrt(share);
  return {a * std::sin(first), a * std::cos(first), b * std::sin(second), b * std::cos(second)};
}

Body copy_of(Body body, const Fill& fill, std::uint64_t number, double metres) {
  const u64 key = branch_key(mix(u64(fill.seed)), number);
  for (u32 axis = 0; axis < 3; ++axis) {
    const auto count = std::uint64_t(fill.count.at(axis));
    const double offset = (double(number % count) - double(count - 1) / 2) * fill.spacing.at(axis);
    body.state.position.at(axis) += metres * (offset + (2 * uniform<double>(key, axis) - 1) * fill.jitter.at(axis));
    number /= count;
  }
  if (fill.random_rotation) body.state.orientation = random_orientation(key);
  return body;
}

void add_fill(const Fill& fill, const Model& model, World& world, Diagnostics& diagnostics) {
  Body body;
  checked_in_metres(model.units, [&] { body = body_of(fill, model, world); });
  if (body.motion == Motion::dynamic && (body.layers & body.collides_with) != 0)
    check_overlap(fill, model.metres, diagnostics);
  const auto copies = std::uint64_t(fill.count[0] * fill.count[1] * fill.count[2]);
  std::vector<Body> batch;
  for (std::uint64_t number = 0; number < copies; ++number) {
    batch.push_back(copy_of(body, fill, number, model.metres));
    if (batch.size() < kCopiesOfBatch && number + 1 < copies) continue;
    checked_in_metres(model.units, [&] { world.add(batch, fill.origin); });
    batch.clear();
  }
}

}  // namespace

Part in_metres(Part part, double metres) {
  require_positive(part.origin, "scale", part.scale);
  for (double& side : part.size) side *= metres;
  for (double* length : {&part.radius, &part.inner_radius, &part.length}) *length *= metres;
  part.position = times(part.position, metres);
  const double unit = part.mesh && part.mesh->unit_mm > 0 ? part.mesh->unit_mm / 1e3 : metres;
  for (Vector& point : part.points) point = times(point, metres / unit);
  part.scale *= unit;
  return part;
}

Body body_of(const SceneBody& entry, const Model& model, World& world) {
  model.layers.check_known(entry);
  std::vector<Part> parts;
  parts.reserve(entry.parts.size());
  for (const Part& part : entry.parts) parts.push_back(in_metres(part, model.metres));
  const BodyState& state = entry.state;
  Body body{
      .shape = world.add_compound(parts),
      .motion = entry.motion,
      .state{times(state.position, model.metres), state.orientation, times(state.velocity, model.metres), state.spin},
      .mass = entry.mass,
      .density = entry.density.value_or(Body{}.density),
      .friction = entry.friction,
      .restitution = entry.restitution,
      .damping = entry.damping,
      .spin_damping = entry.spin_damping,
      .layers = model.layers.bits_of(entry),
      .collides_with = model.layers.bits_met_by(entry)};
  if (entry.inertia) body.inertia = {times(entry.centre_of_mass.value_or(Vector{}), model.metres), *entry.inertia};
  return body;
}

World make_world(const Scene& scene, const Model& model, const std::shared_ptr<Device>& device,
                 Diagnostics& diagnostics) {
  std::ranges::for_each(scene.fills, check_lattice);
  if (const std::uint64_t bytes = model.counts.all() * kMinBytesOfBody; bytes > device->available_bytes())
    throw OutOfMemory(formatted("{} is out of memory: {} bodies need over {:.1f} MB, and {:.1f} MB are available.",
                                device->name(), model.counts.all(), double(bytes) / 1e6,
                                double(device->available_bytes()) / 1e6));
  World world(device, model.settings);
  checked_in_metres(model.units, [&] {
    for (const SceneBody& entry : scene.bodies) world.add(std::array{body_of(entry, model, world)}, entry.origin);
  });
  for (const Fill& fill : scene.fills) add_fill(fill, model, world, diagnostics);
  add_joints(scene, model, world, diagnostics);
  diagnostics.add(Diagnostics::of_lines(world.warnings(), {}));
  return world;
}

}  // namespace fulgor::dynamics
