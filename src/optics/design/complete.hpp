// What a sequential prescription can do without, and a solid model cannot.
#pragma once

#include "core/diagnostics.hpp"
#include "optics/design/design_beam.hpp"

namespace fulgor::optics {

/// Sizes the stop to the system aperture if it `follows_aperture`, gives every face a rim that passes the design beam,
/// adds an image, and clears the beam's way. Each assumption is a note.
void complete(LensDesign& design, const Materials& materials, bool follows_aperture, Diagnostics& diagnostics);

/// Half the side of the smallest square image that takes all of `beam`, with some room.
double image_half_width(const LensDesign& design, const DesignBeam& beam, bool central_only = false);

}  // namespace fulgor::optics
