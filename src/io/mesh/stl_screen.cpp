#include <algorithm>
#include <cstring>

#include "core/format.hpp"
#include "core/words.hpp"
#include "io/mesh/mesh_screen.hpp"
#include "io/mesh/plain_text.hpp"

namespace fulgor {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kStlTitle = 80, kStlHead = 84, kStlFacet = 50;

Screened screen_text_stl(const fs::path& file, std::string_view bytes) {
  Screened stl{.extension = "stl", .may_have_normals = false};
  const std::string name = file.string();
  bool in_solid = false;
  int corners = -1;  // Outside a facet.
  each_record(file, bytes, [&](const Record& record) {
    const std::string& keyword = record.keyword();
    if (keyword == "VERTEX" && corners >= 0 && corners < 3 && record.size() <= 3) {
      add_point(stl.bytes, "vertex", record);
      ++corners;
    } else if (keyword == "FACET" && in_solid && corners < 0) {
      stl.bytes += "facet normal 0 0 0\n";
      corners = 0;
    } else if (keyword == "ENDFACET" && corners == 3) {
      stl.add_triangles(1, name);
      corners = -1;
    } else if (keyword == "SOLID" && !in_solid) {
      stl.bytes += formatted("solid {}\n", stl.nodes.size());
      stl.nodes.push_back({.part = record.rest(), .solid = int(stl.nodes.size())});
      in_solid = true;
    } else if ((keyword == "ENDSOLID" || keyword == "END") && in_solid && corners < 0) {
      stl.bytes += "endsolid\n";
      in_solid = false;
    } else if ((keyword != "OUTER" && keyword != "ENDLOOP") || corners < 0) {
      throw InputError(record.place(), formatted("{} is out of place", in_quotes(keyword + " " + record.rest())),
                       "A text STL file is a `solid` of facets, each with three lines `vertex X Y Z`");
    }
  });
  if (in_solid) throw InputError(name, "it ends without `endsolid`, so it is cut off", kAgain);
  return stl;
}

}  // namespace

Screened screen_stl(const fs::path& file, std::string bytes) {
  std::uint32_t count = 0;
  if (bytes.size() >= kStlHead) std::memcpy(&count, &bytes[kStlTitle], sizeof count);
  if (bytes.size() != kStlHead + kStlFacet * count) {
    // Many binary files begin with "solid" too. But text, even in UTF-16, has no two nulls in a row.
    if (bytes.size() < kStlHead || bytes.substr(0, 1024).find(std::string(2, 0)) == std::string::npos)
      return screen_text_stl(file, bytes);
    throw InputError(file.string(),
                     formatted("its header states {} triangles, which take {} bytes, and it has {}, so it is cut off "
                               "or damaged",
                               count, kStlHead + kStlFacet * count, bytes.size()),
                     kAgain);
  }
  Screened stl{.extension = "stl", .nodes{MeshFace{}}, .may_have_normals = false};
  stl.add_triangles(count, file.string());
  if (const std::size_t at = bytes.substr(0, kStlTitle - 3).find("COLOR="); at != std::string::npos) {
    const auto part = [&](int i) { return std::uint8_t(bytes[at + 6 + i]) / 255.0; };
    stl.nodes[0].color = color_text({part(0), part(1), part(2)});
  }
  std::fill_n(bytes.begin(), kStlTitle, ' ');  // Assimp would act on a title that looks like a byte-order mark.
  stl.bytes = std::move(bytes);
  return stl;
}

}  // namespace fulgor
