// Which cell of a body of patches holds a point.
#pragma once

#include "geometry/body.hpp"
#include "geometry/surface_rows.hpp"

namespace fulgor {

class CellFinder {
 public:
  /// The body must outlive it, and none of its cells may have a hole.
  explicit CellFinder(const Body& body);

  /// The cell, or kOutside. The point is in the body's frame, and not on a face.
  [[nodiscard]] int cell_at(Point point) const;

 private:
  const Body& body_;
  SurfaceRows<double> rows_;
};

}  // namespace fulgor
