// The copies of an object that stand where a simulation left its bodies.
#pragma once

#include "core/diagnostics.hpp"
#include "fulgor/optics/scene.hpp"
#include "geometry/pose.hpp"

namespace fulgor::optics {

/// For an object with `instances_from`, in its own frame and the scene's units. Throws InputError.
std::vector<Pose> simulated_copies(const Object& object, LengthUnit units, Diagnostics& diagnostics);

}  // namespace fulgor::optics
