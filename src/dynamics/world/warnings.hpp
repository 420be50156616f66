// What a world accepts, but warns of.
#pragma once

#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "dynamics/world/shapes.hpp"
#include "fulgor/dynamics/world.hpp"

namespace fulgor::dynamics {

/// Each kind of warning is given once, for the first body that calls for it, since a world may gain bodies for ever.
class BodyWarnings {
 public:
  /// Adds the warnings about a body that has been checked. `sag` is how far it sinks into another like it, and
  /// `distance` is from the origin.
  void examine(const Body& body, const ShapeRow& shape, double sag, double distance, const Settings& settings,
               const Origin& origin, Diagnostics& diagnostics);

 private:
  bool has_warned_of_sag_ = false, has_warned_of_distance_ = false;
  bool has_warned_of_damping_ = false, has_warned_of_inertia_ = false;
};

}  // namespace fulgor::dynamics
