// Adding, driving, reading and removing a world's joints.
#include <algorithm>

#include "core/format.hpp"
#include "core/sort_distinct.hpp"
#include "dynamics/world/check.hpp"
#include "dynamics/world/inside.hpp"
#include "dynamics/world/joint_types.hpp"
#include "dynamics/world/vectors.hpp"

namespace fulgor::dynamics {
namespace {

/// The shortest turn that takes z to `axis`.
Rotation<double> frame_about(Point axis) {
  return axis.z < -0.999999 ? Rotation<double>{{1, 0, 0}, 0}
                            : Rotation<double>{{-axis.y, axis.x, 0}, 1 + axis.z}.unit();
}

void give_drive(Link& link, const Drive& drive) {
  link.speed = float(drive.speed);
  link.most_force = float(drive.most_force);
  link.stiffness = float(drive.stiffness);
  link.damping = float(drive.damping);
  link.rest = float(drive.rest.value_or(link.made_at));
}

/// The row of a joint between bodies at these poses. An end on the world takes the default pose.
Link link_of(const Joint& joint, const BodyPose& of_a, const BodyPose& of_b) {
  const Rotation<double> frame = frame_about(normalized(to_point(joint.axis)));
  const auto end_of = [&](const std::optional<BodyId>& body, const BodyPose& body_pose, const Vector& anchor) {
    const Rotation<double> back = widened(body_pose.turn).unit().inverse();
    return LinkEnd{narrowed(back * frame), narrowed(back(to_point(anchor) - widened(body_pose.position))),
                   body ? BodyIndex(body->index) : BodyIndex()};
  };
  const Vector& far_end = joint.kind == JointKind::distance ? joint.other_anchor : joint.anchor;
  Link link{.a = end_of(joint.a, of_a, joint.anchor),
            .b = end_of(joint.b, of_b, far_end),
            .kind = link_kind(joint.kind),
            .collides = u32(joint.collide),
            .cone = float(joint.cone.value_or(kFar<float>)),
            .break_force = float(joint.break_force.value_or(kFar<float>)),
            .break_torque = float(joint.break_torque.value_or(kFar<float>))};
  link.coordinate = link.made_at = float(length(to_point(far_end) - to_point(joint.anchor)));
  if (joint.limits) link.low = float((*joint.limits)[0]), link.high = float((*joint.limits)[1]);
  give_drive(link, joint.drive);
  return link;
}

std::vector<u32> bodies_of(const std::vector<Link>& links) {
  std::vector<u32> bodies;
  for (const Link& link : links)
    for (const BodyIndex body : {link.a.body, link.b.body})
      if (body) bodies.push_back(body.get());
  return bodies;
}

}  // namespace

std::vector<JointId> World::add(std::span<const Joint> joints, const Origin& origin) {
  Inside& in = inside_->settled();
  std::vector<u32> ends;
  check_each(joints.size(), origin, [&](std::size_t i, const Origin& at) {
    check(joints[i], at);
    bool is_any_dynamic = false;
    for (const std::optional<BodyId>& body : {joints[i].a, joints[i].b})
      if (body)
        is_any_dynamic |=
            in.body_table.slots()[ends.emplace_back(in.body_table.indices_of({&*body, 1})[0])].role == Role::dynamic;
    if (!is_any_dynamic) throw InputError(at.of("bodies"), "neither body of the joint is dynamic", "Make one dynamic");
  });
  if (in.joints.size_with(joints.size()) > kMostBodies)
    throw InputError(origin.place, formatted("there would be over {} joints", kMostBodies), "Keep to that");
  in.device_world.make_room_for_joints(in.joints.size_with(joints.size()));

  const std::vector<BodyPose> body_poses = in.device_world.read(in.device_world.store().body_poses, ends);
  auto next_body_pose = body_poses.begin();
  std::vector<JointId> ids;
  std::vector<Link> links;
  for (const Joint& joint : joints) {
    const BodyPose of_a = joint.a ? *next_body_pose++ : BodyPose{};
    const BodyPose of_b = joint.b ? *next_body_pose++ : BodyPose{};
    ids.push_back(in.joints.add(links.emplace_back(link_of(joint, of_a, of_b))));
  }
  in.device_world.write(in.device_world.store().links, in.joints.indices_of(ids), std::move(links));
  in.wake(ends);
  in.have_joints_changed = true;
  return ids;
}

JointId World::add(const Joint& joint) { return add({&joint, 1})[0]; }

void World::remove(std::span<const JointId> joints) {
  Inside& in = inside_->settled();
  std::vector<u32> indices = in.joints.indices_of(joints);
  sort_distinct(indices);
  std::vector<Link> links = in.device_world.read(in.device_world.store().links, indices);
  in.wake(bodies_of(links));
  std::ranges::transform(indices, links.begin(), [&](u32 index) { return in.joints.remove(index); });
  in.device_world.write(in.device_world.store().links, indices, std::move(links));
  in.have_joints_changed |= !indices.empty();
}

void World::remove(JointId joint) { remove({&joint, 1}); }

bool World::contains(JointId joint) const { return inside_->joints.contains(joint); }

void World::set_drives(std::span<const JointId> joints, std::span<const Drive> drives) {
  Inside& in = inside_->settled();
  check_one_each(drives.size(), "drives", joints.size());
  const std::vector<u32> indices = in.joints.indices_of(joints);
  if (std::set<u32>(indices.begin(), indices.end()).size() < indices.size())
    throw InputError("", "a joint is in the list twice", "Name each joint once");
  std::vector<Link> links = in.device_world.read(in.device_world.store().links, indices);
  check_each(drives.size(), {},
             [&](std::size_t i, const Origin& at) { check(drives[i], JointKind(int(links[i].kind) - 1), at); });
  for (std::size_t i = 0; i < links.size(); ++i) {
    const bool was_rod = links[i].is_rod();
    give_drive(links[i], drives[i]);
    // A row that is no longer solved must no longer be warm-started.
    if (links[i].is_rod() != was_rod) links[i].impulses = {};
    if (links[i].stiffness + links[i].damping == 0) std::ranges::fill(links[i].impulses.springs, 0);
  }
  in.wake(bodies_of(links));
  in.device_world.write(in.device_world.store().links, indices, std::move(links));
}

void World::set_drive(JointId joint, const Drive& drive) { set_drives({&joint, 1}, {&drive, 1}); }

std::vector<JointState> World::states(std::span<const JointId> joints) const {
  Inside& in = inside_->settled();
  std::vector<JointState> states(joints.size());
  const std::vector<Link> links = in.device_world.read(in.device_world.store().links, in.joints.indices_of(joints));
  std::ranges::transform(links, states.begin(), [](const Link& link) {
    return JointState{link.coordinate, to_vector(widened(link.force)), to_vector(widened(link.torque)),
                      link.is_broken != 0};
  });
  return states;
}

JointState World::state(JointId joint) const { return states({&joint, 1})[0]; }

}  // namespace fulgor::dynamics
