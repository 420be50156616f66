// The tracing kernel of a CPU: which rays a thread traces in streams, and which one by one. That changes no result.
#pragma once

#include <optional>

#include "optics/trace/streams/stream_walker.hpp"

namespace fulgor::optics {

template <class Real, class Light>
class HostWalk {
 public:
  /// `step` is needed only if the schedule has memory for streams. Otherwise all rays are walked one by one.
  /// A lambda that stayed a call would keep the ray in memory, and so everything is inlined.
  [[gnu::noinline]] FLATTEN static void run(const WalkArguments<Real>& arguments, u32 lane, StreamStep step) {
    const Features has = arguments.features;
    const Schedule& schedule = arguments.schedule;
    if (schedule.is_passed_over()) return;
    const SceneView<Real> scene = arguments.scene;
    const SliceClock clock(schedule.control->start_ns);
    TallyObserver<Real> observer(has, arguments.tallies, schedule.trails, lane);
    TreeWalker<Real, Light> walker(schedule, lane);
    Tickets tickets = schedule.lanes[lane].tickets;
    Streams streams;
    if constexpr (kHasStreams) {
      if (schedule.stream_stacks != nullptr)
        streams.emplace(arguments, step, static_cast<StreamStack*>(schedule.stream_stacks)[lane],
                        schedule.lanes[lane].streams, observer);
    }

    for (bool is_gathering = false, goes_on = true; goes_on;) {
      for (u32 steps = 0; steps < schedule.steps_between_checks && !walker.is_idle(); ++steps) {
        walker.resume(has, scene);
        if (walker.is_free() && (is_gathering || !serve_streams(streams, walker, steps))) {
          if (!tickets.refill(schedule.round, *schedule.next_ticket)) {
            walker.retire();
            break;
          }
          Ray<Real, Light> ray;
          is_gathering |= streams && tickets.left >= kFewestStreamRays;
          if (emit_for_ticket(has, scene, schedule.round, tickets.use(1), ray, observer)) {
            if (!is_gathering)
              walker.start(ray);
            else if constexpr (kHasStreams)
              streams->add(ray, has.paths ? schedule.trails.at(lane, 0) : 0);
          }
          is_gathering = is_gathering && tickets.left > 0 && streams->has_room();
        }
        if (walker.has_ray()) walker.step(has, scene, observer);
      }
      goes_on = !schedule.must_stop(clock, observer.shortage()) && !walker.is_idle();
    }
    walker.set_aside(has);
    schedule.lanes[lane].tickets = tickets;
    schedule.lanes[lane].streams = streams ? streams->depth() : 0;
    schedule.offer_work_of(lane);
    observer.finish();
  }

 private:
  static constexpr bool kHasStreams = sizeof(Real) == sizeof(float);
  using Streams = std::optional<StreamWalker<std::conditional_t<kHasStreams, Light, Unpolarized<float>>>>;

  /// Works on the waiting streams, and counts that in `steps`. Returns false if there are none.
  static bool serve_streams(Streams& streams, TreeWalker<Real, Light>& walker, u32& steps) {
    constexpr u32 kRaysForOneStep = 4;
    if (!streams || streams->depth() == 0) return false;
    if constexpr (kHasStreams) {
      if (streams->has_single_ray())
        walker.start(streams->take_single_ray());
      else
        steps += streams->advance() / kRaysForOneStep;
    }
    return true;
  }
};

}  // namespace fulgor::optics
