// What stands between a user's mesh file and Assimp. Assimp trusts counts, skips what it cannot parse and invents names
// and colours. So it is given only the geometry, checked and plainly spelt, with numbers in place of names.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"
#include "fulgor/mesh.hpp"

namespace fulgor {

/// Cutting a polygon into triangles can take time as the square of its corners.
constexpr std::size_t kMaxPolygonCorners = 10'000;

/// The cure for a damaged file.
constexpr std::string_view kAgain = "Copy it again, or export it anew";

struct Screened {
  std::string bytes;
  const char* extension = "";   ///< The format of `bytes`.
  std::vector<MeshFace> nodes;  ///< A node's name is its index here. With only one, it need have none.
  /// A material's name is its index here. If there are any, they give the faces' names and colours.
  std::vector<MeshFace> materials;
  std::uint64_t triangles = 0;  ///< That the file promises. A polygon of n corners has n - 2.
  double unit_mm = 0;
  bool may_have_normals = true;

  /// Throws InputError past kMostTriangles.
  void add_triangles(std::uint64_t count, const std::string& file);
};

/// Each takes the file's whole content, and throws InputError.
Screened screen_stl(const std::filesystem::path& file, std::string bytes);
Screened screen_obj(const std::filesystem::path& file, std::string_view bytes, Diagnostics& diagnostics);
Screened screen_ply(const std::filesystem::path& file, std::string_view bytes, Diagnostics& diagnostics);
Screened screen_gltf(const std::filesystem::path& file, std::string_view bytes, Diagnostics& diagnostics);

/// Takes a line, with any line end, off the front of `text`.
std::string_view take_line(std::string_view& text);

[[noreturn]] void refuse_polygon(const std::string& place, std::uint64_t corners);

/// Warns of a last line that has no end. It is the only sign of a cut within the last number.
void warn_of_last_line(const std::filesystem::path& file, std::string_view bytes, Diagnostics& diagnostics);

/// "#rrggbb", from fractions of full scale.
std::string color_text(const Vector& rgb);

}  // namespace fulgor
