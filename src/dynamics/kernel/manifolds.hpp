// The narrow phase. A pair that has hardly moved keeps its points and only updates their gaps, which is both quick and
// what keeps tall stacks steady. That idea, contact recycling, is from Erin Catto's Box3D.
#pragma once

#include "dynamics/kernel/patch.hpp"
#include "dynamics/kernel/seams.hpp"
#include "dynamics/kernel/separation.hpp"

namespace fulgor::dynamics {

/// How two bodies have moved since the points of their manifold were found.
struct RelativeMotion {
  Turn a, b;
  Float3 shift;  ///< The displacement of b's centre of mass, less that of a's.

  HOST_DEVICE RelativeMotion(const Manifold& manifold, const BodyPose& of_a, const BodyPose& of_b)
      : a(of_a.turn * manifold.turn_a.inverse()),
        b(of_b.turn * manifold.turn_b.inverse()),
        shift(of_b.position - of_a.position - manifold.touch.between) {}

  /// How far the point of b that was at `arm` has left that of a.
  HOST_DEVICE Float3 at(Float3 arm, Float3 between) const {
    return shift + b.shift_of(arm - between) - a.shift_of(arm);
  }
};

/// Brings the gaps up to date, and puts the friction anchor among the points that are closed. An initial overlap is
/// removed at about the smaller piece's thickness a second, so that bodies which start inside each other do not burst
/// apart.
HOST_DEVICE void refresh(Manifold& manifold, const RelativeMotion& motion, float step) {
  ContactConstraint& touch = manifold.touch;
  float least_gap = kFar<float>;
  UNROLL
  for (int i = 0; i < kMaxPoints; ++i) {
    if (i >= touch.count) break;
    ContactPoint& point = touch.points[i];
    point.gap = manifold.found_gaps[i] + dot(motion.at(point.arm, touch.between), touch.normal);
    least_gap = lesser(least_gap, point.gap);
  }
  manifold.initial_overlap =
      greater(lesser(manifold.initial_overlap - 50 * touch.margin * step, -least_gap - touch.margin), 0.0F);
  Float3 sum;
  float weights = 0;
  UNROLL
  for (int i = 0; i < kMaxPoints; ++i) {
    if (i >= touch.count) break;
    touch.points[i].gap += manifold.initial_overlap;
    const float weight = clamped(1 - 2 * (touch.points[i].gap - greater(least_gap, 0.0F)) / touch.margin, 0, 1);
    sum = sum + touch.points[i].arm * weight;
    weights += weight;
  }
  touch.middle = sum * (1 / weights);
}

/// Stores a pair's manifold, and claims its colour. Its place among the manifolds depends on timing, but nothing
/// depends on that place.
HOST_DEVICE void keep(const WorldView& world, u32 pair, const Manifold& manifold) {
  const u32 slot = atomic_add(world.now().manifolds, 1U);
  world.next().manifold_of[pair] = slot;
  if (slot >= world.manifold_room) return;
  world.next().manifolds[slot] = manifold;
  const ContactConstraint& touch = manifold.touch;
  if (touch.watch == Watch::trigger) return;
  const auto claim = [&](BodyIndex body) {
    if (!world.is_dynamic(body)) return;
    if (touch.colour != kNone)
      atomic_or(world.claims[body].used, 1U << touch.colour);
    else if (atomic_add(world.claims[body].uncoloured, 1U) == kHubContacts)
      atomic_store(world.now().has_hubs, 1U);
  };
  claim(touch.a);
  claim(touch.b);
  if (touch.colour == kNone) world.uncoloured[atomic_add(world.now().uncoloured, 1U)] = slot;
}

/// Finds each pair's manifold of the last step, and recycles it or hands the pair on.
struct MatchPairs {
  WorldView world;

