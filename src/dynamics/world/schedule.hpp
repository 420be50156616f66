// The launches of a step, and of what the host's changes call for, in order.
#pragma once

#include "dynamics/kernel/edits.hpp"
#include "dynamics/world/store.hpp"
#include "fulgor/dynamics/world.hpp"

namespace fulgor::dynamics {

/// The name by which NVRTC finds the work `type` in dynamics/kernel/`file`.hpp.
WorkName work_name(std::string_view file, std::string_view type);

Constants constants_of(const Settings& settings);

Launches step_launches(const Store& store, const Settings& settings);

/// Wakes what was disturbed, and lists the colliders again.
Launches edit_launches(const Store& store, const Settings& settings, bool have_fixtures_changed, bool has_published);

/// Builds the BVH of the moving colliders where they are now.
Launches query_launches(const Store& store, const Settings& settings);

}  // namespace fulgor::dynamics
