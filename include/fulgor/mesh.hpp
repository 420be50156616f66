// A triangle mesh, as a file or a program gives it.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace fulgor {

using Vector = std::array<double, 3>;

constexpr std::size_t kMostTriangles = 50'000'000;

/// Triangles that go by one name: a face of a CAD model, or a group of a mesh file.
struct MeshFace {
  std::string name;   ///< Empty: its number, counted from 1.
  std::string part;   ///< The part of an assembly that it belongs to, if the file names one.
  std::string color;  ///< "#rrggbb" in lower case, if the file gives one.
  int solid = 0;      ///< Faces with one number bound one body. Two copies of a part have different ones.
};

struct TrueFaces;

/// Seen from outside, a triangle's corners run counterclockwise. Vertices at one position count as one.
struct Mesh {
  std::vector<Vector> vertices;
  std::vector<Vector> normals;  ///< None, or one for each vertex.
  std::vector<std::array<std::uint32_t, 3>> triangles;
  std::vector<MeshFace> faces{MeshFace{}};
  std::vector<std::uint32_t> face_of;  ///< For each triangle. Empty: all are of the first face.
  double unit_mm = 0;                  ///< The length of its unit. 0 if it has none, and takes the scene's.
  bool has_true_normals = false;       ///< They are those of the curved surface that it was made from.
  /// The surfaces of the CAD model that it was made from. They no longer count once its triangles have been changed.
  std::shared_ptr<const TrueFaces> true_faces;
};

}  // namespace fulgor
