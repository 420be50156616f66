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
  settled().device_world.make_room(body_table.world_counts(), shapes, {});
  return *this;
}

Stepper& World::Inside::ready_to_step() {
  if (have_joints_changed) device_world.use(joints.plan(body_table));
  have_joints_changed = false;
  return stepper;
}

void World::Inside::after_step() {
  std::vector<ContactNotice> notes(device_world.outcome().notes);
  device_world.store().notes.download(notes);
  log.add(std::move(notes), device_world.outcome().steps, body_table);
}

std::vector<StepReport> World::step(std::size_t count) { return inside_->ready_to_step().step(count); }

Progress World::tick(std::size_t more_steps, std::optional<double> budget_ms) {
  if (budget_ms) require_positive({}, "budget_ms", *budget_ms);
  return inside_->ready_to_step().tick(more_steps, budget_ms);
}

std::vector<World::Launched> World::profile_step() { return inside_->ready_to_step().profile_step(); }

std::vector<Event> World::take_events() { return std::exchange(inside_->log.events, {}); }

DevicePoses World::device_poses() {
  DeviceWorld& device_world = inside_->device_world;
  if (!device_world.store().room().has_poses) inside_->settled();
  device_world.publish();
  const u64 step = device_world.outcome().steps;
  const auto of_step = [&](u64 number) {
    return reinterpret_cast<const PackedPose*>(device_world.store().poses.at(number % kPoseBuffers).data());
  };
  return {of_step(step), of_step(step - 1), inside_->body_table.world_counts().bodies, step,
          device_world.replayer().last_event};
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
