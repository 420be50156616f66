// The triangles that show the shape of a rigid body.
#pragma once

#include <span>

#include "dynamics/world/surface.hpp"

namespace fulgor::dynamics {

/// In the body's frame. A world must have accepted the parts.
Surface triangles_of(std::span<const Part> parts);

}  // namespace fulgor::dynamics
