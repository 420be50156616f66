#pragma once

#include "optics/detectors/detector_layout.hpp"

namespace fulgor::optics {

/// The box around the brightest spot of a map that stands out from its noise, down to half of its peak. The map must
/// have some light.
Region brightest_spot(const DetectorLayout& layout, const Exposure& exposure);

}  // namespace fulgor::optics
