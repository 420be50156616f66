// A kernel for work that is many small items, each of which depends on no other.
#pragma once

#include "device/kernel/lane.hpp"

namespace fulgor {

struct ItemProgress {
  u64 start_ns = 0;
  u32 next = 0;  ///< When a launch ends, every item before this one is done.
};

/// Calls `work(item, lane)` for each item, until the items or the time slice run out. Launch it on resident lanes only.
/// These are persistent threads: Aila and Laine (2009), "Understanding the efficiency of ray traversal on GPUs".
template <class Work>
struct EachItem {
  struct Arguments {
    Work work;
    ItemProgress* progress;
    u64 slice_ns;
    u32 count;
    u32 handful;  ///< How many items a warp takes at a time.
  };

  HOST_DEVICE static void run(const Arguments& arguments, u32 lane) {
    const SliceClock clock(arguments.progress->start_ns);
    for (bool may_go_on = true; may_go_on; may_go_on = !warp_any(clock.past(arguments.slice_ns))) {
      const u32 first = warp_atomic_add(arguments.progress->next, arguments.handful);
      if (first >= arguments.count) return;
      const u32 end = min(first + arguments.handful, arguments.count);
      for (u32 item = first + lane % kWarpSize; item < end; item += kWarpSize) arguments.work(item, lane);
    }
  }
};

}  // namespace fulgor
