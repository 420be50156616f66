// A warp that traces scattered light. It has several lanes for each of its threads, and those that wait are in queues
// by what they need next. In each step the threads take lanes of one need, and so run the same code. Laine, Karras and
// Aila (2013), "Megakernels considered harmful: wavefront path tracing on GPUs", do that for a whole GPU. Within a warp
// it needs no atomics or barriers, and a ray stays in registers for as long as its need is the chosen one.
#pragma once

#include "optics/kernel/warp_walker.hpp"

namespace fulgor::optics {

template <class Real, class Light, u32 kLanesPerThread>
class QueueWalker : WarpWalker<Real, Light> {
 public:
  /// At first each thread has a lane, and the others wait as if they needed a new tree.
  HOST_DEVICE QueueWalker(const Schedule& schedule, u32 thread)
      : WarpWalker<Real, Light>(schedule, own_lane(thread, 0)) {
    for (u32 i = 1; i < kLanesPerThread; ++i) {
      enqueue(kTree, (i - 1) * kWarpSize + warp_lane(), own_lane(thread, i), schedule.lanes[own_lane(thread, i)].depth);
    }
    lengths_ = warp_lane() == kTree ? kWaiting : 0;
    sync_warp();
  }

  /// The whole warp must call it, and the next two.
  template <class Observer>
  HOST_DEVICE void step(Features has, const SceneView<Real>& scene, Observer& observer) {
    // A lane that has just been taken gets its ray in the second pass.
    u32 need = kNothing;
    NO_UNROLL
    for (bool may_change = true;; may_change = false) {
      walker_.resume(has, scene);
      need = need_of_lane(has, scene);
      if (!may_change || (chosen_ != kNothing && warp_count(need == chosen_) >= kEnough)) break;
      if (!change_lanes(has, need)) break;
    }
    observer.follow(walker_.lane());
    if (chosen_ == kTree) {
      if (const u32 free_lanes = warp_ballot(walker_.is_free()); free_lanes != 0)
        this->start_trees(has, scene, free_lanes, false, observer);
    } else if (need == chosen_ && need != kNothing) {
      walker_.step(has, scene, observer);
    }
  }

  /// Returns whether the warp has work left.
  HOST_DEVICE bool take_stock(Features /*has*/, u32 /*segments*/, u32 /*steps*/) const {
    return warp_any(!walker_.is_idle() || lengths_ > 0);
  }

  HOST_DEVICE void park(Features has) {
    walker_.set_aside(has);
    sync_warp();
    schedule_.lanes[own_lane(grid_thread(), 0)].tickets = this->tickets_;
    for (u32 i = 0; i < kLanesPerThread; ++i) schedule_.offer_work_of(own_lane(grid_thread(), i));
  }

 private:
  using WarpWalker<Real, Light>::schedule_, WarpWalker<Real, Light>::walker_;

  enum Need : u32 { kTree, kStepInSolid, kSearch, kScatteredChild, kNothing };

  static constexpr u32 kNeedBits = 3;
  static constexpr u32 kWaiting = (kLanesPerThread - 1) * kWarpSize;
  static constexpr u32 kEnough = 26;  ///< With so many lanes of the chosen need, a change is not worth its cost.

  /// Lanes are numbered within the warp.
  struct Queues {
    unsigned char lanes[kNothing][kWaiting];
    u32 depths[kLanesPerThread * kWarpSize];  ///< LaneState has them too, but that is a slow load away.
  };

  HOST_DEVICE static u32 own_lane(u32 thread, u32 i) {
    return (thread / kWarpSize * kLanesPerThread + i) * kWarpSize + thread % kWarpSize;
  }

  HOST_DEVICE static Queues& queues() {
    __shared__ Queues of_warps[kBlockLanes / kWarpSize];
    return of_warps[threadIdx.x / kWarpSize];
  }

  HOST_DEVICE static void enqueue(u32 need, u32 place, u32 lane, u32 depth) {
    const u32 in_warp = lane % (kLanesPerThread * kWarpSize);
    queues().lanes[need][place] = in_warp;
    queues().depths[in_warp] = depth;
  }

  HOST_DEVICE u32 need_of_lane(Features has, const SceneView<Real>& scene) const {
    const auto& ray = walker_.ray();
    if (!walker_.has_ray()) return walker_.is_free() ? kTree : kNothing;
    if (has.scatter && ray.is_pending_scatter()) return kScatteredChild;
    return this->must_search(scene) ? kSearch : kStepInSolid;
  }

  /// In thread i of the warp, the number of threads whose `need` is i.
  HOST_DEVICE static u32 count_with(u32 need) {
    const u32 threads = lanes_with<kNeedBits>(need, warp_lane());
    return warp_lane() < kNothing ? count_ones(threads) : 0;
  }

  /// Chooses the need that fills the warp best. Threads with another one put their lanes into its queue, and take lanes
  /// of the chosen need, as far as there are any. Returns whether any did.
  HOST_DEVICE bool change_lanes(Features has, u32 need) {
    const u32 present = count_with(need);
    const u32 merit = 4 * min(present + lengths_, kWarpSize) + present;  // Rays in registers cost no loads.
    const u32 best = warp_max(merit * kWarpSize + warp_lane());
    chosen_ = best >= kWarpSize ? best % kWarpSize : kNothing;
    const u32 available = shuffle(lengths_, chosen_);
    const u32 others = warp_ballot(need != chosen_);
    if (available == 0 || others == 0) return false;

    const u32 rank = rank_among(others);
    const bool changes = need != chosen_ && rank < available;
    const u32 queue = changes ? need : kNothing;
    const u32 place = shuffle(lengths_, queue) + rank_among(lanes_with<kNeedBits>(queue, queue));
    if (changes) {
      walker_.set_aside(has);
      if (need != kNothing) enqueue(need, place, walker_.lane(), walker_.depth());
      const u32 next = queues().lanes[chosen_][available - 1 - rank];
      walker_.take(own_lane(grid_thread() - warp_lane(), 0) + next, queues().depths[next]);
    }
    lengths_ += count_with(queue) - (warp_lane() == chosen_ ? min(available, u32(count_ones(others))) : 0);
    sync_warp();
    return true;
  }

  u32 lengths_;  ///< Thread i of the warp has the length of the queue for need i.
  u32 chosen_ = kNothing;
};

}  // namespace fulgor::optics
