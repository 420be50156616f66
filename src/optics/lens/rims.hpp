// A sequential trace does not mind surfaces that cross outside the beam, but solids do.
#pragma once

#include "core/diagnostics.hpp"
#include "fulgor/optics/prescription.hpp"

namespace fulgor::optics {

enum class GapKind : std::uint8_t { air, glass };

/// Cuts neighbouring surfaces down to the diameter at which they meet, with a note for each pair.
void trim_crossing_rims(Prescription& prescription, GapKind kind, Diagnostics& diagnostics);

}  // namespace fulgor::optics
