// A warp that traces packets: its lanes take source rays that start side by side, and go through their trees in step,
// so that they take the same branches. Wald, Slusallek, Benthin and Wagner (2001), "Interactive rendering with coherent
// ray tracing".
#pragma once

#include "optics/kernel/warp_walker.hpp"

namespace fulgor::optics {

template <class Real, class Light>
class PacketWalker : WarpWalker<Real, Light> {
 public:
  HOST_DEVICE PacketWalker(const Schedule& schedule, u32 lane)
      : WarpWalker<Real, Light>(schedule, lane), packets_(schedule.lanes[lane].packets) {
    if (warp_any(!packets_.is_in_step())) packets_.note_broken_step();
  }

  /// The whole warp must call it, and the two below.
  template <class Observer>
  HOST_DEVICE void step(Features has, const SceneView<Real>& scene, Observer& observer) {
    if (is_due(has, scene, observer)) walker_.step(has, scene, observer);
  }

  /// Takes note that this lane has traced `segments` in the last `steps`. Returns whether the warp has work left.
  HOST_DEVICE bool take_stock(Features has, u32 segments, u32 steps) {
    // A lane does not wait for a packet that will never start.
    if (walker_.is_free() && walker_.depth() == 0 && this->tickets_.are_spent(schedule_.round, *schedule_.next_ticket))
      walker_.retire();
    const u32 employed = warp_count(!walker_.is_idle());
    packets_.note_work(has, warp_sum(segments), employed * steps);
    return employed > 0;
  }

  HOST_DEVICE void park(Features has) {
    walker_.set_aside(has);
    LaneState& state = schedule_.lanes[walker_.lane()];
    state.tickets = this->tickets_;
    state.packets = warp_any(!walker_.is_idle()) ? packets_ : PacketPolicy{};
    schedule_.offer_work_of(walker_.lane());
  }

 private:
  using WarpWalker<Real, Light>::schedule_, WarpWalker<Real, Light>::walker_;

  /// Finds this lane a ray if it has none, and returns whether it takes a step now.
  template <class Observer>
  HOST_DEVICE bool is_due(Features has, const SceneView<Real>& scene, Observer& observer) {
    walker_.resume(has, scene);
    if (packets_.is_in_step()) {
      // Only the deepest stacks go on. A lane that lacks a branch thus waits until the others are back from it.
      const u32 level = walker_.has_ray() ? walker_.depth() + 1 : 0;
      if (const u32 deepest = warp_max(level); deepest > 0) return level == deepest;
    }
    if (const u32 free_lanes = warp_ballot(walker_.is_free()); free_lanes != 0) {
      // Emission costs as much for one lane as for all, so even outside a packet a few lanes wait for more.
      constexpr u32 kBusyPerFree = 4;
      const u32 busy = warp_count(walker_.has_ray());
      if (busy <= (packets_.waits() ? 0 : kBusyPerFree * count_ones(free_lanes)))
        this->start_trees(has, scene, free_lanes, packets_.waits(), observer);
      if (busy == 0) packets_.note_common_start();
    }
    // The same goes for a search among objects.
    constexpr u32 kBusyPerSearch = 4;
    const bool must_search = this->must_search(scene);
    const bool are_enough = kBusyPerSearch * warp_count(must_search) >= warp_count(walker_.has_ray());
    return must_search ? are_enough : walker_.has_ray();
  }

  PacketPolicy packets_;
};

}  // namespace fulgor::optics
