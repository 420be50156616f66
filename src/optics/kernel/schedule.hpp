// What the lanes of a round share, and what each keeps from one slice to the next.
#pragma once

#include "optics/kernel/event_trail.hpp"
#include "optics/kernel/packet_policy.hpp"
#include "optics/kernel/shortage.hpp"
#include "optics/kernel/stack.hpp"

namespace fulgor::optics {

/// A range of source rays, handed out by ticket. Consecutive tickets are rays of one batch, so the pixels that are
/// being filled at any time fit in the cache. Some tickets lie outside the range, and give no ray.
struct Round {
  RayRange rays;
  u64 start;  ///< The ray of the first ticket.
  u64 tickets;
  u32 row_bits;         ///< A block has 2^row_bits rays of each batch.
  u32 tickets_at_once;  ///< How many a warp takes from the round, or a CPU thread.

  HOST_DEVICE u64 ray_of(u64 ticket) const {
    const u64 row_mask = (1ULL << row_bits) - 1;
    const u64 block_start = ticket & ~((row_mask + 1) * kBatches - 1);
    return start + block_start + (ticket & row_mask) * kBatches + (ticket >> row_bits) % kBatches;
  }
};

/// The tickets that a warp has taken and not yet used. Each of its lanes holds the same.
struct Tickets {
  u64 next;
  u32 left;

  /// Takes more from the round if there are none. Returns false if it has none either. The whole warp must call it.
  HOST_DEVICE bool refill(const Round& round, u64& next_of_round) {
    if (left > 0) return true;
    next = warp_atomic_add(next_of_round, u64(round.tickets_at_once));
    left = next < round.tickets ? u32(min(u64(round.tickets_at_once), round.tickets - next)) : 0;
    return left > 0;
  }
  HOST_DEVICE bool are_spent(const Round& round, u64& next_of_round) const {
    return left == 0 && atomic_load(next_of_round) >= round.tickets;
  }
  /// Returns the first of `count` tickets.
  HOST_DEVICE u64 use(u32 count) {
    left -= count;
    next += count;
    return next - count;
  }
};

struct alignas(16) LaneState {
  Tickets tickets;
  u32 depth;  ///< The depth of its stack, which between slices holds the current ray too.
  Root root;
  u32 trail_steps;  ///< The steps of its event trail that the rays on its stack can need.
  PacketPolicy packets;
  u32 streams;  ///< The number of streams that a CPU thread has waiting.
};

/// How a slice went. The host clears it beforehand.
struct SliceControl {
  u64 start_ns;  ///< It stays 0 if the slice is passed over.
  u32 idle_count;
  u32 donor_count;
  u32 shortage;
  u32 lanes_in_step;  ///< Only a GPU counts these, and the segments.
  u64 segments;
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
  void* stream_stacks;  ///< A StreamStack for each lane, if they are CPU threads that trace streams of rays.
  u32* idle_lanes;      ///< The lanes that ran out of work in the slice.
  u32* donor_lanes;     ///< The lanes that ended the slice with work to spare.
  u64 slice_ns;
  u64 patience_ns;  ///< After this, a slice ends early so that its work can be shared, if many lanes are idle.
  u32 lane_count;
  u32 steps_between_checks;  ///< A power of two.
  bool sorts;                ///< A GPU sorts its lanes, in place of tracing packets.
  bool has_pending_scatter;

  HOST_DEVICE bool are_many(u32 idle_count) const { return 4 * idle_count >= lane_count; }

  /// Whether the round cannot simply go on after a slice: it is over, or work must be shared, or room must be made.
  HOST_DEVICE bool needs_host(const SliceControl& ended) const {
    return ended.start_ns == 0 || ended.shortage != 0 || ended.idle_count == lane_count ||
           (are_many(ended.idle_count) && ended.donor_count > 0);
  }

  HOST_DEVICE bool is_passed_over() const { return previous != nullptr && needs_host(*previous); }

  /// How many children the entry at the bottom of a lane's stack has left; 0 if it is a plain ray.
  HOST_DEVICE u32 bottom_children(u32 lane) const {
    const Quad& head = *pool.entry(lane, 0);
    return has_pending_scatter ? head.word[1] - head.word[0] : 0;
  }
  HOST_DEVICE bool must_stop(const SliceClock& clock, u32 shortage) const {
    if (shortage != 0) atomic_max(control->shortage, shortage);
    const bool many_idle = are_many(atomic_load(control->idle_count));
    const bool is_short = atomic_load(control->shortage) != 0;
    return clock.past(many_idle ? patience_ns : slice_ns) || is_short;
  }

  /// Lists a lane as a donor if it has been set aside with work to spare.
  HOST_DEVICE void offer_work_of(u32 lane) const {
    if (can_give(lane)) donor_lanes[atomic_add(control->donor_count, 1U)] = lane;
  }

  HOST_DEVICE bool can_give(u32 lane) const {
    const LaneState& state = lanes[lane];
    return state.depth > 1 || (state.depth == 1 && bottom_children(lane) > 1);
  }
};

}  // namespace fulgor::optics
