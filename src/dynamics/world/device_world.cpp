#include "dynamics/world/device_world.hpp"

#include <algorithm>
#include <utility>

#include "core/format.hpp"

namespace fulgor::dynamics {
namespace {

constexpr double kFullShare = 0.75;

/// Rows go to and from the device in batches of this many, so that moving them needs no more memory.
constexpr std::size_t kBatchRows = 4096;

std::size_t scaled(std::size_t count, double factor) {
  return min(std::size_t(double(count) * factor), std::size_t(kMaxCount - 1));
}

bool is_run(std::span<const u32> rows) {
  return std::ranges::adjacent_find(rows, [](u32 a, u32 b) { return b != a + 1; }) == rows.end();
}

}  // namespace

DeviceWorld::DeviceWorld(Device& device, Settings settings, Headroom headroom)
    : device_(device),
      settings_(std::move(settings)),
      headroom_(headroom),
      store_(device),
      packed_(device, kBatchRows * sizeof(Link) / sizeof(Quad), "changes to bodies"),
      rows_(device, kBatchRows, "changes to bodies"),
      replayer_(device.make_replayer(&store_.step_state.data()->outcome, sizeof(Outcome))) {}

Usage DeviceWorld::usage() const {
  return {.device_bytes = store_.bytes_for(store_.room()),
          .replayed_steps = replayed_steps_,
          .compile_seconds = replayer_->compile_seconds};
}

void DeviceWorld::set_gravity(const Vector& gravity) {
  settings_.gravity = gravity;
  is_recorded_ = false;
}

void DeviceWorld::set_host_items(std::size_t items) {
  const auto count = u32(items);
  device_.upload(&store_.step_state.data()->host_items, &count, sizeof count);
}

void DeviceWorld::move_rows(void* table, void* values, std::size_t row_bytes, std::span<const u32> rows,
                            bool to_table) {
  const auto transfer = [&](void* on_device, std::size_t first, std::size_t count) {
    std::byte* const on_host = static_cast<std::byte*>(values) + first * row_bytes;
    to_table ? device_.upload(on_device, on_host, count * row_bytes)
             : device_.download(on_host, on_device, count * row_bytes);
  };
  if (rows.empty()) return;
  if (is_run(rows)) {
    transfer(static_cast<std::byte*>(table) + rows[0] * row_bytes, 0, rows.size());
    return;
  }
  const auto row_quads = u32(row_bytes / sizeof(Quad));
  for (std::size_t first = 0; first < rows.size(); first += kBatchRows) {
    const std::size_t count = min(kBatchRows, rows.size() - first);
    rows_.upload(rows.subspan(first, count));
    if (to_table) transfer(packed_.data(), first, count);
    run(work_name("edits", "MoveRows"),
        MoveRows{static_cast<Quad*>(table), packed_.data(), rows_.data(), row_quads, to_table}, count * row_quads);
    if (!to_table) transfer(packed_.data(), first, count);
  }
}

void DeviceWorld::grow(const Room& needed, const Room& wished) {
  if (wished == store_.room()) return;
  const std::size_t bytes = store_.bytes_for(store_.room());
  const std::size_t wished_bytes = store_.bytes_for(wished);
  is_recorded_ = false;
  // Only half of the memory counts, since a buffer that cannot grow in place is there twice while it is copied.
  is_short_of_memory_ = wished_bytes - bytes > device_.available_bytes() / 2;
  if (const std::size_t more = store_.bytes_for(needed) - bytes; more > device_.available_bytes())
    throw OutOfMemory(formatted(
        "{} is out of memory: {} bodies with {} pairs and {} contacts need {:.1f} MB more, and {:.1f} MB are "
        "available. The world is as it was after step {}. Remove bodies, or see whether many are at one place.",
        device_.name(), needed.bodies, needed.pairs, needed.manifolds, double(more) / 1e6,
        double(device_.available_bytes()) / 1e6, outcome_.steps));
  store_.grow(is_short_of_memory_ ? needed : wished);
}

// A pile of cubes has about 8 pairs and 3 contacts for each cube. This much room lets the buffers grow before a step
// overflows them.
Room DeviceWorld::with_headroom(Room room) const {
  if (headroom_ == Headroom::none) return room;
  const double factor = headroom_ == Headroom::ample ? 4 : 1;
  room.pairs = max(room.pairs, scaled(room.movers + 64, 6 * factor));
  room.manifolds = max(room.manifolds, scaled(room.movers + 64, 2.5 * factor));
  return room;
}

void DeviceWorld::make_room(const WorldCounts& world_counts, const ShapeTable& shapes, const Needs& needs) {
  const bool was_recorded = std::exchange(is_recorded_, false);
  is_recorded_ = !store_.catch_up(shapes) && was_recorded;
  Room needed = store_.room();
  needed.add(needs);
  Room wished = needed;
  for (const auto count :
       {&WorldCounts::bodies, &WorldCounts::colliders, &WorldCounts::movers, &WorldCounts::fixtures}) {
    if (world_counts.*count <= needed.*count) continue;
    wished.*count = max(world_counts.*count, scaled(needed.*count, 1.5));
    needed.*count = world_counts.*count;
  }
  grow(needed, with_headroom(wished));
}

void DeviceWorld::make_room_for_joints(std::size_t joints) {
  if (joints <= store_.room().joints) return;
  Room needed = store_.room();
  Room wished = needed;
  wished.joints = max(joints, scaled(needed.joints, 1.5));
  needed.joints = joints;
  grow(needed, wished);
}

void DeviceWorld::use(const JointPlan& plan) {
  if (store_.room().joints == 0) return;
  Room room = store_.room();
  room.joint_colours = max(room.joint_colours, plan.colours);
  grow(room, room);
  store_.links_by_colour.upload(plan.by_colour);
  store_.exclusion_ranges.upload(plan.exclusion_ranges);
  store_.exclusions.upload(plan.exclusions);
  before_joint_colour_ = plan.before_colour;
  is_edited_ = true;
}

void DeviceWorld::note_edit(const WorldCounts& world_counts, bool of_fixtures) {
  world_counts_ = world_counts;
  is_edited_ = true;
  have_fixtures_changed_ |= of_fixtures;
}

void DeviceWorld::resume(u64 steps, std::span<const Manifold> manifolds) {
  const auto count = u32(manifolds.size());
  outcome_ = {.steps = steps, .pairs = count, .manifolds = count, .last_manifolds = count};
  grow_for_outcome();
  // A pair that had no manifold is as good as none.
  std::vector<Range> owned(world_counts_.colliders);
  std::vector<u32> others;
  std::vector<u32> numbers;
  for (const Manifold& manifold : manifolds) {
    Range& range = owned[manifold.owner];
    range = {range.size() > 0 ? range.first : int(others.size()), int(others.size()) + 1};
    numbers.push_back(others.size());
    others.push_back(manifold.other);
  }
  Store::Side& side = store_.sides[0];
  side.owned.upload(owned);
  side.others.upload(others);
  side.manifold_of.upload(numbers);
  side.manifolds.upload(manifolds);
}

std::vector<Manifold> DeviceWorld::last_manifolds() const {
  std::vector<Manifold> manifolds(outcome_.last_manifolds);
  store_.sides.at(outcome_.side).manifolds.download(manifolds);
  std::ranges::sort(manifolds, {}, [](const Manifold& manifold) { return u64(manifold.owner) << 32 | manifold.other; });
  return manifolds;
}

bool DeviceWorld::is_getting_full() const {
  return headroom_ != Headroom::none && !is_short_of_memory_ &&
         (outcome_.pairs > scaled(store_.room().pairs, kFullShare) ||
          outcome_.manifolds > scaled(store_.room().manifolds, kFullShare));
}

void DeviceWorld::grow_for_outcome() {
  // If memory runs out, the next try must start clean, and find out again what it needs.
  const Outcome outcome = std::exchange(outcome_, {outcome_.steps, outcome_.side, 0, 0, 0, outcome_.last_manifolds});
  is_edited_ |= outcome.is_stalled != 0;
  if (outcome.pairs == kMaxCount)
    throw OutOfMemory(
        formatted("Over {} pairs of bodies overlap. The world is as it was after step {}. See whether "
                  "many are at one place.",
                  kMaxCount - 1, outcome.steps));
  Room needed = store_.room();
  needed.has_hubs |= outcome.has_hubs != 0;
  Room wished = needed;
  for (const auto& [room, count] : {std::pair(&Room::pairs, outcome.pairs), {&Room::manifolds, outcome.manifolds}}) {
    if (count <= scaled(needed.*room, headroom_ == Headroom::none ? 1 : kFullShare)) continue;
    wished.*room = scaled(count, headroom_ == Headroom::none ? 1.1 : 1.7);
    needed.*room = max<std::size_t>(needed.*room, count);
  }
  grow(needed, wished);
}

void DeviceWorld::apply_edits() {
  if (!is_edited_) return;
  StepState step_state{outcome_, u32(world_counts_.bodies), u32(world_counts_.colliders), u32(world_counts_.movers),
                       u32(world_counts_.fixtures)};
  std::ranges::copy(before_joint_colour_, step_state.before_joint_colour);
  store_.step_state.upload({&step_state, 1});
  replayer_->run_now(edit_launches(store_, settings_, have_fixtures_changed_, has_published_));
  has_published_ = store_.room().has_poses;
  is_edited_ = have_fixtures_changed_ = is_ready_for_queries_ = false;
}

WorldView DeviceWorld::view_for_queries() {
  apply_edits();
  if (!std::exchange(is_ready_for_queries_, true)) replayer_->run_now(query_launches(store_, settings_));
  WorldView view = store_.view(constants_of(settings_));
  view.movers.count = &view.step_state->movers;
  return view;
}

void DeviceWorld::publish() {
  Room room = store_.room();
  is_edited_ |= !std::exchange(room.has_poses, true);
  grow(room, room);
  apply_edits();
}

void DeviceWorld::get_ready() {
  replayed_steps_ += outcome_.is_stalled;
  if (must_grow()) grow_for_outcome();
  apply_edits();
  is_ready_for_queries_ = false;
  if (is_recorded_) return;
  Launches launches = step_launches(store_, settings_);
  launch_count_ = launches.size();
  replayer_->record(std::move(launches));
  is_recorded_ = true;
}

}  // namespace fulgor::dynamics
