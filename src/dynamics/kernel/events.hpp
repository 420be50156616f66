// Which watched pairs of colliders have begun or ceased to touch in this step.
#pragma once

#include "dynamics/kernel/contact.hpp"

namespace fulgor::dynamics {

HOST_DEVICE void note(const WorldView& world, const ContactNotice& note) {
  world.notes[atomic_add(world.step_state->outcome.notes, 1U)] = note;
}

/// A contact begins when it first pushes or closes, and lasts while it is within its margin, so that it does not
/// flicker. A trigger has no margin.
struct ReportTouches {
  WorldView world;

  HOST_DEVICE void operator()(u32 index) const {
    Manifold& manifold = world.next().manifolds[index];
    ContactConstraint& touch = manifold.touch;
    if (touch.watch == Watch::none) return;
    const bool was_solved = world.groups[index] < kGroups;
    float impulse = 0;
    ContactPoint nearest{{}, kFar<float>};
    for (int i = 0; i < touch.count; ++i) {
      const auto [arm, start] = touch.points[i];
      const float gap = start - manifold.initial_overlap +
                        dot(world.motions[touch.b].drift.at(arm - touch.between) - world.motions[touch.a].drift.at(arm),
                            touch.normal);
      if (gap < nearest.gap) nearest = {arm, gap};
      if (was_solved) impulse += world.bounces[index].compression[i];
    }
    const bool has_margin = touch.is_touching != 0 && touch.watch == Watch::contact;
    const bool is_touching = impulse > 0 || nearest.gap <= (has_margin ? touch.margin : 0);
    if (is_touching == (touch.is_touching != 0)) return;
    touch.is_touching = is_touching ? 1 : 0;
    const Float3 point = world.body_poses[touch.b].position + (nearest.arm - touch.between);
    note(world, {touch.a, touch.b, manifold.owner, manifold.other, point, impulse, touch.normal, touch.watch,
                 touch.is_touching});
  }
};

/// Reports the pairs that touched in the last step, and have no manifold in this one.
struct ReportLostContacts {
  WorldView world;

  HOST_DEVICE void operator()(u32 index) const {
    const Manifold& manifold = world.last().manifolds[index];
    const ContactConstraint& touch = manifold.touch;
    if (touch.is_touching == 0) return;
    const bool is_fresh = (world.traits[touch.a].is_fresh | world.traits[touch.b].is_fresh) != 0;
    if (is_fresh || world.next().find(manifold.owner, manifold.other) == kNone)
      note(world, {touch.a, touch.b, manifold.owner, manifold.other, {}, 0, {}, touch.watch, 0});
  }
};

}  // namespace fulgor::dynamics
