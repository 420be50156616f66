// Triangles that stand in for patches on the host. No ray is traced against them.
#pragma once

#include "geometry/body.hpp"

namespace fulgor {

/// Tessellates a body of patches, with `around` steps to a circle. Every vertex is on its patch. The result has no BVH.
Triangulation facets_of(const Body& body, int around);

/// About the most that those facets stray from a patch.
double facet_error(const Patch& patch, int around);

/// The area of one side of a patch, within its outline and without its hole.
double area_of(const Patch& patch);

}  // namespace fulgor
