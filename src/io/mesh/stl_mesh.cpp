#include <algorithm>
#include <cstring>

#include "core/format.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"
#include "io/mesh/mesh_builder.hpp"
#include "io/mesh/mesh_input.hpp"

namespace fulgor {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kStlTitle = 80, kStlHead = 84, kStlFacet = 50;

Mesh read_text_stl(const std::string& name, std::string_view bytes, Diagnostics& diagnostics) {
  MeshBuilder builder(name, CoordinateType::float64);
  std::vector<MeshFace>& faces = builder.mesh().faces;
  MeshFace solid{.solid = -1};
  bool in_solid = false;
  std::array<std::uint32_t, 3> triangle{};
  int corners = -1;  // Outside a facet.
  RecordFile(TextReader::decoded(name, bytes)).each_record([&](const Record& record) {
    const std::string& keyword = record.keyword();
    if (keyword == "VERTEX" && corners >= 0 && corners < 3 && record.size() <= 3) {
      triangle.at(corners++) = builder.add_vertex(point_in(record));
    } else if (keyword == "FACET" && in_solid && corners < 0) {
      corners = 0;
    } else if (keyword == "ENDFACET" && corners == 3) {
      if (faces.empty() || faces.back().solid != solid.solid) faces.push_back(solid);
      builder.add_polygon(triangle, std::uint32_t(faces.size() - 1));
      corners = -1;
    } else if (keyword == "SOLID" && !in_solid) {
      solid = {.part = record.rest(), .solid = solid.solid + 1};
      in_solid = true;
    } else if ((keyword == "ENDSOLID" || keyword == "END") && in_solid && corners < 0) {
      in_solid = false;
    } else if ((keyword != "OUTER" && keyword != "ENDLOOP") || corners < 0) {
      throw InputError(record.place(), formatted("{} is out of place", in_quotes(keyword + " " + record.rest())),
                       "A text STL file is a `solid` of facets, each with three lines `vertex X Y Z`");
    }
  });
  if (in_solid) throw InputError(name, "it ends without `endsolid`, so it is cut off", kAgain);
  return builder.finish(diagnostics);
}

}  // namespace

Mesh read_stl(const fs::path& file, std::string_view bytes, Diagnostics& diagnostics) {
  std::uint32_t count = 0;
  if (bytes.size() >= kStlHead) std::memcpy(&count, &bytes[kStlTitle], sizeof count);
  if (bytes.size() != kStlHead + kStlFacet * count) {
    // Many binary files begin with "solid" too. But text, even in UTF-16, has no two nulls in a row.
    if (bytes.size() < kStlHead || bytes.substr(0, 1024).find(std::string(2, 0)) == std::string::npos)
      return read_text_stl(file.string(), bytes, diagnostics);
    throw InputError(file.string(),
                     formatted("its header states {} triangles, which take {} bytes, and it has {}, so it is cut off "
                               "or damaged",
                               count, kStlHead + kStlFacet * count, bytes.size()),
                     kAgain);
  }
  check_triangle_count(count, file.string());
  MeshBuilder builder(file.string(), CoordinateType::float32);
  builder.mesh().vertices.reserve(3 * std::size_t(count));
  MeshFace& face = builder.mesh().faces.emplace_back();
  if (const std::size_t at = bytes.substr(0, kStlTitle - 3).find("COLOR="); at != std::string::npos) {
    const auto part = [&](int i) { return std::uint8_t(bytes[at + 6 + i]) / 255.0; };
    face.color = color_text({part(0), part(1), part(2)});
  }
  for (std::size_t facet = 0; facet < count; ++facet) {
    std::array<std::array<float, 3>, 4> vectors{};  // A normal, which is not used, and the corners.
    std::memcpy(vectors.data(), &bytes[kStlHead + kStlFacet * facet], sizeof vectors);
    const auto corner = [&](int i) {
      return builder.add_vertex({vectors.at(i)[0], vectors.at(i)[1], vectors.at(i)[2]});
    };
    builder.add_polygon(std::array{corner(1), corner(2), corner(3)}, 0);
  }
  return builder.finish(diagnostics);
}

}  // namespace fulgor
