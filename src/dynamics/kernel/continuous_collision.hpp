// The last guard against tunnelling. Contacts foresee only the motion with which a step began, and a blow within the
// step can send a body at something else. So the core of each fast piece is swept along the path that it really took,
// and its body stops short where that would enter another. It keeps its velocity for the next step's contact.
#pragma once

#include "dynamics/kernel/pairs.hpp"

namespace fulgor::dynamics {

struct ContinuousCollision {
  WorldView world;

  HOST_DEVICE Float3 path_of(const Placed& placed) const {
    if (placed.role == Role::fixed) return {};
    const BodyPose& body_pose = world.body_poses[placed.body];
    return world.motions[placed.body].drift.linear +
           (world.turns[placed.body] * body_pose.turn.inverse()).shift_of(placed.centre - body_pose.position);
  }

  /// Sweeps the core of a piece against another piece. The core is a ball of `radius`, or of half the clearance that it
  /// has at the start.
  template <bool kSimple>
  HOST_DEVICE Approach sweep_core(const Placed& own, const Placed& other, Float3 travel, float radius) const {
    const Piece ball{};
    Convex<kSimple> core{PieceKind::sphere, {}, {}, {}, &ball, nullptr, nullptr};
    const auto wall = Convex<kSimple>::of(world, other.piece, other.turn, other.centre - own.centre);
    const float room = separation_of(core, wall, radius / 16).distance;
    if (room < radius / 1024) return {{}, 2};
    core.half = all(lesser(radius, room / 2));
    return advance(core, wall, travel, core.half.x / 16, core.half.x / 16);
  }

  HOST_DEVICE void operator()(u32 mover) const {
    const Placed own = world.placed[world.movers.members[mover]];
    if (own.role != Role::dynamic) return;
    const float radius = world.pieces[own.piece].inner_radius / 2;
    const Float3 path = path_of(own);
    if (squared(path) < square(radius / 2)) return;

    float share = 0;
    const auto visit = [&](u32 index) {
      const Placed other = world.placed[index];
      if (!may_collide(world, own, other) || world.traits[other.body].watch == Watch::trigger) return true;
      const Float3 travel = path - path_of(other);
      if (squared(travel) < square(radius / 2)) return true;
      const Approach hit = world.pieces[other.piece].kind <= PieceKind::box
                               ? sweep_core<true>(own, other, travel, radius)
                               : sweep_core<false>(own, other, travel, radius);
      const float own_closing = dot(path, hit.separation.normal);
      if (hit.time < 1 && own_closing > 0)
        share = greater(share, (1 - hit.time) * dot(travel, hit.separation.normal) / own_closing);
      return true;
    };
    const Extent extent = Extent{own.centre - all(radius), own.centre + all(radius)}.swept(path);
    NO_UNROLL
    for (int i = 0; i < 2; ++i) for_each_leaf(i == 0 ? world.movers : world.fixtures, extent, 0, visit);
    if (share > 0) atomic_max(world.held_back[own.body], bits_of(lesser(share, 1.0F)));
  }
};

}  // namespace fulgor::dynamics
