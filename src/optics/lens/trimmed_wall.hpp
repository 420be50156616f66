// The wall between two coaxial surfaces, of which one at least has a rim that is no circle in a plane.
#pragma once

#include "optics/lens/wall.hpp"

namespace fulgor::optics {

/// A radius out to which `second` stays beyond `first`, going with the light. Unset if it does to their rims.
std::optional<double> sampled_crossing_radius(const PlacedSurface& first, const PlacedSurface& second);

/// Four planes between equal rectangles. Between round rims, a cylinder from each, and a flat ring next to the smaller.
/// In air between any other pair, a tube that is wider than both, with a plate round each rim. Unset if the wall would
/// cut a surface, and for such a pair in glass.
std::optional<Wall> trimmed_wall(const PlacedSurface& first, const PlacedSurface& second);

}  // namespace fulgor::optics
