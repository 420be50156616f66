#pragma once

#include "optics/trace/model.hpp"

namespace fulgor::optics {

/// Gives the detector of trace.for_detector its region. With a focus it leaves only the detector of that.
/// Returns the new row of each, or -1. Throws InputError if a detector is needed and none is named, or the name is
/// wrong.
std::vector<int> choose_detectors(const TraceSettings& trace, const std::optional<Focus>& focus,
                                  std::vector<DetectorLayout>& detectors);

}  // namespace fulgor::optics
