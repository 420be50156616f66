// The launches that follow the host's changes between steps, and that give it poses.
#pragma once

#include "device/kernel/lane.hpp"
#include "dynamics/kernel/world_view.hpp"

namespace fulgor::dynamics {

/// Copies between scattered rows of a table and a packed list. An item is sixteen bytes.
struct MoveRows {
  Quad* table;
  Quad* packed;
  const u32* rows;
  u32 row_quads;
  bool to_table;

  HOST_DEVICE void operator()(u32 item) const {
    Quad& place = table[u64(rows[item / row_quads]) * row_quads + item % row_quads];
    if (to_table)
      place = packed[item];
    else
      packed[item] = place;
  }
};

/// Wakes what touched a body that has gone or been moved.
struct WakeNeighbours {
  WorldView world;

  HOST_DEVICE void operator()(u32 manifold) const {
    const ContactConstraint& touch = world.last().manifolds[manifold].touch;
    if ((world.traits[touch.a].is_fresh | world.traits[touch.b].is_fresh) == 0) return;
    atomic_store(world.body_poses[touch.a].rest_time, 0.0F);
    atomic_store(world.body_poses[touch.b].rest_time, 0.0F);
  }
};

/// Writes the poses for a renderer to read. It runs as the last launch but one of a step, or after the host's changes.
struct PublishPoses {
  enum class When : unsigned char { in_step, after_edits, at_first };

  WorldView world;
  PublishedPose *first, *second, *third, *fourth;
  When when;

  HOST_DEVICE PublishedPose* of_step(u64 step) const {
    return step % kPoseBuffers < 2 ? (step % 2 == 0 ? first : second) : (step % 2 == 0 ? third : fourth);
  }

  HOST_DEVICE void operator()(u32 item) const {
    const BodyIndex body(item);
    const Traits& traits = world.traits[body];
    const BodyPose body_pose = world.body_poses[body];
    PublishedPose pose;
    if (traits.role != Role::absent)
      pose = {body_pose.position - body_pose.turn(traits.centre), body_pose.turn.axis, body_pose.turn.w};
    const u64 step = world.step_state->outcome.steps + u64(when == When::in_step);
    of_step(step)[item] = pose;
    if (when == When::at_first || traits.is_fresh != 0) of_step(step - 1)[item] = pose;
  }
};

struct FlagColliders {
  WorldView world;
  u32* flags;
  bool wants_fixed;

  HOST_DEVICE void operator()(u32 collider) const {
    const Role role = world.traits[world.colliders[collider].body].role;
    flags[collider] = u32(role != Role::absent && (role == Role::fixed) == wants_fixed);
  }
};

}  // namespace fulgor::dynamics
