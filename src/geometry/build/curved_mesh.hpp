// Gives the triangles of a mesh their true surfaces and borders.
#pragma once

#include "geometry/triangulation.hpp"
#include "geometry/true_faces.hpp"

namespace fulgor {

/// What a triangle has besides its corners and their normals.
struct TriangleOnSurface {
  std::array<std::array<double, 2>, 3> parameters{};
  /// For the edge from each corner to the next: the way from its middle to that of the true outline.
  std::array<Point, 3> bulges;
  int solid = 0;

  /// For when its last two corners change places.
  void reverse() {
    std::swap(parameters[1], parameters[2]);
    std::swap(bulges[0], bulges[2]);
  }
};

/// Replaces the true normals of `mesh` by the surfaces of its faces, which are in its frame. It needs no BVH yet.
void curve(Triangulation& mesh, const std::vector<FaceSurface>& surfaces,
           const std::vector<TriangleOnSurface>& triangles);

/// The border of a hole may bend right across a narrow triangle and into the next. This tells that one of it, once the
/// mesh has its BVH.
void share_borders(Triangulation& mesh);

}  // namespace fulgor
