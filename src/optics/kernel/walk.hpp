// The tracing kernel of a GPU. How a warp is scheduled, by packets or by queues, changes no result.
#pragma once

#include "optics/kernel/packet_walker.hpp"
#include "optics/kernel/queue_walker.hpp"

namespace fulgor::optics {

/// `Config` has the `Walker` of a warp.
template <class Real, class Config>
struct Walk {
  using Arguments = WalkArguments<Real>;
  static_assert(kSharedBytes<Real> == Config::kSharedBytesOnHost);

  HOST_DEVICE static void run(const Arguments& arguments, u32 thread) {
    constexpr Features has{};
    const Schedule& schedule = arguments.schedule;
    if (schedule.is_passed_over()) return;
    SceneView<Real> scene = arguments.scene;
    if (has.compact) scene.block = copy_to_shared<kCompactQuads<Real>>(scene.block, scene.quads);
    const SliceClock clock(schedule.control->start_ns);
    using Sums = OwnArray<Tally, kOwnSums, !has.meshes>;  // A BVH has more use for shared memory as cache.
    Sums sums;
    TallyObserver<Real, Sums> observer(has, arguments.tallies, schedule.trails, thread, sums);
    typename Config::Walker walker(schedule, thread);

    for (bool goes_on = true; goes_on;) {
      const u32 earlier_segments = observer.segments();
      NO_UNROLL
      for (u32 step = 0; step < schedule.steps_between_checks; ++step) {
        walker.step(has, scene, observer);
        sync_warp();
      }
      const bool has_work =
          walker.take_stock(has, observer.segments() - earlier_segments, schedule.steps_between_checks);
      const bool must_stop = schedule.must_stop(clock, observer.shortage());
      goes_on = !warp_any(must_stop) && has_work;
    }
    walker.park(has);
    observer.finish();
  }
};

}  // namespace fulgor::optics
