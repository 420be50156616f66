#include "geometry/cell_finder.hpp"

namespace fulgor {

CellFinder::CellFinder(const Body& body) : body_(body) {
  for (const BodyFace& face : body.faces) rows_.add(face.patch);
}

/// The first side that a line from the point meets faces the point's cell.
int CellFinder::cell_at(Point point) const {
  const Line<double> askew{point, normalized(Point{0.4812345, 0.6027183, 0.6391358})};
  double nearest = kFar<double>;
  int cell = kOutside;
  for (std::size_t row = 0; row < rows_.surfaces.size(); ++row) {
    const BodyFace& face = body_.faces[row / 2];
    const double distance =
        distance_to(rows_.features(), rows_.tables(), rows_.surfaces[row], askew, Start::apart, 0.0);
    if (face.loose || distance >= nearest) continue;
    nearest = distance;
    cell = face.sides.at(row % 2).cell;
  }
  return cell;
}

}  // namespace fulgor
