#pragma once

#include "core/diagnostics.hpp"
#include "dynamics/world/event_log.hpp"
#include "dynamics/world/stepper.hpp"
#include "dynamics/world/warnings.hpp"

namespace fulgor::dynamics {

struct World::Inside {
  Inside(std::shared_ptr<Device> on, const Settings& settings, Headroom headroom)
      : device(std::move(on)), device_world(*device, settings, headroom) {}

  /// Writes the colliders of the bodies at these indices.
  void write_colliders(std::span<const u32> indices);

  void wake(std::vector<u32> indices);

  /// Waits until no step is under way.
  Inside& settled();
  Inside& ready_for_queries();
  Stepper& ready_to_step();
  void after_step();

  template <class T>
  [[nodiscard]] std::vector<T> of_all_bodies(const Buffer<T>& table) const {
    std::vector<T> rows(body_table.world_counts().bodies);
    table.download(rows);
    return rows;
  }

  std::shared_ptr<Device> device;
  DeviceWorld device_world;
  Stepper stepper{device_world, [this] { after_step(); }};
  EventLog log;
  ShapeTable shapes;
  BodyTable body_table;
  JointTable joints;
  bool have_joints_changed = false;
  Diagnostics diagnostics;
  std::vector<std::string> warnings;  ///< The text of the diagnostics, as World::warnings last gave it.
  BodyWarnings body_warnings;
};

}  // namespace fulgor::dynamics