  HOST_DEVICE bool recycle(u32 pair, Manifold manifold) const {
    const ContactConstraint& touch = manifold.touch;
    const RelativeMotion motion(manifold, world.body_poses[touch.a], world.body_poses[touch.b]);
    // Sinking in changes the points far less than sliding or lifting does.
    const Float3 shift = motion.at({}, touch.between);
    const float moved = length(shift - touch.normal * (0.98F * lesser(dot(shift, touch.normal), 0.0F))) +
                        (motion.a.inverse() * motion.b).angle() * world.traits[touch.a].outer_radius;
    // The arms stay as they were even if both bodies turn together, and on a turntable that would make things creep.
    const float most_angle = world.is_dynamic(touch.b) ? 0.1F : 0.001F;
    if (moved >= manifold.reuse_distance || motion.b.angle() > most_angle) return false;
    refresh(manifold, motion, world.constants.step);
    keep(world, pair, manifold);
    return true;
  }

  HOST_DEVICE void operator()(u32 pair) const {
    const u32 owner = world.owners[pair];
    const u32 other = world.next().others[pair];
    const Collider a = world.colliders[owner];
    const Collider b = world.colliders[other];
    const bool is_fresh = (world.traits[a.body].is_fresh | world.traits[b.body].is_fresh) != 0;
    const u32 last = is_fresh ? kNone : world.last().find(owner, other);
    if (last != kNone && recycle(pair, world.last().manifolds[last])) return;
    world.next().manifold_of[pair] = last;
    if (max(world.pieces[a.piece].kind, world.pieces[b.piece].kind) <= PieceKind::box)
      world.pending[atomic_add(world.now().simple_pairs, 1U)] = pair;
    else
      world.pending[world.pair_room - 1 - atomic_add(world.now().general_pairs, 1U)] = pair;
  }
};

/// Warm-starts a new manifold. Each old impulse goes to the nearest new point, so the load is kept however the points
/// have changed.
HOST_DEVICE void inherit(ContactConstraint& touch, ContactConstraint old) {
  touch.colour = old.colour;
  touch.is_touching = old.is_touching;
  if (dot(touch.normal, old.normal) < 0.9F) return;
  UNROLL
  for (int i = 0; i < kMaxPoints; ++i) {
    if (i >= old.count) break;
    int nearest = 0;
    float least = kFar<float>;
    UNROLL
    for (int j = 0; j < kMaxPoints; ++j)
      if (const float apart = squared(touch.points[j].arm - old.points[i].arm); j < touch.count && apart < least)
        nearest = j, least = apart;
    UNROLL
    for (int j = 0; j < kMaxPoints; ++j) touch.impulses.normal[j] += j == nearest ? old.impulses.normal[i] : 0;
  }
  touch.impulses.sliding = across(old.impulses.sliding, touch.normal);
  touch.impulses.twisting = old.impulses.twisting;
}

/// How far a piece may move and keep its contact points, as a share of the margin. A piece that rolls changes its point
/// of contact as soon as it moves.
HOST_DEVICE float reuse_share(PieceKind kind) {
  return kind == PieceKind::sphere ? 0 : kind == PieceKind::capsule || kind == PieceKind::cylinder ? 0.1F : 1;
}

template <bool kSimple>
struct Collide {
  WorldView world;

  struct Found {
    Patch patch;
    Float3 normal, advance;
  };

  /// Adds a contact point for the ball inscribed in a fast piece, since a small face could turn aside and let the
  /// piece's centre go on.
  HOST_DEVICE static void add_core(Patch& patch, Convex<kSimple> a, const Convex<kSimple>& b, Float3 normal,
                                   float margin) {
    a.kind = PieceKind::sphere;
    a.half = all(a.piece->inner_radius);
    const Separation core = separation_of(a, b, margin);
    if (dot(core.normal, normal) > 0.999F) patch.add({core.point, core.distance});
  }

