// What both ways of scheduling a warp have in common: a walker for each thread, and the tickets for new trees.
#pragma once

#include "optics/kernel/tree_walker.hpp"

namespace fulgor::optics {

template <class Real, class Light>
class WarpWalker {
 protected:
  HOST_DEVICE WarpWalker(const Schedule& schedule, u32 lane)
      : schedule_(schedule), walker_(schedule, lane), tickets_(schedule.lanes[lane].tickets) {}

  /// Deals consecutive tickets to the free lanes. With `is_packet` they are all of one stratum of the source. The whole
  /// warp must call it.
  template <class Observer>
  HOST_DEVICE void start_trees(Features has, const SceneView<Real>& scene, u32 free_lanes, bool is_packet,
                               Observer& observer) {
    if (!tickets_.refill(schedule_.round, *schedule_.next_ticket)) {
      if (walker_.is_free()) walker_.retire();
      return;
    }
    u32 count = min(u32(count_ones(free_lanes)), tickets_.left);
    if (is_packet) count = min(count, kWarpSize - u32(tickets_.next % kWarpSize));
    const u32 rank = rank_among(free_lanes);
    const u64 ticket = tickets_.use(count) + rank;
    if (walker_.is_free() && rank < count) walker_.start(has, scene, ticket, observer);
  }

  /// Whether the ray's next step is a search among objects, which costs more than a step within a solid.
  HOST_DEVICE bool must_search(const SceneView<Real>& scene) const {
    return walker_.has_ray() && scene[walker_.ray().zone].groups.size() > 0;
  }

  const Schedule& schedule_;
  TreeWalker<Real, Light> walker_;
  Tickets tickets_;
};

}  // namespace fulgor::optics
