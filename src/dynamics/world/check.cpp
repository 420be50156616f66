#include "dynamics/world/check.hpp"

#include "core/format.hpp"
#include "core/require.hpp"
#include "dynamics/world/mass.hpp"
#include "geometry/check_shape.hpp"

namespace fulgor::dynamics {
namespace {

void require_within(const Origin& origin, std::string_view key, std::span<const double> values, double most) {
  for (const double value : values) require_between(origin, key, value, -most, most);
}

void check_orientation(const Origin& origin, const Quaternion& orientation) {
  require_within(origin, "orientation", orientation, 1e30);
  if (std::ranges::all_of(orientation, [](double part) { return std::abs(part) < 1e-30; }))
    throw InputError(origin.of("orientation"), "orientation is a quaternion of zero length, which is no rotation",
                     "Give [x, y, z, w]; [0, 0, 0, 1] leaves it unturned");
}

void check_inertia(const Body& body, const Origin& origin) {
  if (!body.mass) throw InputError(origin.of("inertia"), "the body has an inertia but no mass", "Give both");
  require_within(origin, "the centre of mass", body.inertia->centre, kMaxLength);
  require_within(origin, "inertia", body.inertia->tensor, kMaxMass * square(kMaxLength));
  const Point moments = principal_axes(*body.inertia).moments;
  if (!(moments.x >= 0.01 * *body.mass * square(kMinLength) && moments.x >= 1e-7 * moments.z))
    throw InputError(origin.of("inertia"),
                     formatted("the principal moments of inertia are {:.3g}, {:.3g} and {:.3g} kg m2", moments.x,
                               moments.y, moments.z),
                     "Give a tensor whose moments are all positive, and within a factor of 1e7");
}

void check_heights(const Part& part) {
  const Origin& origin = part.origin;
  if (!part.heights) throw InputError(origin.place, "the height field has no heights", "Add them");
  const auto& [columns, rows, heights] = *part.heights;
  const double cells = double(columns) * double(rows);
  if (columns < 2 || rows < 2 || cells != double(heights.size()) || 2 * cells > kMostTriangles)
    throw InputError(
        origin.of("heights"),
        formatted("the height field has {} heights in {} rows and {} columns", heights.size(), rows, columns),
        formatted("Give a full grid, from 2 x 2 to {} points", kMostTriangles / 2));
  require_within(origin, "heights", heights, kMaxLength / part.scale);
}

}  // namespace

void check(const Settings& settings) {
  require_within(settings.origin, "gravity", settings.gravity, kMaxSpeed);
  require(settings.origin, "rate", settings.rate, kRate);
  require(settings.origin, "substeps", settings.substeps, kSubsteps);
}

void check(const Part& part) {
  using enum PartKind;
  const Origin& origin = part.origin;
  const auto is_any = [&](auto... kinds) { return ((part.kind == kinds) || ...); };
  const auto require_length = [&](std::string_view key, double value) {
    require_between(origin, key, value, kMinLength, kMaxLength);
  };
  require_within(origin, "position", part.position, kMaxLength);
  check_orientation(origin, part.orientation);
  require_positive(origin, "scale", part.scale);
  if (is_any(box, rectangle, height_field)) {
    for (const double side : part.size) require_length("size", side);
    check_size(origin, part.size, is_any(box) ? 3 : 2);
  }
  if (is_any(sphere, capsule, cylinder, disc, tube)) require_length("radius", part.radius);
  if (is_any(capsule, cylinder, tube)) require_length("length", part.length);
  if (is_any(disc)) check_hole(origin, "inner_radius", part.inner_radius, part.radius);
  if (is_any(height_field)) check_heights(part);
  if (is_any(hull))
    for (const Vector& point : part.points) require_within(origin, "points", point, kMaxLength / part.scale);
  if (is_any(mesh) || (is_any(hull) && part.mesh)) {
    check_mesh(origin, part.mesh.get());
    for (const Vector& vertex : part.mesh->vertices)
      require_within(origin, "a vertex", vertex, kMaxLength / part.scale);
  }
}

void check(const BodyState& state, Motion motion, const Origin& origin) {
  require_within(origin, "position", state.position, kMaxLength);
  check_orientation(origin, state.orientation);
  require_within(origin, "velocity", state.velocity, kMaxSpeed);
  require_within(origin, "spin", state.spin, kMaxSpeed);
  if (motion == Motion::fixed && (state.velocity != Vector{} || state.spin != Vector{})) {
    const std::string_view key = state.spin == Vector{} ? "velocity" : "spin";
    throw InputError(origin.of(key), formatted("a static body has a {}", key), "Make it kinematic, or leave that out");
  }
}

void check(const Body& body, const Origin& origin) {
  check(body.state, body.motion, origin);
  if (body.mass) require(origin, "mass", *body.mass, kMass);
  if (body.inertia) check_inertia(body, origin);
  if (body.is_trigger && body.motion == Motion::dynamic)
    throw InputError(origin.of("trigger"), "a trigger is dynamic", "Make it static or kinematic");
  require(origin, "density", body.density, kDensity);
  require(origin, "friction", body.friction, kFriction);
  require(origin, "restitution", body.restitution, kRestitution);
  require(origin, "damping", body.damping, kDamping);
  require(origin, "spin_damping", body.spin_damping, kDamping);
}

void check(const Drive& drive, JointKind kind, const Origin& origin) {
  require_between(origin, "speed", drive.speed, -kMaxSpeed, kMaxSpeed);
  require_between(origin, "most_force", drive.most_force, 0, kMaxForce);
  require_between(origin, "stiffness", drive.stiffness, 0, kMaxForce);
  require_between(origin, "damping", drive.damping, 0, kMaxForce);
  if (drive.rest)
    require_between(origin, "rest", *drive.rest, kind == JointKind::distance ? 0 : -kMaxLength, kMaxLength);
  if (drive.speed != 0 && drive.most_force == 0)
    throw InputError(origin.of("speed"), "the motor has a speed but no force", "Give most_force too");
  if (kind == JointKind::fixed && drive.most_force + drive.stiffness + drive.damping > 0)
    throw InputError(origin.place, "a fixed joint has a motor or a spring", "Use a hinge or a slider");
}

void check(const Joint& joint, const Origin& origin) {
  if (joint.a == joint.b)
    throw InputError(origin.of("bodies"), "the joint has the same body on both sides", "Give two different ones");
  require_within(origin, "anchor", joint.anchor, kMaxLength);
  require_direction(origin, "axis", joint.axis);
  if (joint.kind == JointKind::distance) {
    require_within(origin, "other_anchor", joint.other_anchor, kMaxLength);
    if (length(to_point(joint.other_anchor) - to_point(joint.anchor)) < kMinLength)
      throw InputError(origin.of("anchor"), "the two anchors of a distance joint are at one place", "Use a ball joint");
  }
  if (joint.limits) {
    if (joint.kind == JointKind::fixed)
      throw InputError(origin.of("limits"), "a fixed joint has limits", "Leave them out");
    require_between(origin, "limits", (*joint.limits)[0], joint.kind == JointKind::distance ? 0 : -kMaxLength,
                    kMaxLength);
    require_between(origin, "limits", (*joint.limits)[1], (*joint.limits)[0], kMaxLength);
  }
  if (joint.cone) {
    if (joint.kind != JointKind::ball)
      throw InputError(origin.of("cone"), "only a ball joint has a cone", "Use limits");
    require_positive(origin, "cone", *joint.cone, 3);
  }
  if (joint.break_force) require(origin, "break_force", *joint.break_force, kBreakingLoad);
  if (joint.break_torque) require(origin, "break_torque", *joint.break_torque, kBreakingLoad);
  check(joint.drive, joint.kind, origin);
}

void check(const Push& push, const Origin& origin) {
  require_within(origin, "linear", push.linear, kMaxForce);
  require_within(origin, "angular", push.angular, kMaxForce);
}

void check_one_each(std::size_t count, std::string_view things, std::size_t wanted) {
  if (count != wanted)
    throw InputError("", formatted("there are {} {} for {} ids", count, things, wanted), "Give one each");
}

}  // namespace fulgor::dynamics
