// The faces of an object that a source emits from.
#pragma once

#include <vector>

#include "optics/kernel/rows/source.hpp"
#include "optics/scene/form.hpp"

namespace fulgor::optics {

struct EmittingFace {
  int face;
  std::vector<int> sides;
  double area = 0;  ///< The area of one side.
  /// Triangles count from the form's first. A plain rectangle has no pieces, but `half`.
  std::vector<Piece<double>> pieces;
  std::vector<double> piece_areas;
  Point half;
};

/// Throws InputError for a face that cannot emit.
std::vector<EmittingFace> emitting_faces(const Source& source, const Form& form);

}  // namespace fulgor::optics
