#include <limits>

#include "core/format.hpp"
#include "io/mesh/mesh_screen.hpp"
#include "io/mesh/plain_text.hpp"
#include "io/mesh/ply_file.hpp"

namespace fulgor {
namespace {

namespace fs = std::filesystem;

std::string header_for_assimp(const PlyReader& reader) {
  std::string text = formatted("ply\nformat {} 1.0\n", reader.format());
  for (const PlyElement& element : reader.elements()) {
    if (element.name == "VERTEX" || element.name == "FACE")
      text += formatted("element {} {}\n", element.name == "FACE" ? "face" : "vertex", element.count);
    for (const auto& [count, type, kept_as] : element.properties)
      if (!kept_as.empty())
        text += formatted("property {}{} {}\n", count ? formatted("list {} ", count->name) : "", type->name, kept_as);
  }
  return text + "end_header\n";
}

void add_text_row(std::string& text, std::span<const PlyValues> row) {
  constexpr int kLargestWhole = std::numeric_limits<int>::max();
  const std::size_t start = text.size();
  for (const PlyValues& values : row) {
    const bool is_list = values.property->count != nullptr;
    if (is_list) add_number(text, values.count);
    for (std::size_t i = values.first; i < values.first + values.count; ++i) {
      if (values.property->type->is_whole)
        add_number(text, values.record->whole_number(i, is_list ? 0 : -kLargestWhole, kLargestWhole));
      else
        add_coordinate(text, *values.record, i);
    }
  }
  text.erase(start, 1) += '\n';
}

}  // namespace

Screened screen_ply(const fs::path& file, std::string_view bytes, Diagnostics& diagnostics) {
  PlyReader reader(file, bytes, {"x", "y", "z", "nx", "ny", "nz", "red", "green", "blue"}, {});
  Screened ply{.bytes = header_for_assimp(reader), .extension = "ply", .nodes{MeshFace{}}};
  const std::string name = file.string();
  reader.read_rows(diagnostics, [&](const PlyElement& element, std::span<const PlyValues> row) {
    if (element.name == "FACE") ply.add_triangles(row[0].count - 2, name);
    if (reader.is_text()) add_text_row(ply.bytes, row);
    for (const PlyValues& values : row) ply.bytes += values.bytes;
  });
  return ply;
}

}  // namespace fulgor
