// The kernel's row for the true surface of one face.
#pragma once

#include <span>

#include "geometry/curved_rows.hpp"
#include "geometry/true_faces.hpp"

namespace fulgor {

/// `corners` are those of the face's triangles, each with the true normal on side 0 as its direction.
TrueSurface<double> row_of(const SweptConic& swept, std::span<const Line<double>> corners);

/// Adds the tables of a NURBS surface to `rows`, with its parameters scaled to run from 0 to 1.
TrueSurface<double> add_nurbs(const NurbsSurface& nurbs, CurvedRows<double>& rows);

}  // namespace fulgor
