// Which rows of a prescription are faces of its solid model, and what shape each face has.
#pragma once

#include <vector>

#include "optics/lens/passes.hpp"

namespace fulgor::optics {

/// A row that is a face, or the hole of a stop that is the waist of the barrel. Its rim is that of its face.
struct ChainLink {
  PlacedSurface surface;
  Pass pass;
  bool is_opening = false;
  bool has_outline = false;  ///< Its aperture shapes the face. Otherwise that acts on this pass alone.
};

struct LensFaces {
  std::vector<ChainLink> chain;              ///< The faces, in the order that the light meets them.
  std::vector<const PlacedSurface*> plates;  ///< The other rows that have a stop or an aperture.
  bool has_barrel = false;
};

/// `layout` is that of the object's prescription, and must outlive the result. Throws InputError for a face with no
/// possible shape.
LensFaces find_faces(const Object& object, const LensLayout& layout);

/// Throws InputError unless the surface has a rim, and its curve reaches there.
void check_rim(const PlacedSurface& surface);

}  // namespace fulgor::optics
