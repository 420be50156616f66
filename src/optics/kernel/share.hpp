// The kernel that, between two slices, gives idle lanes part of the busy lanes' work.
#pragma once

#include "optics/kernel/schedule.hpp"

namespace fulgor::optics {

/// No two lanes serve one donor, and no idle lane has two donors, so nothing here needs an atomic.
class Share {
 public:
  struct Arguments {
    Schedule schedule;
    u32 donors;
    u32 idle;
  };

  HOST_DEVICE static void run(const Arguments& arguments, u32 lane) {
    if (lane >= min(arguments.donors, arguments.idle)) return;
    const Schedule& schedule = arguments.schedule;
    const u32 donor = richest_donor(arguments, lane);
    const u32 takers = min((arguments.idle - lane - 1) / arguments.donors + 1, kMaxTakers);
    for (u32 i = 0; i < takers && schedule.can_give(donor); ++i)
      give(schedule, donor, schedule.idle_lanes[lane + i * arguments.donors], takers - i + 1);
  }

 private:
  static constexpr u32 kMaxTakers = 64;

  /// Where donors outnumber idle lanes, each of those has a choice among a few. A deep stack holds more work than a
  /// shallow one, and so do many children.
  HOST_DEVICE static u32 richest_donor(const Arguments& arguments, u32 lane) {
    constexpr u32 kMostChoices = 8;
    const Schedule& schedule = arguments.schedule;
    u32 richest = 0;
    u64 most_work = 0;
    for (u32 i = lane; i < min(arguments.donors, kMostChoices * arguments.idle); i += arguments.idle) {
      const u32 donor = schedule.donor_lanes[i];
      if (const u64 work = u64(schedule.lanes[donor].depth) << 32 | schedule.bottom_children(donor); work > most_work)
        most_work = work, richest = donor;
    }
    return richest;
  }

  /// Hands over one of `parts` parts of the donor's bottom entry, which is its largest.
  HOST_DEVICE static void give(const Schedule& schedule, u32 donor, u32 taker, u32 parts) {
    LaneState& from = schedule.lanes[donor];
    LaneState& to = schedule.lanes[taker];
    from.packets.note_broken_step();
    to.packets.note_broken_step();
    const StackPool& pool = schedule.pool;
    copy_entry(pool, pool.entry(taker, 0), pool.entry(donor, 0));
    to.depth = 1;
    to.root = from.root;
    to.trail_steps = from.trail_steps;
    for (u32 step = 0; step < from.trail_steps; ++step)
      schedule.trails.at(taker, step) = schedule.trails.at(donor, step);
    const u32 children = schedule.bottom_children(donor);
    if (children > 1) {
      u32& donors_end = pool.entry(donor, 0)->word[1];
      donors_end -= max(children / parts, 1U);
      pool.entry(taker, 0)->word[0] = donors_end;
      return;
    }
    from.depth -= 1;
    for (u32 level = 0; level < from.depth; ++level)
      copy_entry(pool, pool.entry(donor, level), pool.entry(donor, level + 1));
  }

  HOST_DEVICE static void copy_entry(const StackPool& pool, Quad* to, const Quad* from) {
    for (u32 i = 0; i < pool.entry_quads; ++i) to[i] = from[i];
  }
};

}  // namespace fulgor::optics
