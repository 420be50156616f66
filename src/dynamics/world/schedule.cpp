#include "dynamics/world/schedule.hpp"

#include "core/format.hpp"
#include "dynamics/kernel/colours.hpp"
#include "dynamics/kernel/continuous_collision.hpp"
#include "dynamics/kernel/control.hpp"
#include "dynamics/kernel/events.hpp"
#include "dynamics/kernel/joint_sweeps.hpp"
#include "dynamics/kernel/manifolds.hpp"
#include "dynamics/kernel/motion.hpp"
#include "dynamics/kernel/sweeps.hpp"
#include "dynamics/world/vectors.hpp"

namespace fulgor::dynamics {
namespace {

/// The soft constraint of a spring of angular frequency w and damping ratio z, over a substep h. Catto (2011), "Soft
/// constraints: reinventing the spring".
Softness softness_of(double w, double z, double h) {
  return {float(w / (2 * z + h * w)), float(1 / (h * w * (2 * z + h * w)))};
}

class Schedule {
 public:
  Schedule(const Store& store, const Settings& settings)
      : store_(store), settings_(settings), room_(store.room()), world_(store.view(constants_of(settings))) {}

  Launches step() && {
    steer(Stage::begin);
    find_pairs();
    make_manifolds();
    colour();
    prepare();
    for (int substep = 0; substep < settings_.substeps; ++substep) {
      add("motion", "Accelerate", Accelerate{world_, substep == 0}, bodies());
      sweep_joints(JointPass::repeat);
      sweep_joints(JointPass::push);
      sweep<Pass::push>();
      add("motion", "Drift", Drift{world_}, bodies());
      sweep_joints(JointPass::relax);
      sweep<Pass::relax>();
    }
    sweep_joints(JointPass::measure);
    if (room_.has_bounces) sweep<Pass::bounce>();
    if (room_.has_watchers) {
      add("events", "ReportTouches", ReportTouches{world_}, manifolds());
      add("events", "ReportLostContacts", ReportLostContacts{world_}, {&now().last_manifolds, room_.manifolds});
    }
    add("continuous_collision", "ContinuousCollision", ContinuousCollision{world_}, movers());
    add("motion", "CommitBodies", CommitBodies{world_}, bodies());
    publish(PublishPoses::When::in_step, bodies());
    steer(Stage::end);
    return std::move(launches_);
  }

  Launches after_edits(bool have_fixtures_changed, bool has_published) && {
    StepState& step_state = *world_.step_state;
    add("edits", "WakeNeighbours", WakeNeighbours{world_}, {&step_state.outcome.last_manifolds, room_.manifolds});
    publish(has_published ? PublishPoses::When::after_edits : PublishPoses::When::at_first,
            {&step_state.bodies, room_.bodies});
    list_colliders(false, world_.movers.members, &step_state.movers);
    if (have_fixtures_changed) {
      list_colliders(true, world_.fixtures.members, &step_state.fixtures);
      build(world_.fixtures, room_.fixtures, &step_state.axes);
    }
    return std::move(launches_);
  }

  Launches before_queries() && {
    build({world_.movers.members, &world_.step_state->movers, world_.movers.nodes}, room_.movers,
          &world_.step_state->axes);
    return std::move(launches_);
  }

 private:
  template <class Work>
  void add(std::string_view file, std::string_view type, const Work& work, Count count) {
    launches_.push_back(for_each(work_name(file, type), work, count));
  }

  [[nodiscard]] Counts& now() const { return world_.now(); }
  [[nodiscard]] Count bodies() const { return {&now().bodies, room_.bodies}; }
  [[nodiscard]] Count movers() const { return {&now().movers, room_.movers}; }
  [[nodiscard]] Count manifolds() const { return {&now().manifolds, room_.manifolds}; }

  void steer(Stage stage, std::size_t room = 0, const u32* group_sizes = nullptr) {
    add("control", "ControlStep", ControlStep{world_.step_state, stage, u32(room), group_sizes, room_.has_hubs},
        {&world_.step_state->one, 1});
  }

  void publish(PublishPoses::When when, Count count) {
    const auto& [a, b, c, d] = store_.poses;
    if (room_.has_poses)
      add("edits", "PublishPoses", PublishPoses{world_, a.data(), b.data(), c.data(), d.data(), when}, count);
  }

  void list_colliders(bool fixed, u32* members, u32* count) {
    const Count colliders{&world_.step_state->colliders, room_.colliders};
    u32* const flags = store_.codes.data();
    add("edits", "FlagColliders", FlagColliders{world_, flags, fixed}, colliders);
    store_.primitives.compact(launches_, flags, members, colliders, count);
  }

  void build(const LinearBvh& tree, std::size_t room, const u32* axes) {
    const Count leaves{tree.count, room};
    BvhWork work{.tree = tree,
                 .leaves = world_.leaves,
                 .spans = store_.spans.data(),
                 .codes = store_.codes.data(),
                 .parents = store_.parents.data(),
                 .visits = store_.visits.data()};
    add("pairs", "PlaceColliders", PlaceColliders{world_, tree.members}, leaves);
    add("tree", "MeasureSpan", MeasureSpan{work}, {axes, 3});
    add("tree", "CodeLeaves", CodeLeaves{work}, leaves);
    const Primitives::Sorted sorted = store_.primitives.sort(launches_, work.codes, tree.members, leaves);
    work.sorted_codes = sorted.keys;
    work.sorted_members = sorted.values;
    add("tree", "LinkNodes", LinkNodes{work}, leaves);
    add("tree", "FitNodes", FitNodes{work}, leaves);
  }

