// An array of lenses that are wider than their spacing is one plate of lenslets.
#pragma once

#include <optional>

#include "fulgor/optics/scene.hpp"

namespace fulgor::optics {

/// The object with each lens cut to its cell of the array, and all of one layer joined. Unset if the lenses do not
/// overlap, or if they have parts that a plate cannot repeat: stops, mirrors, mounts or coordinate breaks.
std::optional<Object> as_lenslets(const Object& object);

}  // namespace fulgor::optics
