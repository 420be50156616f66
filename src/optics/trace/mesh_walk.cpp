#include "optics/trace/mesh_walk.hpp"

#include <optional>
#include <vector>

#include "optics/kernel/tree_walker.hpp"

namespace fulgor::optics {
namespace {

/// The pace of a lane whose search is made apart from its steps. Making a scattered child is a step of its own.
struct SearchApart {
  static constexpr bool kWaitsAsChild = true;
  const Hit<float>& found;

  [[nodiscard]] Hit<float> search(Features /*has*/, const SceneView<float>& /*scene*/, Line<float> /*line*/,
                                  FaceId /*left*/, ZoneId /*zone*/) const {
    return found;
  }
};

template <class Light>
class MeshWalk {
 public:
  MeshWalk(const WalkArguments<float>& arguments, u32 thread)
      : has_(arguments.features),
        scene_(arguments.scene),
        schedule_(arguments.schedule),
        first_state_(schedule_.lanes[thread * kMeshLanes]),
        observer_(has_, arguments.tallies, schedule_.trails, thread) {
    lanes_.reserve(kMeshLanes);
    for (u32 i = 0; i < kMeshLanes; ++i) lanes_.push_back({{schedule_, thread * kMeshLanes + i}});
    for (Lane& lane : lanes_) busy_.push_back(&lane);
  }

  void run() {
    const SliceClock clock(schedule_.control->start_ns);
    do {
      for (u32 steps = 0; steps < schedule_.steps_between_checks && !busy_.empty(); steps += busy_.size()) step_all();
    } while (!busy_.empty() && !schedule_.must_stop(clock, observer_.shortage()));
    for (Lane& lane : lanes_) {
      lane.walker.set_aside(has_);
      schedule_.offer_work_of(lane.walker.lane());
    }
    observer_.finish();
  }

 private:
  struct Lane {
    TreeWalker<float, Light> walker;
    Hit<float> hit;
    std::optional<GroupSearch<float>> search;
    const FaceGroup<float>* groups = nullptr;
    u32 meshes = 0;  ///< A bit for each of the groups that is a mesh and has yet to be tried.

    [[nodiscard]] bool can_search() const { return walker.has_ray() && !walker.ray().is_pending_scatter(); }
    [[nodiscard]] const FaceGroup<float>& next_mesh() const { return groups[trailing_zeros(meshes)]; }
  };

  void step_all() {
    for (Lane* lane : busy_) {
      find_ray(*lane);
      if (lane->can_search()) start_search(*lane);
    }
    while (try_next_meshes()) {
    }
    for (Lane* lane : busy_)
      if (lane->can_search()) step(*lane);
    std::erase_if(busy_, [](const Lane* lane) { return lane->walker.is_idle(); });
  }

  [[gnu::noinline]] FLATTEN void step(Lane& lane) {
    observer_.follow(lane.walker.lane());
    lane.walker.step(has_, scene_, observer_, SearchApart{lane.hit});
  }

  void find_ray(Lane& lane) {
    auto& walker = lane.walker;
    walker.resume(has_, scene_);
    if (walker.is_free()) {
      Tickets& tickets = first_state_.tickets;
      observer_.follow(walker.lane());
      if (tickets.refill(schedule_.round, *schedule_.next_ticket))
        walker.start(has_, scene_, tickets.use(1), observer_);
      else
        walker.retire();
    }
    if (walker.has_ray() && walker.ray().is_pending_scatter()) step(lane);
  }

  /// All of `nearest_hit` but the meshes.
  FLATTEN void start_search(Lane& lane) {
    const Ray<float, Light>& ray = lane.walker.ray();
    Line<float> line = ray.line;
    renormalize(line.direction);
    const Zone<float>& zone = scene_[ray.zone];
    lane.hit = nearest_in_own_part(has_, scene_, line, ray.face, zone);
    if (zone.groups.size() == 0) return;
    lane.groups = scene_[scene_.groups] + zone.groups.first;
    lane.meshes = lane.search.emplace(has_, scene_, line, ray.face, ray.zone, lane.hit).try_analytic(zone.groups);
  }

  /// Tries one mesh for each lane that has any left. Returns false if none has.
  bool try_next_meshes() {
    std::array<MeshQuery, kMeshLanes> queries;
    std::array<Lane*, kMeshLanes> askers;
    std::size_t count = 0;
    for (Lane* lane : busy_) {
      if (lane->meshes == 0) continue;
      const MeshEntry entry = lane->search->entry_of(lane->next_mesh());
      const auto approach = lane->search->approach(lane->next_mesh());
      queries[count] = {scene_[entry.mesh].root, entry.sides, approach.line, approach.rest};
      askers[count++] = lane;
    }
    if (count == 0) return false;
    answer_queries(scene_.mesh_tables(has_), std::span(queries).first(count));
    for (std::size_t i = 0; i < count; ++i) {
      askers[i]->search->try_mesh(askers[i]->next_mesh(), &queries[i].hit, queries[i].distance);
      askers[i]->meshes &= askers[i]->meshes - 1;
    }
    return true;
  }

  Features has_;
  const SceneView<float>& scene_;
  const Schedule& schedule_;
  LaneState& first_state_;  ///< It has the thread's tickets.
  TallyObserver<float> observer_;
  std::vector<Lane> lanes_;
  std::vector<Lane*> busy_;
};

}  // namespace

template <class Light>
void walk_meshes(const void* arguments, u32 first_thread, u32 end_thread) {
  const auto& walk = *static_cast<const WalkArguments<float>*>(arguments);
  if (walk.schedule.is_passed_over()) return;
  for (u32 thread = first_thread; thread < end_thread; ++thread) MeshWalk<Light>(walk, thread).run();
}

template void walk_meshes<Polarized<float>>(const void*, u32, u32);
template void walk_meshes<Unpolarized<float>>(const void*, u32, u32);

}  // namespace fulgor::optics
