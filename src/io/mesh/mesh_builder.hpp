// Gathering the vertices and polygons of a file into a mesh of triangles.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "fulgor/mesh.hpp"
#include "geometry/box.hpp"

namespace fulgor {

/// How a file holds its coordinates. Text counts as double.
enum class CoordinateType : std::uint8_t { float32, float64 };

class MeshBuilder {
 public:
  MeshBuilder(std::string file, CoordinateType type) : file_(std::move(file)), type_(type) {}

  /// What has been added so far. The reader gives it its faces and its unit.
  Mesh& mesh() { return mesh_; }

  /// Gives the vertex's index. `normal` may be null, and may have any length. Throws InputError unless it is finite.
  std::uint32_t add_vertex(const Vector& position, const Vector* normal = nullptr);
  /// It has three corners or more, and belongs to `mesh().faces[face]`. Throws InputError past kMostTriangles.
  void add_polygon(std::span<const std::uint32_t> corners, std::uint32_t face);

  /// Welds, cuts the polygons into triangles, and reports what is doubtful.
  Mesh finish(Diagnostics& diagnostics);

 private:
  /// Until `finish`, a polygon is a fan of triangles about its first corner.
  struct Fan {
    std::uint32_t first_triangle, triangles;
  };

  void warn_of_distance(Diagnostics& diagnostics) const;
  void weld_near_vertices();
  void triangulate_fans(Diagnostics& diagnostics);
  void normalize_normals(Diagnostics& diagnostics);

  std::string file_;
  CoordinateType type_;
  Mesh mesh_{.faces{}};
  Bounds bounds_;  ///< Of the coordinates as the file holds them, before any placement.
  std::vector<Fan> fans_;
};

}  // namespace fulgor
