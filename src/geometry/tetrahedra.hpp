// Cells cut into tetrahedra, so that the two sides of every face are cut alike.
// Faces are split from their lowest-ranked point, as in Dompierre, Labbe, Vallet and Camarero (1999), "How to subdivide
// pyramids, prisms and hexahedra into tetrahedra".
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "fulgor/cell_mesh.hpp"

namespace fulgor {

struct Tetrahedra {
  std::vector<Vector> points;  ///< The mesh's own points, and then those that were added in cells and on faces.
  /// Each one's corners are in an order that depends on their positions alone, so that two which share a face list
  /// its corners in the same order. It says nothing of which way round they are.
  std::vector<std::array<std::uint32_t, 4>> corners;
  std::vector<std::uint32_t> cell_of;
  std::vector<std::vector<std::uint32_t>> parents;  ///< For each added point, those that it is the mean of.
  /// Cells so bent that their tetrahedra overlap, and reach beyond them. They deserve a warning.
  std::vector<std::uint32_t> folded_cells;

  /// A point field of the mesh, with values for the added points too.
  [[nodiscard]] std::vector<double> at_points(std::span<const double> field) const;
};

/// Throws InputError, at `place`, for a mesh whose arrays do not fit one another, or that is too large.
void check_cells(const CellMesh& mesh, std::string_view place);

/// Checks a mesh, and cuts its cells. No tetrahedron has two corners at one position, but one may still be flat.
Tetrahedra tetrahedra_of(const CellMesh& mesh, std::string_view place);

}  // namespace fulgor
