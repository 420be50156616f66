// Solids made by revolving or extruding a contour.
#pragma once

#include <optional>

#include "geometry/body.hpp"
#include "geometry/contour.hpp"

namespace fulgor {

/// An exact body of rings, cones and toroids, if the shape is revolved from a few spans. Throws InputError if they
/// cross the axis.
std::optional<Body> revolved_exactly(const Contour& contour, const Origin& origin);

/// Triangles within the contour's tolerance, with the true normals and surfaces. Throws InputError if they would be too
/// many.
Mesh swept_mesh(const Contour& contour, const Origin& origin);

}  // namespace fulgor
