// The geometry of a volume or a wall, on the host.
#pragma once

#include <vector>

#include "fulgor/radiance/scene.hpp"
#include "geometry/tetrahedra.hpp"
#include "geometry/topology.hpp"
#include "geometry/tree.hpp"
#include "radiance/kernel/space.hpp"

namespace fulgor::radiance {

struct Facet {
  Corners corners;
  int front = 0, back = 1;  ///< Regions, counted from 1.
};

struct Tetrahedron {
  std::array<std::uint32_t, 4> corners, states;
};

/// See BodyRow. The points of a mesh are in the scene's frame, and its pose is a plain move to about its middle.
struct GasBody {
  Form form = Form::box;
  Pose pose;
  double radius = 0;
  Point half;
  Bounds bounds;  ///< Empty for shells.

  std::vector<Point> points;
  std::vector<Facet> facets;  ///< These two are in the order of the tree's rows.
  std::vector<Tetrahedron> tetrahedra;
  Bvh tree;
  std::vector<double> levels;

  int elements = 1;
  Range states;
  bool is_graded = false;
  int first_exact = -1;
  SurfaceEmission<double> glow{};
};

/// Each throws InputError for geometry that cannot be used.
GasBody shape_body(const Shape& shape, const Pose& pose, const Origin& origin, bool is_wall, LengthUnit unit);
GasBody cell_body(const Volume& volume, const Tetrahedra& cells, std::span<const std::array<std::uint32_t, 4>> states);
GasBody soup_body(const Volume& volume);
GasBody atmosphere_body(const Volume& volume, LengthUnit unit);

/// Gives a body whose points and simplices are set its bounds, its frame and its tree.
/// Returns, for each row, the number that its simplex had.
std::vector<std::uint32_t> finish_mesh(GasBody& body, const Origin& origin);

/// Meshes that are near one another get one frame. Points that they share are then rounded alike, and no ray slips
/// between them.
void share_frames(std::span<GasBody> bodies);

std::vector<Point> placed_points(std::span<const Vector> points, double scale, const Pose& pose, const Origin& origin);

}  // namespace fulgor::radiance
