// How bodies move between impulses: symplectic Euler for the centre of mass, and Euler's equations about it.
#pragma once

#include "dynamics/kernel/islands.hpp"
#include "dynamics/kernel/kicks.hpp"

namespace fulgor::dynamics {

/// A free body after `time` seconds. With principal moments I and angular momentum L, its energy is
///   |L|^2 / 2 Iy  +  Lx^2 (1/Ix - 1/Iy) / 2  +  Lz^2 (1/Iz - 1/Iy) / 2.
/// Each term alone gives a steady turn, about L, x or z. Taking those one after another keeps L exactly, and lets the
/// energy waver but not drift.
/// This is the symmetric-plus-perturbation splitting of Touma and Wisdom (1994), "Lie-Poisson integrators for rigid
/// body dynamics in the solar system". See also Dullweber, Leimkuhler and McLachlan (1997), J. Chem. Phys. 107, 5840.
HOST_DEVICE Turn turned_freely(Turn turn, Float3 momentum, const Traits& traits, float time) {
  const Float3 inverse = reciprocal(traits.moments);
  const auto turn_about = [&](Float3 own_axis, float factor) {
    const Float3 axis = turn(traits.principal(own_axis));
    turn = turn_by(axis * (dot(momentum, axis) * factor)) * turn;
  };
  turn_about({1, 0, 0}, (inverse.x - inverse.y) * time / 2);
  turn_about({0, 0, 1}, (inverse.z - inverse.y) * time);
  turn_about({1, 0, 0}, (inverse.x - inverse.y) * time / 2);
  return (turn_by(momentum * (inverse.y * time)) * turn).unit();
}

HOST_DEVICE Symmetric inverse_inertia(const Traits& traits, Turn turn) {
  return Symmetric::along((turn * traits.principal).axes(), reciprocal(traits.moments));
}

struct PrepareBodies {
  WorldView world;
  bool may_sleep;

  HOST_DEVICE void operator()(u32 item) const {
    const BodyIndex body(item);
    const Traits& traits = world.traits[body];
    const Turn turn = world.turns[body] = world.body_poses[body].turn;
    Mobility mobility{.is_moving = traits.role == Role::kinematic};
    if (traits.role == Role::dynamic) {
      if (may_sleep && world.islands[root_of(world.islands, body)].is_restless == 0) {
        world.velocities[body] = {.is_asleep = 1};
      } else {
        const Twist load = world.loads[body];
        const Float3 drive = absolute(load.linear) + absolute(load.angular) + all(traits.damping + traits.spin_damping);
        mobility = {traits.inverse_mass, inverse_inertia(traits, turn), true, drive.x + drive.y + drive.z > 0};
        if (world.claims[body].uncoloured > 0) world.crowded_bodies[atomic_add(world.now().crowded_bodies, 1U)] = body;
      }
    }
    // The whole row is assigned, since NVRTC 13 stores `mobility` alone byte by byte.
    world.motions[body] = {mobility, {}};
  }
};

/// Applies gravity, forces and damping, and warm-starts with the impulses of the last substep. After the first substep,
/// those do to a body just what they did before, so no contact need be read.
struct Accelerate {
  WorldView world;
  bool is_first;

  HOST_DEVICE void operator()(u32 item) const {
    const BodyIndex body(item);
    const Mobility mobility = world.motions[body].mobility;
    if (mobility.inverse_mass == 0) return;
    const float time = world.constants.substep;
    Twist velocity = world.velocities[body];
    const Twist guess = is_first ? take_velocity_delta(world.velocity_deltas[body]) : velocity - world.unforced[body];
    Twist load;
    if (mobility.is_driven) {
      const Traits& traits = world.traits[body];
      if (traits.damping > 0) velocity.linear = velocity.linear * exp(-traits.damping * time);
      if (traits.spin_damping > 0) velocity.angular = velocity.angular * exp(-traits.spin_damping * time);
      load = world.loads[body];
    }
    velocity = velocity + Twist{world.constants.gravity + load.linear * mobility.inverse_mass, 0,
                                mobility.inverse_inertia * load.angular} *
                              time;
    world.unforced[body] = velocity;
    world.velocities[body] = velocity + guess;
  }
};

struct Drift {
  WorldView world;

  HOST_DEVICE void operator()(u32 item) const {
    // The bodies that the last launch had last are still in the cache.
    const BodyIndex body(world.now().bodies - 1 - item);
    if (!world.motions[body].mobility.is_moving) return;
    const Twist velocity = world.velocities[body];
    world.motions[body].drift = world.motions[body].drift + velocity * world.constants.substep;
    if (squared(velocity.angular) == 0) return;
    const Traits& traits = world.traits[body];
    Turn& turn = world.turns[body];
    if (traits.moments.x == traits.moments.z) {
      turn = (turn_by(velocity.angular * world.constants.substep) * turn).unit();
      return;
    }

    const Basis<float> before = (turn * traits.principal).axes();
    const auto momentum_of = [&](Float3 spin) {
      return before.to_parent(times(traits.moments, before.to_local(spin)));
    };
    turn = turned_freely(turn, momentum_of(velocity.angular), traits, world.constants.substep);
    // Angular momentum stays, and the inertia has turned. Adding the change keeps rounding from feeding the energy.
    const Symmetric old_inverse = world.motions[body].mobility.inverse_inertia;
    const Symmetric inverse = world.motions[body].mobility.inverse_inertia = inverse_inertia(traits, turn);
    const Symmetric change{inverse.diagonal - old_inverse.diagonal, inverse.beside - old_inverse.beside};
    const auto carried = [&](Float3 spin) { return spin + change * momentum_of(spin); };
    const Float3 spin = world.velocities[body].angular = carried(velocity.angular);
    Float3& unforced = world.unforced[body].angular;
    unforced = spin - carried(velocity.angular - unforced);
  }
};

struct CommitBodies {
  WorldView world;

  HOST_DEVICE void operator()(u32 item) const {
    const BodyIndex body(item);
    Traits& traits = world.traits[body];
    if (traits.is_fresh != 0) traits.is_fresh = 0;
    if (!world.motions[body].mobility.is_moving) return;
    const BodyPose old = world.body_poses[body];
    world.body_poses[body] = {
        world.turns[body], old.position + world.motions[body].drift.linear * (1 - from_bits(world.held_back[body])),
        is_still(world.velocities[body], traits.outer_radius) ? old.rest_time + world.constants.step : 0};
  }
};

}  // namespace fulgor::dynamics
