// Where a point lies, seen from a patch. Points are in the patch's parent frame.
#pragma once

#include "geometry/patch.hpp"

namespace fulgor {

/// The distance to a patch's unbounded surface, to first order and positive on side 0, and the normal on that side.
struct Offset {
  double distance;
  Point normal;
};

Offset offset_from(const Patch& patch, Point point);

/// A point in the patch's own frame, moved onto a cap that trims the patch if it lies beyond one.
Point within_trims(const Patch& patch, Point own_point);

/// Whether a point of the unbounded surface is within the patch's limits.
bool within_limits(const Patch& patch, Point point);

}  // namespace fulgor