  /// Finds the contact points of two pieces. It works about the centre of `of_a`, so that pieces far from the world's
  /// origin lose no digits.
  HOST_DEVICE Found find(const Placed& of_a, const Placed& of_b, float margin) const {
    auto a = Convex<kSimple>::of(world, of_a.piece, of_a.turn, {});
    auto b = Convex<kSimple>::of(world, of_b.piece, of_b.turn, of_b.centre - of_a.centre);
    const Float3 travel = of_a.travel - of_b.travel;
    const float swing = of_a.swing + of_b.swing;
    const float slack = margin + swing + world.constants.fall;
    b.trim_about({}, 2 * a.piece->outer_radius + length(travel) + slack);
    auto [separation, time] = advance(a, b, travel, margin, slack);
    if (time > 1) return {};

    const bool will_meet = separation.distance < dot(travel, separation.normal) * (1 - time) + swing;
    const float slop = clamped(4 * world.constants.sag, margin / 4, 4 * margin);
    const bool is_smoothed =
        of_b.role != Role::dynamic && world.traits[of_b.body].watch != Watch::trigger &&
        smooth_over(a, b, {travel, direction_or(world.constants.gravity, {}), slop, slack}, separation);
    const ContactPoint nearest{separation.point, separation.distance};
    if (a.is(PieceKind::sphere) || b.is(PieceKind::sphere)) return {{{nearest}, 1}, separation.normal, a.centre};

    // A fast body that is stopped at one corner brings the others in within the same step.
    const float closing = greater(dot(travel, separation.normal), 0.0F);
    Patch patch =
        clipped_patch(a, b, separation.normal, margin, greater(separation.distance, 0.0F) + 2 * (slack + closing));
    if (is_smoothed || kSimple) {
      if (patch.count == 0 && will_meet && nearest.gap > (is_smoothed ? -slop : -kFar<float>)) patch = {{nearest}, 1};
    } else if (patch.count == 0 || patch.points[0].gap > nearest.gap + margin / 4) {
      patch.add(nearest);
    }
    if (!kSimple && patch.count > 0 && closing > a.piece->inner_radius)
      add_core(patch, a, b, separation.normal, margin);
    return {patch, separation.normal, a.centre};
  }

  HOST_DEVICE void operator()(u32 item) const {
    const u32 pair = world.pending[kSimple ? item : world.pair_room - 1 - item];
    const u32 last = world.next().manifold_of[pair];
    world.next().manifold_of[pair] = kNone;
    const u32 owner = world.owners[pair];
    const u32 other = world.next().others[pair];
    // Body a is always dynamic, so only b can be static or kinematic.
    const bool is_swapped = world.placed[owner].role != Role::dynamic;
    const Placed a = world.placed[is_swapped ? other : owner];
    const Placed b = world.placed[is_swapped ? owner : other];
    const Piece& piece_a = world.pieces[a.piece];
    const Piece& piece_b = world.pieces[b.piece];
    const float margin = b.role == Role::dynamic ? lesser(margin_of(piece_a), margin_of(piece_b)) : margin_of(piece_a);
    const Found found = find(a, b, margin);
    if (found.patch.count == 0) return;

    const BodyPose pose_a = world.body_poses[a.body];
    const BodyPose pose_b = world.body_poses[b.body];
    Manifold manifold{.touch{.a = a.body,
                             .b = b.body,
                             .count = short(found.patch.count),
                             .watch = max(world.traits[a.body].watch, world.traits[b.body].watch),
                             .normal = found.normal,
                             .friction = sqrt(world.traits[a.body].friction * world.traits[b.body].friction),
                             .between = pose_b.position - pose_a.position - found.advance,
                             .restitution = greater(world.traits[a.body].restitution, world.traits[b.body].restitution),
                             .margin = margin},
                      .turn_a = pose_a.turn,
                      .turn_b = pose_b.turn,
                      .owner = owner,
                      .other = other,
                      .reuse_distance = margin * lesser(reuse_share(piece_a.kind), reuse_share(piece_b.kind))};
    UNROLL
    for (int i = 0; i < kMaxPoints; ++i) {
      if (i >= found.patch.count) break;
      manifold.touch.points[i].arm = found.patch.points[i].arm - found.advance + (a.centre - pose_a.position);
      manifold.found_gaps[i] = found.patch.points[i].gap;
    }
    const bool is_fresh = (world.traits[a.body].is_fresh | world.traits[b.body].is_fresh) != 0;
    manifold.initial_overlap = is_fresh        ? kFar<float>
                               : last != kNone ? world.last().manifolds[last].initial_overlap
                                               : 0;
    refresh(manifold, RelativeMotion(manifold, pose_a, pose_b), world.constants.step);
    if (last != kNone) inherit(manifold.touch, world.last().manifolds[last].touch);
    keep(world, pair, manifold);
  }
};

}  // namespace fulgor::dynamics
