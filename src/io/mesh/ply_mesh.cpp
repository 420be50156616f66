#include <algorithm>

#include "io/mesh/mesh_builder.hpp"
#include "io/mesh/mesh_input.hpp"
#include "io/mesh/ply_file.hpp"

namespace fulgor {
namespace {

/// Three each for the position, the normal and the colour.
constexpr std::array<std::string_view, 9> kPlyVertexProperties{"x", "y", "z", "nx", "ny", "nz", "red", "green", "blue"};

CoordinateType coordinate_type(const PlyReader& reader) {
  const PlyElement& vertex = *std::ranges::find(reader.elements(), "VERTEX", &PlyElement::name);
  const PlyType& type = *std::ranges::find(vertex.properties, "x", &PlyProperty::kept_as)->type;
  return reader.is_text() || type.is_whole || type.size == 8 ? CoordinateType::float64 : CoordinateType::float32;
}

/// The position, the normal, and the colour in fractions of full scale.
std::array<Vector, 3> vertex_in(const PlyReader& reader, std::span<const PlyValues> row) {
  std::array<Vector, 3> vertex{};
  for (const PlyValues& values : row) {
    const std::size_t i =
        std::ranges::find(kPlyVertexProperties, values.property->kept_as) - kPlyVertexProperties.begin();
    const PlyType& type = *values.property->type;
    const double full_scale = i < 6 || !type.is_whole ? 1 : type.size == 2 ? 65535 : 255;
    vertex.at(i / 3).at(i % 3) =
        (reader.is_text() ? coordinate_in(*values.record, values.first) : reader.number(values)) / full_scale;
  }
  return vertex;
}

}  // namespace

Mesh read_ply(const std::filesystem::path& file, std::string_view bytes, Diagnostics& diagnostics) {
  PlyReader reader(file, bytes, {kPlyVertexProperties.begin(), kPlyVertexProperties.end()}, {});
  MeshBuilder builder(file.string(), coordinate_type(reader));
  const bool has_normals = reader.has("VERTEX", "nx");
  bool has_one_color = reader.has("VERTEX", "red");
  Vector first_color{};
  std::vector<std::uint32_t> corners;
  reader.read_rows(diagnostics, [&](const PlyElement& element, std::span<const PlyValues> row) {
    if (element.name == "FACE") {
      reader.read_corners(row[0], corners);
      builder.add_polygon(corners, 0);
    } else {
      const auto [position, normal, color] = vertex_in(reader, row);
      if (builder.add_vertex(position, has_normals ? &normal : nullptr) == 0) first_color = color;
      has_one_color = has_one_color && color == first_color;
    }
  });
  builder.mesh().faces = {{.color = has_one_color ? color_text(first_color) : ""}};
  return builder.finish(diagnostics);
}

}  // namespace fulgor
