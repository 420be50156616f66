// What the lanes of a round share, and what each keeps from one slice to the next.
#pragma once

#include "optics/kernel/event_trail.hpp"
#include "optics/kernel/stack.hpp"

namespace fulgor::optics {

/// A range of source rays, handed out by ticket. Consecutive tickets are rays of one batch, so the pixels that are
/// being filled at any time fit in the cache. Some tickets of the last block lie past the end, and give no ray.
struct Round {
  RayRange rays;
  u64 tickets;
  u32 row_bits;  ///< A block has 2^row_bits rays of each batch.
  u32 tickets_at_once;

  HOST_DEVICE u64 ray_of(u64 ticket) const {
    const u64 row_mask = (1ULL << row_bits) - 1;
    const u64 block_start = ticket & ~((row_mask + 1) * kBatches - 1);
    return rays.first + block_start + (ticket & row_mask) * kBatches + (ticket >> row_bits) % kBatches;
  }
};

struct LaneState {
  u64 next_ticket;
  u32 tickets_left;
  u32 depth;  ///< The depth of its stack, which between slices holds the current ray too.
  Root root;
  u32 trail_steps;  ///< The steps of its event trail that the rays on its stack can need.
};

/// What a slice can run short of. If it lacks both, the greater code is reported.
constexpr u32 kShortOfStack = 1;
constexpr u32 kShortOfPathRows = 2;

/// How a slice went. The host clears it beforehand.
struct SliceControl {
  u64 start_ns;  ///< It stays 0 if the slice is passed over.
  u32 idle_count;
  u32 donor_count;
  u32 shortage;
};

struct Schedule {
  Round round;
  StackPool pool;
  Trails trails;
  u64* next_ticket;
  SliceControl* control;
  /// The slice that this one is queued behind, if the host has not looked at it. Else null.
  const SliceControl* previous;
  LaneState* lanes;
  u32* idle_lanes;   ///< The lanes that ran out of work in the slice.
  u32* donor_lanes;  ///< The lanes that ended the slice with work to spare.
  u64 slice_ns;
  u64 patience_ns;  ///< After this, a slice ends early so that its work can be shared, if many lanes are idle.
  u32 lane_count;
  u32 steps_between_checks;
  bool has_pending_scatter;

  HOST_DEVICE bool are_many(u32 idle_count) const { return 4 * idle_count >= lane_count; }

  /// Whether the round cannot simply go on after a slice: it is over, or work must be shared, or room must be made.
  HOST_DEVICE bool needs_host(const SliceControl& ended) const {
    return ended.start_ns == 0 || ended.shortage != 0 || ended.idle_count == lane_count ||
           (are_many(ended.idle_count) && ended.donor_count > 0);
  }

  /// How many children the entry at the bottom of a lane's stack has left; 0 if it is a plain ray.
  HOST_DEVICE u32 bottom_children(u32 lane) const {
    const Quad& head = *pool.entry(lane, 0);
    return has_pending_scatter ? head.word[1] - head.word[0] : 0;
  }
  HOST_DEVICE bool can_give(u32 lane) const {
    const LaneState& state = lanes[lane];
    return state.depth + state.tickets_left > 1 || (state.depth == 1 && bottom_children(lane) > 1);
  }
};

}  // namespace fulgor::optics
