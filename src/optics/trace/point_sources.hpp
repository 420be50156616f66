// Point sources that lie on the boundary of a solid.
#pragma once

#include "optics/trace/model.hpp"

namespace fulgor::optics {

/// Such a source shines into the solid through its face. Rounding would decide on which side a grazing ray starts, so
/// this moves the source out by a few contact gaps.
void move_point_sources_off_solids(Model& model);

}  // namespace fulgor::optics
