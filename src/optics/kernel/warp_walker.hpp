// How a GPU's warp keeps its threads on the same branches. The host chooses one of two ways for each slice.
//
// With packets, the warp takes source rays that start side by side, and goes through their trees in step: Wald,
// Slusallek, Benthin and Wagner (2001), "Interactive rendering with coherent ray tracing".
//
// With sorting, the threads of a block exchange their lanes before each step, so that neighbours need the same next.
// Laine, Karras and Aila (2013), "Megakernels considered harmful: wavefront path tracing on GPUs", do that for a whole
// GPU. Within a block the rays stay in registers. Its warps also run through the code together, and so fetch each
// instruction once: a step has more of them than the cache holds.
#pragma once

#include "device/kernel/block_sort.hpp"
#include "optics/kernel/tree_walker.hpp"

namespace fulgor::optics {

/// A block has kThreads, and a lane takes kLaneQuads. The whole block must call each function.
template <class Real, class Light, u32 kThreads, u32 kLaneQuads>
class WarpWalker {
 public:
  HOST_DEVICE WarpWalker(const Schedule& schedule, u32 thread)
      : schedule_(schedule),
        walker_(schedule, thread),
        tickets_(schedule.lanes[thread].tickets),
        packets_(schedule.lanes[thread].packets) {
    if (warp_any(!packets_.is_in_step())) packets_.note_broken_step();
  }

  /// `turn` counts the steps.
  template <class Observer>
  HOST_DEVICE void step(Features has, const SceneView<Real>& scene, u32 turn, Observer& observer) {
    walker_.resume(has, scene);
    if (is_due(has, scene, turn, observer)) walker_.step(has, scene, observer);
  }

  /// Takes note that this thread has traced `segments` in the last `steps`. Returns whether the warp goes on.
  HOST_DEVICE bool take_stock(Features has, u32 segments, u32 steps, bool must_stop) {
    // A lane does not wait for a tree that will never start. With sorting it may yet come to another warp's tickets.
    const bool are_spent = tickets_.are_spent(schedule_.round, *schedule_.next_ticket);
    if (!any_of_peers(!are_spent) && walker_.is_free() && walker_.depth() == 0) walker_.retire();
    if (!schedule_.sorts) packets_.note_work(has, warp_sum(segments), warp_count(!walker_.is_idle()) * steps);
    return !any_of_peers(must_stop) && any_of_peers(!walker_.is_idle());
  }

  /// `segments` are those of this thread in the whole slice.
  HOST_DEVICE void park(Features has, u32 segments) {
    walker_.set_aside(has);
    schedule_.offer_work_of(walker_.lane());
    if (schedule_.sorts) packets_.note_broken_step();
    LaneState& state = schedule_.lanes[grid_thread()];
    state.tickets = tickets_;
    state.packets = warp_any(!walker_.is_idle()) ? packets_ : PacketPolicy{};
    const u32 of_warp = warp_sum(segments);
    if (warp_lane() != 0 || of_warp == 0) return;
    atomic_add(schedule_.control->segments, u64(of_warp));
    if (packets_.is_in_step()) atomic_add(schedule_.control->lanes_in_step, kWarpSize);
  }

 private:
  using Sort = BlockSort<kThreads>;

  /// Whether the condition holds in any of the threads that step together with this one.
  HOST_DEVICE bool any_of_peers(bool condition) const {
    return schedule_.sorts ? __syncthreads_or(condition) != 0 : warp_any(condition);
  }

  /// Whether the ray's next step is a search among objects, which costs more than a step within a solid.
  HOST_DEVICE bool must_search(const SceneView<Real>& scene) const {
    return walker_.has_ray() && scene[walker_.ray().zone].groups.size() > 0;
  }

