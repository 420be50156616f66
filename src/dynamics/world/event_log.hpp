// Turns the device's contact notices, which are about colliders, into events about bodies. A ball that rolls over many
// triangles touches their mesh once.
#pragma once

#include <map>

#include "dynamics/kernel/world_view.hpp"
#include "dynamics/world/body_table.hpp"
#include "fulgor/dynamics/world.hpp"

namespace fulgor::dynamics {

class EventLog {
 public:
  /// Learns from the manifolds of a restored world which pairs are touching.
  void recall(std::span<const Manifold> manifolds, const BodyTable& body_table);
  void add(std::vector<ContactNotice> notes, u64 step, const BodyTable& body_table);

  std::vector<Event> events;

 private:
  struct Touching {
    BodyId a, b;
    bool is_trigger = false;
    int colliders = 0;
  };

  /// The pairs that touch, by the lower body index and then the higher.
  std::map<std::pair<u32, u32>, Touching> touching_;
};

}  // namespace fulgor::dynamics
