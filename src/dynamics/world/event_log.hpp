// Turns the device's notes, which are about colliders, into events about bodies. A ball that rolls over many triangles
// touches their mesh once.
#pragma once

#include <map>

#include "dynamics/kernel/world_view.hpp"
#include "dynamics/world/body_table.hpp"
#include "fulgor/dynamics/world.hpp"

namespace fulgor::dynamics {

class EventLog {
 public:
  /// For a world that has just been restored.
  void recall(std::span<const Manifold> manifolds, const BodyTable& body_table);
  void add(std::vector<Note> notes, u64 step, const BodyTable& body_table);

  std::vector<Event> events;

 private:
  struct Touching {
    BodyId a, b;
    bool is_trigger = false;
    int colliders = 0;
  };

  std::map<std::pair<u32, u32>, Touching> touching_;  ///< By the lower index and then the higher.
};

}  // namespace fulgor::dynamics
