// Dynamic bodies that touch form an island, which sleeps only while all of them have been still for a time.
// Islands are found afresh in each step, so nothing has to keep them up to date.
#pragma once

#include "dynamics/kernel/world_view.hpp"

namespace fulgor::dynamics {

constexpr float kTimeToSleep = 0.5F;  ///< s

/// Whether no point of a body moves at over 0.05 m/s, nor by over a fifth of its radius in a second.
HOST_DEVICE bool is_still(const Twist& velocity, float outer_radius) {
  return length(velocity.linear) + length(velocity.angular) * outer_radius < lesser(0.05F, 0.2F * outer_radius);
}

/// Finds the root of a body's island, with path halving. Parents only ever get lower, so lanes may race. This is the
/// lock-free union-find of Anderson and Woll (1991), "Wait-free parallel algorithms for the union-find problem".
HOST_DEVICE BodyIndex root_of(ByBody<Island> islands, BodyIndex body) {
  for (;;) {
    const BodyIndex parent(atomic_load(islands[body].parent));
    if (parent == body) return body;
    const BodyIndex grandparent(atomic_load(islands[parent].parent));
    if (grandparent != parent) atomic_store(islands[body].parent, grandparent.get());
    body = grandparent;
  }
}

struct IslandWork {
  WorldView world;

  /// Restarts a body's sleep timer. The time stays above 0, so that this does not spread to its neighbours.
  HOST_DEVICE void stir(BodyIndex body) const {
    float& time = world.body_poses[body].rest_time;
    if (atomic_load(time) > 0) atomic_store(time, world.constants.step);
  }

  HOST_DEVICE bool is_moving(BodyIndex body) const {
    const Twist& velocity = world.velocities[body];
    if (world.is_dynamic(body)) return atomic_load(world.body_poses[body].rest_time) == 0;
    return world.traits[body].is_fresh != 0 || squared(velocity.linear) + squared(velocity.angular) > 0;
  }

  HOST_DEVICE void join(BodyIndex a, BodyIndex b) const {
    do {
      a = root_of(world.islands, a);
      b = root_of(world.islands, b);
    } while (a != b &&
             atomic_compare_swap(world.islands[max(a, b)].parent, max(a, b).get(), min(a, b).get()) != max(a, b).get());
  }
};

struct JoinIslands : IslandWork {
  HOST_DEVICE void operator()(u32 manifold) const {
    const BodyIndex a = world.next().manifolds[manifold].touch.a;
    const BodyIndex b = world.next().manifolds[manifold].touch.b;
    if (world.next().manifolds[manifold].touch.watch == Watch::trigger) return;
    // What a moving body touches must not fall asleep at the moment when that leaves it.
    if (is_moving(b) || world.next().manifolds[manifold].initial_overlap > 0) stir(a);
    if (!world.is_dynamic(b)) return;
    if (is_moving(a)) stir(b);
    join(a, b);
  }
};

struct MarkRestless {
  WorldView world;

  HOST_DEVICE void operator()(u32 item) const {
    const BodyIndex body(item);
    const bool is_alone = (world.claims[body].used | world.claims[body].uncoloured) == 0;
    const bool is_pushed = squared(world.loads[body].linear) + squared(world.loads[body].angular) > 0;
    if (world.is_dynamic(body) && (is_alone || is_pushed || world.body_poses[body].rest_time < kTimeToSleep))
      atomic_store(world.islands[root_of(world.islands, body)].is_restless, 1U);
  }
};

}  // namespace fulgor::dynamics
