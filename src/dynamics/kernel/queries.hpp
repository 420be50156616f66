// Rays, shape casts and overlaps against the two BVHs. Of equal hits the lowest collider wins, whatever the form of the
// BVHs.
#pragma once

#include "dynamics/kernel/rays.hpp"
#include "dynamics/kernel/separation.hpp"
#include "dynamics/kernel/tree.hpp"

namespace fulgor::dynamics {

/// A ray, or one piece of a probe.
struct alignas(16) Query {
  Turn turn;
  Float3 origin;
  PieceIndex piece;
  Float3 direction;
  float length = 0;
  u32 layers = 0;
  u32 first_answer = 0;  ///< Where the list of bodies that it overlaps starts.
};

struct alignas(16) QueryHit {
  Float3 point;
  float distance = 0;
  Float3 normal;
  u32 collider = kNone;
  BodyIndex body;
};

struct QueryWork {
  WorldView world;
  const Query* queries;

  HOST_DEVICE Convex<false> body_piece(const Query& query, const Placed& placed) const {
    return Convex<false>::of(world, placed.piece, placed.turn, placed.centre - query.origin);
  }

  /// Calls `visit` with the colliders whose boxes come within `radius` of the query's path, as far as `reach`.
  template <class Visit>
  HOST_DEVICE void for_each_near(const Query& query, float radius, const float& reach, Visit visit) const {
    const auto safe = [](float x) { return sign_of(x) * greater(fabs(x), 1e-20F); };
    const Float3 inverse = reciprocal({safe(query.direction.x), safe(query.direction.y), safe(query.direction.z)});
    const auto is_near = [&](const Branch& branch) {
      const Float3 low = branch.low - query.origin;
      const Float3 high = branch.high - query.origin;
      const Float3 pad = all(radius) + (absolute(low) + absolute(high) + absolute(query.origin)) * 1e-6F;
      const Float3 enter = least(times(low - pad, inverse), times(high + pad, inverse));
      const Float3 leave = most(times(low - pad, inverse), times(high + pad, inverse));
      return branch.low.x <= branch.high.x && greater(greater(enter.x, enter.y), greater(enter.z, 0.0F)) <=
                                                  lesser(lesser(leave.x, leave.y), lesser(leave.z, reach));
    };
    NO_UNROLL
    for (int i = 0; i < 2; ++i) {
      for_each_leaf(i == 0 ? world.fixtures : world.movers, is_near, [&](u32 collider) {
        const Placed& placed = world.placed[collider];
        if ((placed.layers & query.layers) != 0 && world.traits[placed.body].watch != Watch::trigger)
          visit(collider, placed);
        return true;
      });
    }
  }
};

template <bool kIsRay>
struct FindFirstHits : QueryWork {
  QueryHit* answers;

  HOST_DEVICE QueryHit ray_hit(const Query& ray, const Placed& placed) const {
    const Convex<false> piece = body_piece(ray, placed);
    const Chord chord = chord_of(piece, {piece.to_local({}), piece.axes.to_local(ray.direction)});
    if (chord.is_empty() || chord.enter < 0) return {.distance = kFar<float>};
    return {ray.origin + ray.direction * chord.enter, chord.enter, piece.axes.to_parent(chord.normal)};
  }

  /// Casts a probe by conservative advancement. It stops short by about a thousandth of the probe's thickness.
  HOST_DEVICE QueryHit cast_hit(const Query& cast, const Placed& placed) const {
    auto probe = Convex<false>::of(world, cast.piece, cast.turn, {});
    const Convex<false> piece = body_piece(cast, placed);
    const float margin = margin_of(*probe.piece);
    float distance = 0;
    NO_UNROLL
    for (int round = 0;; ++round) {
      probe.centre = cast.direction * distance;
      const Separation apart = separation_of(probe, piece, margin);
      const float closing = dot(cast.direction, apart.normal);
      if (apart.distance <= margin / 20 + 4 * kEpsilon<float> * distance || round == 32)
        return {cast.origin + apart.point + apart.normal * apart.distance, distance, -apart.normal};
      if (apart.distance >= closing * (cast.length - distance)) return {.distance = kFar<float>};
      distance += (apart.distance - margin / 400) / closing;
    }
  }

  HOST_DEVICE void operator()(u32 item) const { answers[item] = answer(queries[item]); }

  HOST_DEVICE_CALLED QueryHit answer(const Query query) const {
    QueryHit best{.distance = query.length};
    const float radius = kIsRay ? 0 : 1.01F * world.pieces[query.piece].outer_radius;
    for_each_near(query, radius, best.distance, [&](u32 collider, const Placed& placed) {
      const QueryHit hit = kIsRay ? ray_hit(query, placed) : cast_hit(query, placed);
      if (hit.distance < best.distance || (hit.distance == best.distance && collider < best.collider))
        best = {hit.point, hit.distance, hit.normal, collider, placed.body};
    });
    return best;
  }
};

/// Finds the bodies that each probe overlaps. It runs twice: to count them, and then to list them in `bodies`.
struct FindOverlaps : QueryWork {
  u32* counts;
  u32* bodies;

  HOST_DEVICE void operator()(u32 item) const {
    const Query query = queries[item];
    const auto probe = Convex<false>::of(world, query.piece, query.turn, {});
    u32 count = 0;
    for_each_near(query, probe.piece->outer_radius, query.length, [&](u32 /*collider*/, const Placed& placed) {
      if (separation_of(probe, body_piece(query, placed), margin_of(*probe.piece)).distance > 0) return;
      if (bodies) bodies[query.first_answer + count] = placed.body.get();
      ++count;
    });
    counts[item] = count;
  }
};

}  // namespace fulgor::dynamics
