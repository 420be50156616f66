// From the keys of a lens surface to its sag.
#pragma once

#include <memory>

#include "fulgor/optics/prescription.hpp"
#include "geometry/freeform.hpp"

namespace fulgor::optics {

/// The conic with its even terms, for a face whose curve reaches `radius`, or 0 if that is not known. It has no terms
/// if they are too many for it.
Profile<double> profile_of(const LensSurface& row, double radius);

/// Null if the profile is all that there is to the row's face, or if that is a flat rectangle.
std::shared_ptr<const FreeformSag> freeform_of(const LensSurface& row, double radius);

/// Throws InputError for keys of the sag that do not go together.
void check_sag(const LensSurface& row);

}  // namespace fulgor::optics
