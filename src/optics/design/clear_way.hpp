// No part that fulgor adds to a lens, or whose size it chose, may take the design beam.
#pragma once

#include "core/diagnostics.hpp"
#include "optics/design/design_beam.hpp"

namespace fulgor::optics {

enum class Parts : std::uint8_t { all, image };

/// Changes those of `parts` that are in the way of `beam`, or that let stopped light reach the image. A change is kept,
/// with a note, only if the solids then agree better with the sequential trace.
void clear_way(LensDesign& design, const Materials& materials, const DesignBeam& beam, Parts parts,
               Diagnostics& diagnostics);

void note_cut_mirror(int number, const Aperture& cut, Diagnostics& diagnostics);

}  // namespace fulgor::optics
