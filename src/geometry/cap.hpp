// The sag of a cap, and its bounds. All is in the cap's own frame.
#pragma once

#include <array>
#include <vector>

#include "geometry/patch.hpp"

namespace fulgor {

Relief<double> sag_at(const Patch& cap, double x, double y);

/// Points (x, y) within the rim, dense enough to show every feature of the sag. Of an array, they cover one cell, and
/// are measured from its middle.
std::vector<Point> sag_samples(const Patch& cap);

/// The least and the greatest z.
std::array<double, 2> sag_range(const Patch& cap);

/// A bound on the second derivative of the sag, in any direction.
double most_bend(const Patch& cap);

/// The greatest length of its gradient.
double steepest_slope(const Patch& cap);

/// The size of the terms that cancel in a height above it.
double size_of_terms(const Patch& cap);

}  // namespace fulgor
