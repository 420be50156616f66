// The map of a detector on a face that has no coordinates of its own: one of a mesh, or a revolved curve.
#pragma once

#include "optics/detectors/detector_layout.hpp"

namespace fulgor::optics {

/// A face that looks one way is projected onto a plane, and any other onto a cylinder. Sets all of `layout` that says
/// where its pixels lie.
void project_map(const Body& body, std::size_t face, DetectorLayout& layout);

}  // namespace fulgor::optics
