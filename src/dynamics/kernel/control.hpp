// The launches that steer a step on the device. Nothing that lasts is changed until the manifolds are made, so a step
// that stalls by then can be made again with larger buffers.
#pragma once

#include "dynamics/kernel/world_view.hpp"

namespace fulgor::dynamics {

enum class Stage : unsigned char { begin, pairs_counted, manifolds_made, contacts_sorted, end };

struct ControlStep {
  StepState* step_state;
  Stage stage;
  u32 room = 0;
  const u32* group_sizes = nullptr;
  bool serves_hubs = false;

  HOST_DEVICE void stall_unless(bool fits) const {
    if (fits) return;
    step_state->outcome.is_stalled = 1;
    step_state->now = {};
  }

  HOST_DEVICE void begin() const {
    Counts& now = step_state->now = {1, 3, step_state->bodies, step_state->movers};
    now.last_manifolds = step_state->outcome.last_manifolds;
    step_state->outcome.notes = 0;
    const u32* const before = step_state->before_joint_colour;
    for (u32 colour = 0; colour < kJointColours; ++colour)
      now.in_joint_colour[colour] = before[colour + 1] - before[colour];
    now.in_joint_colour[kJointColours] = 1;
    now.joints = before[kJointColours + 1];
  }

  HOST_DEVICE void operator()(u32 /*item*/) const {
    Outcome& outcome = step_state->outcome;
    Counts& now = step_state->now;
    if (outcome.is_stalled != 0) return;
    if (stage == Stage::begin) begin();
    if (stage == Stage::pairs_counted) stall_unless((outcome.pairs = now.pairs) <= room);
    if (stage == Stage::manifolds_made) {
      outcome.manifolds = now.manifolds;
      outcome.has_hubs = now.has_hubs;
      stall_unless(now.manifolds <= room && (serves_hubs || now.has_hubs == 0));
    }
    if (stage == Stage::contacts_sorted) {
      u32 sizes[kGroups];  // Read first, so that no load waits for a store.
      UNROLL
      for (u32 group = 0; group < kGroups; ++group) sizes[group] = group_sizes[group];
      UNROLL
      for (u32 group = 0, before = 0; group < kGroups; before += sizes[group++])
        now.in_group[group] = sizes[group], now.before_group[group] = before;
    }
    if (stage == Stage::end) ++outcome.steps, outcome.side ^= 1, outcome.last_manifolds = now.manifolds;
  }
};

struct ClearBodies {
  WorldView world;

  HOST_DEVICE void operator()(u32 item) const {
    const BodyIndex body(item);
    world.claims[body] = {};
    world.islands[body] = {item};
    world.held_back[body] = 0;
  }
};

}  // namespace fulgor::dynamics