  void find_pairs() {
    build(world_.movers, room_.movers, &now().axes);
    const PairWork work{world_, store_.pair_counts.data(), store_.pair_starts.data(), store_.noted.data()};
    add("pairs", "CountPairs", CountPairs{work}, movers());
    store_.primitives.scan(launches_, work.counts, store_.pair_starts.data(), movers(), &now().pairs);
    steer(Stage::pairs_counted, room_.pairs);
    add("pairs", "ListPairs", ListPairs{work}, movers());
  }

  void make_manifolds() {
    add("control", "ClearBodies", ClearBodies{world_}, bodies());
    add("manifolds", "MatchPairs", MatchPairs{world_}, {&now().pairs, room_.pairs});
    add("manifolds", "Collide<true>", Collide<true>{world_}, {&now().simple_pairs, room_.pairs});
    add("manifolds", "Collide<false>", Collide<false>{world_}, {&now().general_pairs, room_.pairs});
    steer(Stage::manifolds_made, room_.manifolds);
  }

  void colour() {
    for (u32 round = 0; round < kColourRounds; ++round) {
      add("colours", "ProposeColours", ProposeColours{{world_, round}}, {&now().uncoloured, room_.manifolds});
      add("colours", "GrantColours", GrantColours{{world_, round}}, {&now().uncoloured, room_.manifolds});
    }
  }

  void prepare() {
    if (settings_.sleep) {
      add("islands", "JoinIslands", JoinIslands{{world_}}, manifolds());
      if (room_.joints > 0) add("joint_sweeps", "JoinByJoints", JoinByJoints{{world_}}, {&now().joints, room_.joints});
      add("islands", "MarkRestless", MarkRestless{world_}, bodies());
    }
    add("motion", "PrepareBodies", PrepareBodies{world_, settings_.sleep}, bodies());
    add("sweeps", "PrepareContacts", PrepareContacts{world_}, manifolds());
    const Primitives::Sorted sorted = store_.primitives.sort(launches_, world_.groups, nullptr, manifolds(), 1);
    by_group_ = sorted.values;
    steer(Stage::contacts_sorted, 0, sorted.digit_counts);
  }

  void sweep_joints(JointPass pass) {
    for (u32 colour = 0; colour < room_.joint_colours; ++colour)
      add("joint_sweeps", "SolveJoints", SolveJoints{world_, pass, colour},
          {&now().in_joint_colour[colour], room_.joints});
  }

  template <Pass kPass>
  void sweep() {
    const auto type = [](bool is_crowd) {
      return formatted("SolveContacts<fulgor::dynamics::Pass({}), {}>", u32(kPass), is_crowd);
    };
    for (u32 group = kColours; group < (room_.has_hubs ? kGroups : kColours + 1); ++group) {
      add("sweeps", type(true), SolveContacts<kPass, true>{world_, by_group_, group},
          {&now().in_group[group], room_.bodies});
      add("sweeps", "ApplyVelocityDeltas", ApplyVelocityDeltas{world_}, {&now().crowded_bodies, room_.bodies});
    }
    for (u32 colour = 0; colour < kColours; ++colour)
      add("sweeps", type(false), SolveContacts<kPass, false>{world_, by_group_, colour},
          {&now().in_group[colour], room_.bodies});
  }

  const Store& store_;
  const Settings& settings_;
  const Room& room_;
  WorldView world_;
  const u32* by_group_ = nullptr;
  Launches launches_;
};

}  // namespace

WorkName work_name(std::string_view file, std::string_view type) {
  return {formatted("dynamics/kernel/{}.hpp", file), formatted("fulgor::dynamics::{}", type)};
}

// A contact swings once in eight substeps, which is as stiff as one sweep can keep stable. One body that cannot give
// way allows twice that, and so does a joint, whose rows are solved together.
// For substeps in place of iterations see Macklin and others (2019), "Small steps in physics simulation".
Constants constants_of(const Settings& settings) {
  constexpr double kDampingRatio = 10;
  const double step = 1 / settings.rate;
  const double h = step / double(settings.substeps);
  const double w = 2 * kPi<double> / (8 * h);
  const double g = length(to_point(settings.gravity));
  return {.gravity = narrowed(to_point(settings.gravity)),
          .step = float(step),
          .substep = float(h),
          .fall = float(g * step * step),
          .sag = float(g / (w * w)),
          .between_dynamic = softness_of(w, kDampingRatio, h),
          .against_fixed = softness_of(2 * w, kDampingRatio / 2, h),
          .of_joints = softness_of(2 * w, 2, h)};
}

Launches step_launches(const Store& store, const Settings& settings) { return Schedule(store, settings).step(); }

Launches edit_launches(const Store& store, const Settings& settings, bool have_fixtures_changed, bool has_published) {
  return Schedule(store, settings).after_edits(have_fixtures_changed, has_published);
}

Launches query_launches(const Store& store, const Settings& settings) {
  return Schedule(store, settings).before_queries();
}

}  // namespace fulgor::dynamics