  /// Finds this thread a ray if it has none, and returns whether that takes a step now.
  template <class Observer>
  HOST_DEVICE bool is_due(Features has, const SceneView<Real>& scene, u32 turn, Observer& observer) {
    bool starts = false;
    if (schedule_.sorts) {
      starts = sort_lanes(has, scene, turn);
      observer.follow(walker_.lane());
    } else {
      if (packets_.is_in_step()) {
        // Only the deepest stacks go on. A lane that lacks a branch thus waits until the others are back from it.
        const u32 level = walker_.has_ray() ? walker_.depth() + 1 : 0;
        if (const u32 deepest = warp_max(level); deepest > 0) return level == deepest;
      }
      // Emission costs as much for one lane as for all, so even outside a packet a few lanes wait for more.
      constexpr u32 kBusyPerFree = 4;
      const u32 busy = warp_count(walker_.has_ray());
      starts = busy <= (packets_.waits() ? 0 : kBusyPerFree * warp_count(walker_.is_free()));
      if (busy == 0) packets_.note_common_start();
    }
    if (starts) start_trees(has, scene, observer);
    if (schedule_.sorts) return walker_.has_ray();
    // The same goes for a search among objects.
    constexpr u32 kBusyPerSearch = 4;
    const bool searches = must_search(scene);
    const bool are_enough = kBusyPerSearch * warp_count(searches) >= warp_count(walker_.has_ray());
    return searches ? are_enough : walker_.has_ray();
  }

  /// Deals consecutive tickets to the free lanes. Those of a packet are all of one stratum of the source.
  template <class Observer>
  HOST_DEVICE void start_trees(Features has, const SceneView<Real>& scene, Observer& observer) {
    const u32 free_lanes = warp_ballot(walker_.is_free());
    if (free_lanes == 0) return;
    if (!tickets_.refill(schedule_.round, *schedule_.next_ticket)) {
      if (walker_.is_free() && !schedule_.sorts) walker_.retire();
      return;
    }
    u32 count = min(u32(count_ones(free_lanes)), tickets_.left);
    if (packets_.waits() && !schedule_.sorts) count = min(count, kWarpSize - u32(tickets_.next % kWarpSize));
    const u32 rank = rank_among(free_lanes);
    const u64 ticket = tickets_.use(count) + rank;
    if (walker_.is_free() && rank < count) walker_.start(has, scene, ticket, observer);
    sync_warp();
  }

  /// Free lanes come first, and idle ones last. The others go by their kind of step, and then by their face.
  HOST_DEVICE u32 key_of_lane(Features has, const SceneView<Real>& scene) const {
    if (!walker_.has_ray()) return walker_.is_free() ? 0 : Sort::kKeys - 1;
    constexpr int kFaceBits = 5;
    const auto& ray = walker_.ray();
    const u32 kind = has.scatter && ray.is_pending_scatter() ? 2 : must_search(scene) ? 0 : 1;
    const int dropped_bits = max(32 - leading_zeros(scene.faces.rows - 1) - kFaceBits, 0);
    return 1 + (kind << kFaceBits) + (ray.face.get() >> dropped_bits);
  }

  /// Returns whether enough lanes are free that the block starts new trees.
  HOST_DEVICE bool sort_lanes(Features has, const SceneView<Real>& scene, u32 turn) {
    const auto [rank, free, idle] = sort_.rank(key_of_lane(has, scene));
    // The free lanes go to each warp in turn, so that all use up their tickets.
    const u32 place = rank + (turn % (kThreads / kWarpSize)) * kWarpSize;
    Quad lane[kLaneQuads];
    walker_.pack(has, lane);
    sort_.move(lane, place < kThreads ? place : place - kThreads);
    walker_.unpack(has, scene, lane);
    constexpr u32 kEmployedPerFree = 8;
    return kEmployedPerFree * free >= kThreads - idle;
  }

  const Schedule& schedule_;
  TreeWalker<Real, Light> walker_;
  Tickets tickets_;
  PacketPolicy packets_;
  Sort sort_;
};

}  // namespace fulgor::optics
