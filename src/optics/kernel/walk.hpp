// The tracing kernel. Each lane walks ray trees depth first until the slice ends, if need be in the middle of one.
#pragma once

#include "optics/kernel/advance.hpp"
#include "optics/kernel/schedule.hpp"
#include "optics/kernel/source.hpp"
#include "optics/kernel/tallies.hpp"

namespace fulgor::optics {

template <class Real>
struct WalkArguments {
  Features features;
  SceneView<Real> scene;
  Tallies tallies;
  Schedule schedule;
};

template <class Real, class Light, class Config>
class Walk {
 public:
  using Arguments = WalkArguments<Real>;

  HOST_DEVICE static void run(const Arguments& arguments, u32 lane) {
    const Config config(arguments.features);
    const Features has = config.has;
    const Schedule& schedule = arguments.schedule;
    if (schedule.previous != nullptr && schedule.needs_host(*schedule.previous)) return;
    SceneView<Real> scene = arguments.scene;
    if (has.compact) scene.block = copy_to_shared<kCompactQuads<Real>>(scene.block, scene.quads);
    const SliceClock clock(schedule.control->start_ns);
    TallyObserver<Real> observer(has, arguments.tallies, schedule.trails, lane);
    Walk walk(has, schedule, lane);

    // The loop is flat, so a lane that finishes its tree takes a new one while its neighbours go on.
    bool stop = false;
    while (!stop) {
      NO_UNROLL
      for (u32 step = 0; step < schedule.steps_between_checks; ++step) {
        if (walk.state_ == State::between_rays) walk.find_work(has, scene, observer);
        if (walk.is_due(scene)) walk.step(has, scene, observer);
        sync_warp();
      }
      stop = warp_any(walk.must_stop(clock, has.paths && observer.has_overflowed())) ||
             !warp_any(walk.state_ != State::idle);
    }
    walk.park(has);
    observer.finish();
  }

 private:
  enum class State : u32 { between_rays, tracing, stack_full, idle };  // NOLINT(performance-enum-size): a register.

  HOST_DEVICE Walk(Features has, const Schedule& schedule, u32 lane)
      : schedule_(schedule),
        lane_(lane),
        next_ticket_(schedule.lanes[lane].next_ticket),
        tickets_left_(schedule.lanes[lane].tickets_left),
        stack_(schedule.pool, lane, schedule.lanes[lane].depth) {
    ray_.root = in_use(has, schedule.lanes[lane].root);
  }

  /// `root`, with constants for the members that the scene does not use, so that those take no register.
  HOST_DEVICE static Root in_use(Features has, Root root) {
    return {root.index_low, has.paths ? root.index_high : 0, root.line, has.continua ? root.blend : 0,
            has.weights ? root.weight : 1};
  }

  HOST_DEVICE void find_work(Features has, const SceneView<Real>& scene, TallyObserver<Real>& observer) {
    if (stack_.depth() > 0) {
      stack_.pop(has, scene, ray_);
      state_ = State::tracing;
      return;
    }
    const Round& round = schedule_.round;
    if (tickets_left_ == 0) {
      next_ticket_ = atomic_add(*schedule_.next_ticket, u64(round.tickets_at_once));
      if (next_ticket_ >= round.tickets) {
        schedule_.idle_lanes[atomic_add(schedule_.control->idle_count, 1U)] = lane_;
        state_ = State::idle;
        return;
      }
      tickets_left_ = u32(min(u64(round.tickets_at_once), round.tickets - next_ticket_));
    }
    tickets_left_ -= 1;
    const u64 index = round.ray_of(next_ticket_++);
    if (index < round.rays.end && emit(has, scene, index, ray_, observer)) state_ = State::tracing;
  }

  /// Whether this lane takes a step now. A search among objects costs a warp as much for one lane as for all, and more
  /// than a step within a solid. So a ray that needs one waits until a quarter of the warp does. The whole warp must
  /// call it.
  HOST_DEVICE bool is_due(const SceneView<Real>& scene) const {
    const bool is_tracing = state_ == State::tracing;
    const bool must_search = is_tracing && scene[ray_.zone].groups.size() > 0;
    const bool are_enough = 4 * warp_count(must_search) >= warp_count(is_tracing);
    return must_search ? are_enough : is_tracing;
  }

  HOST_DEVICE void step(Features has, const SceneView<Real>& scene, TallyObserver<Real>& observer) {
    // One level is kept free, for the current ray at the end of the slice.
    if (stack_.depth() + most_pushes(has) >= schedule_.pool.levels)
      state_ = State::stack_full;
    else if (!advance(has, scene, ray_, stack_, observer))
      state_ = State::between_rays;
  }

  HOST_DEVICE bool must_stop(const SliceClock& clock, bool lacks_path_rows) const {
    SliceControl& control = *schedule_.control;
    if (state_ == State::stack_full) atomic_max(control.shortage, kShortOfStack);
    if (lacks_path_rows) atomic_max(control.shortage, kShortOfPathRows);
    const bool many_idle = schedule_.are_many(atomic_load(control.idle_count));
    return atomic_load(control.shortage) != 0 || clock.past(many_idle ? schedule_.patience_ns : schedule_.slice_ns);
  }

  HOST_DEVICE void park(Features has) {
    if (state_ == State::tracing || state_ == State::stack_full) stack_.push(has, ray_);
    schedule_.lanes[lane_] = {next_ticket_, tickets_left_, stack_.depth(), in_use(has, ray_.root),
                              has.paths ? min(ray_.hits + 1, kTrailSteps) : 0};
    if (schedule_.can_give(lane_)) schedule_.donor_lanes[atomic_add(schedule_.control->donor_count, 1U)] = lane_;
  }

  const Schedule& schedule_;
  u32 lane_;
  u64 next_ticket_;
  u32 tickets_left_;
  Stack<Real, Light> stack_;
  Ray<Real, Light> ray_;
  State state_ = State::between_rays;
};

}  // namespace fulgor::optics
