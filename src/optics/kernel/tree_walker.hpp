// One lane's depth-first walk through ray trees, which a slice may end in the middle of. Each back end decides which
// trees a lane takes, and when it steps: see walk.hpp, and trace/host_walk.hpp.
#pragma once

#include "optics/kernel/advance.hpp"
#include "optics/kernel/schedule.hpp"
#include "optics/kernel/source.hpp"
#include "optics/kernel/tallies.hpp"

namespace fulgor::optics {

template <class Real>
struct WalkArguments {
  FeatureFlags features;
  SceneView<Real> scene;
  Tallies tallies;
  Schedule schedule;
};

/// The size of what the host hands to the kernel, by which a GPU's kernel checks that it lays that out in the same way.
template <class Real>
constexpr u32 kSharedBytes = kRowBytes<Real> + sizeof(WalkArguments<Real>) + sizeof(LaneState) + sizeof(PathRow);

/// Makes the source ray of a ticket. Returns false if there is none to trace.
template <class Real, class Light, class Observer>
HOST_DEVICE bool emit_for_ticket(Features has, const SceneView<Real>& scene, const Round& round, u64 ticket,
                                 Ray<Real, Light>& ray, Observer& observer) {
  const u64 index = round.ray_of(ticket);
  return index - round.rays.first < round.rays.count() &&
         emit(has, scene, in_packet_order(scene, round.rays, index), ray, observer);
}

/// The members of a root that the scene uses.
template <class Visit>
HOST_DEVICE void each_of_root(Features has, Root& root, Visit& visit) {
  visit(root.index_low), visit(root.line);
  if (has.paths || has.chance) visit(root.index_high);
  if (has.continua) visit(root.blend);
  if (has.weights) visit(root.weight);
  if (has.shared_roulette) visit(root.stratum);
}

template <class Real, class Light>
class TreeWalker {
 public:
  HOST_DEVICE TreeWalker(const Schedule& schedule, u32 lane)
      : schedule_(schedule), lane_(lane), stack_(schedule.pool, lane, schedule.lanes[lane].depth) {
    ray_.root = schedule.lanes[lane].root;
  }

  HOST_DEVICE bool has_ray() const { return state_ == State::tracing; }
  /// After `resume`, whether it needs a new tree.
  HOST_DEVICE bool is_free() const { return state_ == State::between_rays; }
  HOST_DEVICE bool is_idle() const { return state_ == State::idle; }
  HOST_DEVICE u32 lane() const { return lane_; }
  HOST_DEVICE u32 depth() const { return stack_.depth(); }
  HOST_DEVICE const Ray<Real, Light>& ray() const { return ray_; }

  /// If its ray has ended, it takes the next one from its stack.
  HOST_DEVICE void resume(Features has, const SceneView<Real>& scene) {
    if (!is_free() || stack_.depth() == 0) return;
    stack_.pop(has, scene, ray_);
    state_ = State::tracing;
  }

  /// Starts on the source ray of a ticket, if that has one.
  template <class Observer>
  HOST_DEVICE void start(Features has, const SceneView<Real>& scene, u64 ticket, Observer& observer) {
    if (emit_for_ticket(has, scene, schedule_.round, ticket, ray_, observer)) state_ = State::tracing;
  }

  /// Starts on a ray whose earlier events are in this lane's trail.
  HOST_DEVICE void start(const Ray<Real, Light>& ray) {
    ray_ = ray;
    state_ = State::tracing;
  }

  /// The round has no more trees for it.
  HOST_DEVICE void retire() {
    schedule_.idle_lanes[atomic_add(schedule_.control->idle_count, 1U)] = lane_;
    state_ = State::idle;
  }

  template <class Observer, class Pace = WholeSteps>
  HOST_DEVICE void step(Features has, const SceneView<Real>& scene, Observer& observer, const Pace& pace = {}) {
    // One level is kept free, for the current ray when the lane is set aside.
    if (stack_.depth() + most_pushes(has) >= schedule_.pool.levels) {
      state_ = State::stack_full;
      atomic_max(schedule_.control->shortage, kShortOfStack);
    } else if (!advance(has, scene, ray_, stack_, observer, pace)) {
      state_ = State::between_rays;
    }
  }

  /// Writes all that another thread needs to go on with the lane, in `packed_quads`.
  HOST_DEVICE void pack(Features has, Quad* quads) {
    EntryWriter writer(quads);
    write_ray(has, ray_, writer);
    each_of_root(has, ray_.root, writer);
    writer(lane_), writer(stack_.depth() * kStates + u32(state_));
    writer.finish();
  }

  HOST_DEVICE void unpack(Features has, const SceneView<Real>& scene, const Quad* quads) {
    EntryReader reader(quads);
    read_ray(has, scene, reader, ray_);
    each_of_root(has, ray_.root, reader);
    u32 depth_and_state = 0;
    reader(lane_), reader(depth_and_state);
    stack_ = {schedule_.pool, lane_, depth_and_state / kStates};
    state_ = State(depth_and_state % kStates);
  }

  HOST_DEVICE static u32 packed_quads(Features has) {
    u32 bytes = entry_bytes<Real, Light>(has) + 2 * sizeof(u32);
    Root root;
    const auto count = [&](auto& number) { bytes += sizeof number; };
    each_of_root(has, root, count);
    return quads_for(bytes);
  }

  /// Leaves the lane's work in memory, for the next slice.
  HOST_DEVICE void set_aside(Features has) {
    if (state_ == State::tracing || state_ == State::stack_full) stack_.push(has, ray_);
    LaneState& state = schedule_.lanes[lane_];
    state.depth = stack_.depth();
    // Members that the scene does not use become constants, so that they take no register.
    Quad quads[2];
    EntryWriter writer(quads);
    each_of_root(has, ray_.root, writer);
    writer.finish();
    EntryReader reader(quads);
    state.root = {};
    each_of_root(has, state.root, reader);
    state.trail_steps = has.paths ? min(ray_.hits + 1, kTrailSteps) : 0;
  }

 private:
  enum class State : u32 { between_rays, tracing, stack_full, idle };  // NOLINT(performance-enum-size): a register.
  static constexpr u32 kStates = 4;

  const Schedule& schedule_;
  u32 lane_;
  Stack<Real, Light> stack_;
  Ray<Real, Light> ray_;
  State state_ = State::between_rays;
};

}  // namespace fulgor::optics
