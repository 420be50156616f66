#pragma once

#include "core/diagnostics.hpp"
#include "dynamics/world/warnings.hpp"
#include "dynamics/world/event_log.hpp"
#include "dynamics/world/stepper.hpp"

namespace fulgor::dynamics {

struct World::Inside {
  Inside(std::shared_ptr<Device> on, const Settings& settings, Headroom headroom)
      : device(std::move(on)), keeper(*device, settings, headroom) {}

  /// Writes the colliders of the bodies at these indices.
  void write_colliders(std::span<const u32> indices);

  void wake(std::vector<u32> indices);

  /// With no step under way.
  Inside& settled();
  Inside& ready_for_queries();
  Stepper& ready_to_step();
  void after_step();

  template <class T>
  [[nodiscard]] std::vector<T> of_all_bodies(const Buffer<T>& table) const {
    std::vector<T> rows(roster.census().bodies);
    table.download(rows);
    return rows;
  }

  std::shared_ptr<Device> device;
  Keeper keeper;
  Stepper stepper{keeper, [this] { after_step(); }};
  EventLog log;
  ShapeTable shapes;
  Roster roster;
  JointTable joints;
  bool have_joints_changed = false;
  Diagnostics diagnostics;
  std::vector<std::string> warnings;  ///< Their text, as World::warnings last gave it.
  Doubts doubts;
};

}  // namespace fulgor::dynamics
