// Objects whose shapes are joined to, intersected with or cut by other solids.
#pragma once

#include "core/diagnostics.hpp"
#include "fulgor/optics/scene.hpp"

namespace fulgor::optics {

/// For an object whose ranges have been checked. Throws InputError.
void check_booleans(const Object& object);

/// The same object, with the result of its Booleans as its shape. That is made by fulgor-convert, and cached. Throws
/// InputError.
Object with_booleans_done(const Object& object, LengthUnit unit, Diagnostics& diagnostics);

}  // namespace fulgor::optics
