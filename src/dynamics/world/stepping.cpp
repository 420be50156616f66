// A world's steps and ticks, and what can be read while they run.
#include <utility>

#include "core/require.hpp"
#include "dynamics/world/inside.hpp"

namespace fulgor::dynamics {

static_assert(sizeof(PackedPose) == 28 && sizeof(PublishedPose) == sizeof(PackedPose));

World::Inside& World::Inside::settled() {
  stepper.settle();
  return *this;
}

World::Inside& World::Inside::ready_for_queries() {
  settled().keeper.make_room(roster.census(), shapes, {});
  return *this;
}

Stepper& World::Inside::ready_to_step() {
  if (have_joints_changed) keeper.use(joints.plan(roster));
  have_joints_changed = false;
  return stepper;
}

void World::Inside::after_step() {
  std::vector<Note> notes(keeper.outcome().notes);
  keeper.store().notes.download(notes);
  log.add(std::move(notes), keeper.outcome().steps, roster);
}

std::vector<StepReport> World::step(std::size_t count) { return inside_->ready_to_step().step(count); }

Progress World::tick(std::size_t more_steps, std::optional<double> budget_ms) {
  if (budget_ms) require_positive({}, "budget_ms", *budget_ms);
  return inside_->ready_to_step().tick(more_steps, budget_ms);
}

std::vector<World::Launched> World::profile_step() { return inside_->ready_to_step().profile_step(); }

std::vector<Event> World::take_events() { return std::exchange(inside_->log.events, {}); }

DevicePoses World::device_poses() {
  Keeper& keeper = inside_->keeper;
  if (!keeper.store().room().has_poses) inside_->settled();
  keeper.publish();
  const u64 step = keeper.outcome().steps;
  const auto of_step = [&](u64 number) {
    return reinterpret_cast<const PackedPose*>(keeper.store().poses.at(number % kPoseBuffers).data());
  };
  return {of_step(step), of_step(step - 1), inside_->roster.census().bodies, step, keeper.replayer().last_event};
}

HostPoses World::poses() {
  const DevicePoses there = device_poses();
  HostPoses here{std::vector<PackedPose>(there.count), std::vector<PackedPose>(there.count), there.step};
  if (there.count == 0) return here;
  inside_->device->download_meanwhile(here.current.data(), there.current, there.count * sizeof(PackedPose));
  inside_->device->download_meanwhile(here.previous.data(), there.previous, there.count * sizeof(PackedPose));
  return here;
}

}  // namespace fulgor::dynamics
