#include <algorithm>
#include <cmath>

#include "core/format.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"
#include "geometry/pose.hpp"
#include "io/mesh/mesh_file.hpp"
#include "io/mesh/mesh_input.hpp"
#include "io/mesh/ply_file.hpp"
#include "io/stored/stored_file.hpp"
#include "radiance/io/volume_files.hpp"

namespace fulgor {
namespace {

constexpr StoredKind kSoupKind{"soup"};
constexpr double kLargestRegionLabel = 1e15;  ///< Every whole number up to it is a double.

StoredContent soup_content(const Soup& soup) {
  StoredContent content(kSoupKind);
  content.add("vertices", soup.vertices);
  content.add("triangles", soup.triangles);
  content.add("front", soup.front);
  content.add("back", soup.back);
  return content;
}

void read_soup_arrays(StoredReader& reader, Soup& soup) {
  reader.read("vertices", 3 * kMostTriangles, soup.vertices);
  reader.read("triangles", kMostTriangles, soup.triangles);
  reader.read("front", soup.triangles.size(), soup.front);
  reader.read("back", soup.triangles.size(), soup.back);
  const auto lacks_corner = [&](const auto& corners) { return std::ranges::max(corners) >= soup.vertices.size(); };
  if (std::ranges::any_of(soup.triangles, lacks_corner) || !std::ranges::all_of(soup.vertices, is_finite) ||
      soup.front.size() != soup.triangles.size() || soup.back.size() != soup.triangles.size())
    throw std::runtime_error("its arrays do not fit together");
}

class PlySoup {
 public:
  PlySoup(const PlyReader& reader, Soup& soup) : reader_(reader), soup_(soup) {}

  void add_vertex(std::span<const PlyValues> row) {
    const Vector vertex{number(row, "x"), number(row, "y"), number(row, "z")};
    if (!is_finite(vertex)) refuse_vertex(reader_.place(), vertex);
    soup_.vertices.push_back(vertex);
  }

  void add_face(std::span<const PlyValues> row) {
    reader_.read_corners(named(row, kPlyCorners), corners_);
    if (corners_.size() > 3) check_fan();
    for (std::size_t i = 2; i < corners_.size(); ++i)
      soup_.triangles.push_back({corners_[0], corners_[i - 1], corners_[i]});
    check_triangle_count(soup_.triangles.size(), soup_.file);
    soup_.front.resize(soup_.triangles.size(), label(row, "front"));
    soup_.back.resize(soup_.triangles.size(), label(row, "back"));
  }

 private:
  static const PlyValues& named(std::span<const PlyValues> row, std::string_view name) {
    return *std::ranges::find(row, name, [](const PlyValues& values) { return values.property->kept_as; });
  }

  [[nodiscard]] double number(std::span<const PlyValues> row, std::string_view name) const {
    return reader_.number(named(row, name));
  }

  [[nodiscard]] std::int64_t label(std::span<const PlyValues> row, std::string_view side) const {
    const double id = number(row, side);
    if (std::abs(id) <= kLargestRegionLabel && id == std::floor(id)) return std::int64_t(id);
    throw InputError(reader_.place(), formatted("{} is {}", side, id),
                     "Give the whole number of a region, or 0 for the outside");
  }

  /// A triangle that turns the other way would have its regions on the wrong sides.
  void check_fan() const {
    const auto area_of = [&](std::size_t i) {
      const auto edge = [&](std::size_t k) {
        return to_point(soup_.vertices[corners_[k]]) - to_point(soup_.vertices[corners_[0]]);
      };
      return cross(edge(i - 1), edge(i));
    };
    Point area{};
    for (std::size_t i = 2; i < corners_.size(); ++i) area = area + area_of(i);
    for (std::size_t i = 2; i < corners_.size(); ++i) {
      if (dot(area_of(i), area) >= -1e-4 * dot(area, area)) continue;  // Points along an edge are rounded off it.
      throw InputError(reader_.place(), "the polygon is concave, and a fan from its first corner folds over",
                       "Export the faces as triangles");
    }
  }

  const PlyReader& reader_;
  Soup& soup_;
  std::vector<std::uint32_t> corners_;
};

void read_ply_soup(const NamedFile& file, Soup& soup) {
  const std::string bytes = read_bytes(file.path, file.named_at, kLargestMeshFile);
  PlyReader reader(file.path, bytes, {"x", "y", "z"}, {"front", "back"});
  for (const std::string_view side : {"front", "back"}) {
    if (reader.has("FACE", side)) continue;
    throw InputError(soup.file, formatted("its faces have no property `{}`", side),
                     "Give each face the regions on its two sides, as `property int front` and `property int back`");
  }
  PlySoup builder(reader, soup);
  reader.read_rows(file.diagnostics, [&](const PlyElement& element, std::span<const PlyValues> row) {
    element.name == "FACE" ? builder.add_face(row) : builder.add_vertex(row);
  });
}

}  // namespace

Soup read_soup(const NamedFile& file) {
  Soup soup{.file = file.path.string()};
  if (const std::string name = upper_case(soup.file); name.ends_with(".SOUP.ZST")) {
    read_stored_file(file.path, kSoupKind, file.named_at,
                     [&](StoredReader& reader) { read_soup_arrays(reader, soup); });
  } else if (name.ends_with(".PLY")) {
    read_ply_soup(file, soup);
  } else {
    throw InputError(file.named_at, formatted("{} is not a known kind of soup", soup.file),
                     "Give a file that ends in .ply or .soup.zst");
  }
  if (soup.triangles.empty()) throw InputError(soup.file, "it has no triangles", "Check that it is the right file");
  return soup;
}

std::string stored_name(const Soup& soup) { return soup_content(soup).name(); }
void write_stored(const Soup& soup, const std::filesystem::path& file) { soup_content(soup).write(file); }

}  // namespace fulgor
