// Takes the joints through the solver, in colours that the host has given them.
#pragma once

#include "dynamics/kernel/islands.hpp"
#include "dynamics/kernel/joints.hpp"

namespace fulgor::dynamics {

enum class JointPass : unsigned char { repeat, push, relax, measure };

struct SolveJoints {
  WorldView world;
  JointPass pass;
  u32 colour;

  HOST_DEVICE JointEnd end_of(const LinkEnd& end) const {
    if (!end.body) return {{}, end.anchor, {}, {}, end.frame};
    const Turn turn = world.turns[end.body];
    return {{world.velocities[end.body], world.motions[end.body].mobility},
            world.body_poses[end.body].position,
            world.motions[end.body].drift.linear,
            turn(end.anchor),
            turn * end.frame};
  }

  /// Stores a body's new velocity. The unforced velocity changes with it, since only contacts' impulses may be in their
  /// difference.
  HOST_DEVICE void commit(BodyIndex body, const Partner& after) const {
    if (after.mobility.inverse_mass == 0) return;
    world.unforced[body] = world.unforced[body] + (after.velocity - world.velocities[body]);
    world.velocities[body] = after.velocity;
  }

  HOST_DEVICE_CALLED void solve(Link& stored) const {
    if (stored.is_broken != 0) return;
    Link link = stored;
    JointEnd a = end_of(link.a);
    JointEnd b = end_of(link.b);
    if (a.body.mobility.inverse_mass + b.body.mobility.inverse_mass == 0) return;
    const Constants& constants = world.constants;
    Linkage linkage(link, a, b);
    Twist load;
    if (pass == JointPass::repeat || pass == JointPass::measure)
      load = linkage.repeat() * (1 / constants.substep);
    else
      linkage.solve(pass == JointPass::push ? constants.of_joints : Softness{}, constants.substep);
    if (pass == JointPass::measure) {
      link.force = load.linear;
      link.torque = load.angular - cross(b.arm, load.linear);
      link.is_broken = u32(length(link.force) > link.break_force || length(link.torque) > link.break_torque);
    } else {
      commit(link.a.body, a.body);
      commit(link.b.body, b.body);
    }
    stored = link;
  }

  /// The joints that got no colour are one item, and are solved one after another.
  HOST_DEVICE void operator()(u32 item) const {
    const u32 first = world.step_state->before_joint_colour[colour] + item;
    const u32 end = colour == kJointColours ? world.step_state->before_joint_colour[colour + 1] : first + 1;
    for (u32 i = first; i < end; ++i) solve(world.links[world.links_by_colour[i]]);
  }
};

struct JoinByJoints : IslandWork {
  HOST_DEVICE void operator()(u32 item) const {
    const Link& link = world.links[world.links_by_colour[item]];
    const auto is_dynamic = [&](BodyIndex body) { return body && world.is_dynamic(body); };
    const auto hold = [&](BodyIndex body, BodyIndex by) {
      if (!is_dynamic(body) || link.is_broken != 0) return;
      atomic_or(world.claims[body].used, 1U << kColours);  // A body on a joint counts as supported.
      if ((by && is_moving(by)) || link.speed * link.most_force != 0) stir(body);
    };
    hold(link.a.body, link.b.body);
    hold(link.b.body, link.a.body);
    if (link.is_broken == 0 && is_dynamic(link.a.body) && is_dynamic(link.b.body)) join(link.a.body, link.b.body);
  }
};

}  // namespace fulgor::dynamics
