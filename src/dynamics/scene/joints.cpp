#include "dynamics/scene/joints.hpp"

#include <cmath>

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/units.hpp"
#include "core/words.hpp"
#include "dynamics/scene/keys/joint.hpp"
#include "schema/range_checker.hpp"

namespace fulgor::dynamics {
namespace {

void check_keys_fit_type(const SceneJoint& joint) {
  const JointType motions = type_of(joint.type);
  const bool is_distance = motions.coordinate == JointCoordinate::distance;
  const bool has_coordinate = motions.coordinate != JointCoordinate::none;
  const bool swings = !is_distance && !motions.locks(kSwings);
  const char* type = kJointKindNames.at(std::size_t(joint.type));
  const auto allow = [&](std::string_view key, bool is_given, bool may_be) {
    if (is_given && !may_be)
      throw InputError(joint.origin.of(key), formatted("{} is not a key of a {} joint", in_quotes(key), type),
                       "Remove it, or use a type that takes it");
  };
  const auto need = [&](std::string_view key, bool is_given, bool must_be, std::string_view what) {
    if (!is_given && must_be)
      throw InputError(joint.origin.place, formatted("the {} joint has no {}", type, key),
                       formatted("Give {}, in the world's coordinates", what));
  };
  allow("other_anchor", joint.other_anchor.has_value(), is_distance);
  allow("cone", joint.cone.has_value(), swings);
  allow("start", joint.start.has_value(), has_coordinate && !is_distance);
  allow("limits", joint.limits.has_value(), has_coordinate);
  allow("motor", joint.motor.has_value(), has_coordinate);
  allow("spring", joint.spring.has_value(), has_coordinate);
  need("anchor", joint.anchor.has_value(), !motions.locks(kRotations), "the point where it is");
  need("other_anchor", joint.other_anchor.has_value(), is_distance, "its end on the second body");
  const bool has_twist = joint.cone || joint.limits || joint.motor || (joint.spring && joint.spring->rest);
  need("axis", joint.axis.has_value(), swings ? has_twist : has_coordinate && !is_distance,
       "the direction that it turns about or slides along");
}

/// In the scene's own units, so that a message has the number that was typed.
void check_joint_numbers(const SceneJoint& joint, double unit) {
  const double most = std::round(kMaxLength / unit), least = joint.type == JointKind::distance ? 0 : -most;
  if (joint.start) require_between(joint.origin, "start", *joint.start, least, most);
  if (joint.limits) {
    const auto [low, high] = *joint.limits;
    for (const double limit : {low, high}) require_between(joint.origin, "limits", limit, least, most);
    if (low > high)
      throw InputError(joint.origin.of("limits"), formatted("limits is [{}, {}]", low, high), "Give the lower first");
  }
  if (const auto& spring = joint.spring) {
    if (spring->rest) require_between(spring->origin, "rest", *spring->rest, least, most);
    if (spring->stiffness == 0 && (spring->rest || spring->damping == 0))
      throw InputError(spring->origin.place, "the spring has no stiffness", "Give one, or damping alone for a damper");
  }
}

std::optional<BodyId> joined_body(const std::string& name, const Origin& origin, const Model& model) {
  if (name == "world") return std::nullopt;
  if (const auto body = model.bodies.find(name); body != model.bodies.end()) return BodyId{body->second.index};
  if (model.fills.contains(name))
    throw InputError(origin.of("bodies"), formatted("{} is a fill", in_quotes(name)), "Name a [[body]]");
  std::vector<std::string> known{"world"};
  for (const auto& [other, body] : model.bodies) known.push_back(other);
  throw InputError(origin.of("bodies"), formatted("no body is named {}", in_quotes(name)), suggest(name, known));
}

void join_bodies(const SceneJoint& entry, const Scene& scene, const Model& model, Joint& joint) {
  require_entries(entry.origin, "bodies", entry.bodies.size(), 2, 2);
  joint.a = joined_body(entry.bodies[0], entry.origin, model);
  joint.b = joined_body(entry.bodies[1], entry.origin, model);
  const SceneBody* moving = nullptr;
  for (const std::optional<BodyId>& body : {joint.a, joint.b})
    if (body && scene.bodies.at(body->index).motion == Motion::dynamic) moving = &scene.bodies[body->index];
  if (moving == nullptr)
    throw InputError(entry.origin.of("bodies"),
                     formatted("neither {} nor {} is dynamic", in_quotes(entry.bodies[0]), in_quotes(entry.bodies[1])),
                     "Make one dynamic");
  joint.anchor = times(entry.anchor.value_or(moving->state.position), model.metres);
}

void warn_if_past_limits(const PlannedJoint& planned, const Origin& origin, Diagnostics& diagnostics) {
  const Joint& joint = planned.joint;
  if (!joint.limits) return;
  const Vector &from = joint.anchor, &to = joint.other_anchor;
  const double at =
      joint.kind == JointKind::distance ? std::hypot(to[0] - from[0], to[1] - from[1], to[2] - from[2]) : 0;
  const double slack = 1e-3 * at;  // A length is typed with a few digits.
  if (at < (*joint.limits)[0] - slack || at > (*joint.limits)[1] + slack)
    diagnostics.warn(origin.of("limits"),
                     formatted("The joint starts at {:.6g}, outside its limits, and is pushed into them.",
                               planned.start + at / planned.unit),
                     "Check its limits.");
}

}  // namespace

PlannedJoint plan_joint(const SceneJoint& entry, const Model& model, const std::function<void(Joint&)>& join) {
  const double unit = turns(entry.type) ? radians(1.0) : model.metres, start = entry.start.value_or(0);
  const auto coordinate = [&](double value) { return (value - start) * unit; };
  check_keys_fit_type(entry);
  check_ranges(entry);
  check_joint_numbers(entry, unit);
  Joint joint{.kind = entry.type,
              .other_anchor = times(entry.other_anchor.value_or(Vector{}), model.metres),
              .break_force = entry.break_force,
              .break_torque = entry.break_torque,
              .collide = entry.collide};
  join(joint);
  if (entry.axis) joint.axis = *entry.axis;
  if (entry.limits) joint.limits = {coordinate((*entry.limits)[0]), coordinate((*entry.limits)[1])};
  if (entry.cone) joint.cone = radians(*entry.cone);
  if (entry.motor) {
    joint.drive.speed = entry.motor->speed * (turns(entry.type) ? 1 : model.metres);
    joint.drive.most_force = entry.motor->most_force;
  }
  if (entry.spring) {
    joint.drive.stiffness = entry.spring->stiffness;
    joint.drive.damping = entry.spring->damping;
    if (entry.spring->rest) joint.drive.rest = coordinate(*entry.spring->rest);
  }
  checked_in_metres(model.units, [&] { check(joint, entry.origin); });
  return {entry.name, joint, unit, start};
}

std::vector<PlannedJoint> plan_joints(const Scene& scene, const Model& model) {
  std::vector<PlannedJoint> joints;
  joints.reserve(scene.joints.size());
  for (const SceneJoint& entry : scene.joints)
    joints.push_back(plan_joint(entry, model, [&](Joint& joint) { join_bodies(entry, scene, model, joint); }));
  return joints;
}

void add_joints(const Scene& scene, const Model& model, World& world, Diagnostics& diagnostics) {
  std::vector<Joint> joints;
  for (const PlannedJoint& planned : model.joints) {
    warn_if_past_limits(planned, scene.joints.at(joints.size()).origin, diagnostics);
    joints.push_back(planned.joint);
  }
  if (!joints.empty()) world.add(joints, scene.origin);
}

void observe_joints(const Model& model, const World& world, Result& result) {
  if (model.joints.empty()) return;
  std::vector<JointId> ids(model.joints.size());
  for (std::uint32_t i = 0; i < ids.size(); ++i) ids[i].index = i;
  const std::vector<JointState> states = world.states(ids);
  result.joint_count = states.size();
  for (std::uint32_t i = 0; i < ids.size(); ++i) {
    const auto& [name, joint, unit, start] = model.joints[i];
    result.broken_joints += std::uint64_t(states[i].is_broken);
    if (name.empty()) continue;
    NamedJoint& named = result.joints[name] = {states[i], i, joint.kind};
    named.coordinate = joint.kind == JointKind::fixed ? 0 : start + states[i].coordinate / unit;
  }
}

}  // namespace fulgor::dynamics
