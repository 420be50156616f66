// The tracing kernel of a GPU. How a warp is scheduled, by packets or by sorting, changes no result.
#pragma once

#include "optics/kernel/warp_walker.hpp"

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
    typename Config::Walker walker(schedule, thread);
    TallyObserver<Real> observer(has, arguments.tallies, schedule.trails, thread);

    for (u32 turn = 0;;) {
      const u32 earlier_segments = observer.segments();
      NO_UNROLL
      do {
        walker.step(has, scene, turn, observer);
        sync_warp();
      } while ((++turn & (schedule.steps_between_checks - 1)) != 0);
      if (!walker.take_stock(has, observer.segments() - earlier_segments, schedule.steps_between_checks,
                             schedule.must_stop(clock, observer.shortage())))
        break;
    }
    walker.park(has, observer.segments());
    observer.finish();
  }
};

}  // namespace fulgor::optics
