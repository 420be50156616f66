// The wall that joins the rims of two surfaces: a lens's edge, or a piece of its barrel.
#pragma once

#include <optional>
#include <vector>

#include "optics/lens/layout.hpp"

namespace fulgor::optics {

struct WallPiece {
  Patch patch;
  int inner_side;
};

struct Wall {
  std::vector<WallPiece> pieces;
  bool is_last_resort = false;  ///< It is one cone, and both surfaces lie within it. See Cell::last_resort.
};

/// Whether two surfaces share their vertex, their axis and their curvature.
bool coincide(const PlacedSurface& first, const PlacedSurface& second);

/// The radius out to which `second` stays beyond `first`, going with the light. Unset if it does to their rims, or if
/// the two share no axis.
std::optional<double> crossing_radius(const PlacedSurface& first, const PlacedSurface& second);

/// A cone from rim to rim or, where that is nearly flat or would cut a surface, a cylinder and a flat ring.
/// Where a rim is no circle in a plane, cylinders or four planes that end at the faces.
/// Unset if those would cut a surface too, or if the surfaces cross or share no axis.
std::optional<Wall> wall_between(const PlacedSurface& first, const PlacedSurface& second);

/// A disc at `pose`, with a hole that has the outline of a surface's rim.
Patch plate_around(const PlacedSurface& surface, const Pose& pose, double radius);

/// A tube and two rings that enclose the gap between surfaces which are a little tilted or decentred. The pieces reach
/// past one another, so they keep light out but do not bound a cell. Empty if the surfaces are too far from coaxial.
std::vector<Patch> sleeve_around(const PlacedSurface& first, const PlacedSurface& second);

}  // namespace fulgor::optics
