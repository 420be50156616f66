#pragma once

#include "optics/scene/assembly.hpp"

namespace fulgor::optics {

/// The sun's angular radius at 1 au, in degrees.
constexpr double kSunRadius = 0.2666;

/// The half angle of the cone that a source emits into, in degrees.
double half_angle_of(const Source& source);

/// Of the origins of stored rays, in mm.
Bounds bounds_of(const RaySet& rays);

/// Adds a source to an assembly that has all its objects. The z axis of its part is its direction, and its bounds are
/// its extent.
void place_source(const Source& source, const Pose& parent, Assembly& assembly);

}  // namespace fulgor::optics
