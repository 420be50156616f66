// The broad phase: which colliders could meet in this step. Each list is sorted, so no timing changes its order.
#pragma once

#include "dynamics/kernel/separation.hpp"
#include "dynamics/kernel/tree.hpp"

namespace fulgor::dynamics {

HOST_DEVICE bool are_excluded_by_joint(const WorldView& world, BodyIndex a, BodyIndex b) {
  if (!world.links) return false;
  const Range range = world.exclusion_ranges[max(a, b)];
  for (int i = range.first; i < range.end; ++i)
    if (world.exclusions[i].other == min(a, b) && world.links[world.exclusions[i].link].is_broken == 0) return true;
  return false;
}

HOST_DEVICE bool may_collide(const WorldView& world, const Placed& a, const Placed& b) {
  return a.body != b.body && (a.role == Role::dynamic || b.role == Role::dynamic) &&
         (a.layers & b.collides_with) != 0 && (b.layers & a.collides_with) != 0 &&
         !are_excluded_by_joint(world, a.body, b.body);
}

struct PlaceColliders {
  WorldView world;
  const u32* members;

  /// The rank that decides which collider of a pair lists it. Small colliders rank low, so that a tray does not list
  /// its thousand boxes on one lane.
  HOST_DEVICE static u32 rank_of(const Piece& piece, u32 collider) {
    const int octave = int(bits_of(piece.outer_radius) >> 23) - 127;
    return u32(min(max(octave + 16, 0), 30)) << 27 | collider;
  }

  HOST_DEVICE void operator()(u32 member) const {
    const u32 index = members[member];
    const Collider collider = world.colliders[index];
    const Piece& piece = world.pieces[collider.piece];
    const Traits& traits = world.traits[collider.body];
    const BodyPose body_pose = world.body_poses[collider.body];
    const Twist path = world.velocities[collider.body] * world.constants.step;

    const bool is_solid = piece.kind != PieceKind::triangle;
    const float angle = length(path.angular);
    const float own_swing =
        lesser(angle * piece.outer_radius, piece.outer_radius - (is_solid ? piece.inner_radius : 0));
    const Float3 arm = body_pose.turn(collider.offset);
    const float stray = lesser(square(angle) / 2, angle + 2) * length(arm);  // How far an arc strays from its tangent.
    const Placed placed{body_pose.turn * piece.turn,
                        body_pose.position + arm,
                        collider.piece,
                        path.at(arm),
                        own_swing + stray,
                        collider.body,
                        traits.role,
                        traits.layers,
                        traits.collides_with};
    world.placed[index] = placed;

    const Basis<float> axes = placed.turn.axes();
    const Float3 half = Basis<float>{absolute(axes.x), absolute(axes.y), absolute(axes.z)}.to_parent(piece.half);
    const float pad = stray + (traits.role == Role::dynamic ? margin_of(piece) + world.constants.fall : 0);
    const Float3 reach = least(half + all(own_swing), all(piece.outer_radius)) + all(pad);
    const Extent extent = Extent{placed.centre - reach, placed.centre + reach}.swept(placed.travel);
    world.leaves[index] = {extent.low, kLeaf + index, extent.high, rank_of(piece, index)};
  }
};

/// Most colliders have no more partners than this, and need not search a second time to list them.
constexpr u32 kNotedPartners = 16;

struct PairWork {
  WorldView world;
  u32* counts;        ///< The number of partners of each moving collider.
  const u32* starts;  ///< The exclusive prefix sum of `counts`.
  u32* noted;         ///< The first partners that were found: [partner][mover].

  HOST_DEVICE u32& note(u32 mover, u32 partner) const { return noted[u64(partner) * world.step_state->movers + mover]; }

  template <class Visit>
  HOST_DEVICE void for_each_partner(u32 owner, Visit visit) const {
    const Branch leaf = world.leaves[owner];
    const Placed placed = world.placed[owner];
    const auto filter = [&](u32 other) { return !may_collide(world, placed, world.placed[other]) || visit(other); };
    for_each_leaf(world.movers, {leaf.low, leaf.high}, leaf.rank + 1, filter);
    for_each_leaf(world.fixtures, {leaf.low, leaf.high}, 0, filter);
  }
};

struct CountPairs : PairWork {
  HOST_DEVICE void operator()(u32 mover) const {
    constexpr u32 kBatch = 256;
    const u32 owner = world.movers.members[mover];
    u32 count = 0;
    // A heap of bodies at one place has pairs by the billion. Once the step is sure to stall, counting them stops.
    u32& excess = world.now().excess_pairs;
    const auto is_hopeless = [&] { return cached_load(excess) > world.pair_room; };
    for_each_partner(owner, [&](u32 other) {
      if (count < kNotedPartners) note(mover, count) = other;
      if (++count % kBatch != 0) return true;
      return !is_hopeless() && atomic_add(excess, kBatch) <= world.pair_room;
    });
    counts[mover] = count;
  }
};

/// Shell (1959), "A high-speed sorting procedure", with Knuth's gaps 1, 4, 13 and so on.
HOST_DEVICE void shell_sort(u32* values, u32 count) {
  u32 gap = 1;
  while (gap < count / 9) gap = 3 * gap + 1;
  for (; gap > 0; gap /= 3) {
    for (u32 i = gap; i < count; ++i) {
      const u32 value = values[i];
      u32 j = i;
      for (; j >= gap && values[j - gap] > value; j -= gap) values[j] = values[j - gap];
      values[j] = value;
    }
  }
}

struct ListPairs : PairWork {
  HOST_DEVICE void operator()(u32 mover) const {
    const u32 owner = world.movers.members[mover];
    const u32 count = counts[mover];
    const u32 first = starts[mover];
    world.next().owned[owner] = {int(first), int(first + count)};
    u32* const others = world.next().others + first;
    if (count <= kNotedPartners) {
      u32 partners[kNotedPartners];
      for (u32 i = 0; i < count; ++i) partners[i] = note(mover, i);
      shell_sort(partners, count);
      for (u32 i = 0; i < count; ++i) others[i] = partners[i];
    } else {
      u32 listed = 0;
      for_each_partner(owner, [&](u32 other) {
        others[listed++] = other;
        return true;
      });
      shell_sort(others, count);
    }
    for (u32 i = 0; i < count; ++i) world.owners[first + i] = owner;
  }
};

}  // namespace fulgor::dynamics
