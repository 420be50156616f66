// A prescription has a row for each time that light meets a face. The solid model has the face once.
#pragma once

#include <span>
#include <vector>

#include "optics/lens/layout.hpp"

namespace fulgor::optics {

struct Pass {
  std::size_t face;         ///< The place in the list of the first surface that is this face. It may be its own.
  bool is_flipped = false;  ///< Its side 0 is side 1 of that surface.
  std::optional<std::size_t> spot_on;  ///< For a mirror that covers only the middle of a lens's face: that face.
};

/// The pass of each of the surfaces that are faces, in their order.
std::vector<Pass> find_passes(std::span<const PlacedSurface> surfaces);

}  // namespace fulgor::optics
