// The flux of a table of intensities, in the table's unit times sr.
#pragma once

#include <vector>

#include "fulgor/optics/measured.hpp"

namespace fulgor::optics {

/// The exact integral of the bilinear table over each cell, as [c][gamma]. Each axis has one cell fewer than points.
std::vector<double> cell_fluxes(const Photometry& photometry);

double flux_of(const Photometry& photometry);

}  // namespace fulgor::optics
