// Takes the contacts through the solver: a colour at a time by Gauss-Seidel, and then the uncoloured ones by Jacobi.
#pragma once

#include "dynamics/kernel/colours.hpp"
#include "dynamics/kernel/contact.hpp"
#include "dynamics/kernel/kicks.hpp"

namespace fulgor::dynamics {

HOST_DEVICE bool has_bounce_row(const ContactConstraint& touch) {
  return touch.restitution > 0 || touch.watch != Watch::none;
}

/// Puts each contact in its group, and starts it with the impulses of the last step.
struct PrepareContacts {
  WorldView world;

  HOST_DEVICE u32 group_of(const Manifold& manifold) const {
    const ContactConstraint& touch = manifold.touch;
    if (touch.colour != kNone) return touch.colour;
    const bool is_at_hub = max(world.claims[touch.a].uncoloured, world.claims[touch.b].uncoloured) > kHubContacts;
    return kColours + (is_at_hub ? u32(pair_key(manifold) % kCrowdRounds) : 0);
  }

  HOST_DEVICE void operator()(u32 manifold) const {
    const ContactConstraint touch = world.next().manifolds[manifold].touch;
    const Partner a{world.velocities[touch.a], world.motions[touch.a].mobility};
    const Partner b{world.velocities[touch.b], world.motions[touch.b].mobility};
    const bool is_idle = !a.mobility.is_moving || touch.watch == Watch::trigger;
    world.groups[manifold] = is_idle ? kGroups : group_of(world.next().manifolds[manifold]);
    if (is_idle) return;

    Float3 impulse = touch.impulses.sliding;
    Float3 moment = cross(touch.middle, impulse) + touch.normal * touch.impulses.twisting;
    Bounce bounce;
    UNROLL
    for (int i = 0; i < kMaxPoints; ++i) {
      if (i >= touch.count) break;
      const Float3 arm = touch.points[i].arm;
      impulse = impulse + touch.normal * touch.impulses.normal[i];
      moment = moment + cross(arm, touch.normal) * touch.impulses.normal[i];
      bounce.approach[i] = dot(a.velocity.at(arm) - b.velocity.at(arm - touch.between), touch.normal);
    }
    if (has_bounce_row(touch)) world.bounces[manifold] = bounce;
    add_velocity_delta(world.velocity_deltas[touch.a], a.response(-impulse, -moment));
    add_velocity_delta(world.velocity_deltas[touch.b], b.response(impulse, moment - cross(touch.between, impulse)));
  }
};

enum class Pass : unsigned char { push, relax, bounce };

template <Pass kPass, bool kIsCrowd>
struct SolveContacts {
  WorldView world;
  const u32* by_group;  ///< The indices of the manifolds, sorted by group.
  u32 group;

  /// How many of a body's contacts act in one round. For a hub it is three standard deviations above their mean, and
  /// the round is stable up to twice that.
  HOST_DEVICE float shares_of(BodyIndex body) const {
    const u32 contacts = world.claims[body].uncoloured;
    const float mean = float(contacts) / kCrowdRounds;
    return contacts > kHubContacts ? mean + 3 * sqrt(mean) + 1 : float(max(contacts, 1U));
  }

  HOST_DEVICE Partner partner(BodyIndex body) const {
    return {world.velocities[body], world.motions[body].mobility, kIsCrowd ? shares_of(body) : 1};
  }

  HOST_DEVICE void commit(BodyIndex body, const Partner& after) const {
    if (after.mobility.inverse_mass == 0) return;
    if (kIsCrowd)
      add_velocity_delta(world.velocity_deltas[body], (after.velocity - world.velocities[body]) * (1 / after.shares));
    else
      world.velocities[body] = after.velocity;
  }

  HOST_DEVICE void operator()(u32 item) const {
    const u32 manifold = by_group[world.now().before_group[group] + item];
    ContactConstraint& stored = world.next().manifolds[manifold].touch;
    if (kPass == Pass::bounce && stored.restitution == 0) return;
    ContactConstraint touch = stored;
    Partner a = partner(touch.a);
    Partner b = partner(touch.b);
    const Twist drift_a = world.motions[touch.a].drift;
    const Twist drift_b = world.motions[touch.b].drift;
    const Constants& constants = world.constants;
    const bool is_floor = b.mobility.inverse_mass == 0;

    if (kPass == Pass::bounce) {
      const float pull = is_floor ? dot(constants.gravity, touch.normal) : 0;
      // The impact is over, and must not warm-start the next step.
      if (solve_bounce(touch, world.bounces[manifold], a, b, drift_a, drift_b, pull, constants.substep))
        touch.impulses = {};
    } else {
      const Softness spring = is_floor ? constants.against_fixed : constants.between_dynamic;
      // A single pass would leave the last points more of the load, and set stacks rocking.
      NO_UNROLL
      for (int round = 0; round < min<int>(touch.count, 2); ++round)
        solve_normals(touch, a, b, drift_a, drift_b, kPass == Pass::push ? spring : Softness{}, constants.substep);
      if (touch.friction > 0) solve_friction(touch, a, b);
      if (kPass == Pass::relax && has_bounce_row(touch))
        watch_impact(touch, world.bounces[manifold], a, b, drift_a, drift_b);
    }
    stored.impulses = touch.impulses;
    commit(touch.a, a);
    commit(touch.b, b);
  }
};

struct ApplyVelocityDeltas {
  WorldView world;

  HOST_DEVICE void operator()(u32 item) const {
    const BodyIndex body = world.crowded_bodies[item];
    world.velocities[body] = world.velocities[body] + take_velocity_delta(world.velocity_deltas[body]);
  }
};

}  // namespace fulgor::dynamics
