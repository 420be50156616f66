#include <algorithm>
#include <map>
#include <span>
#include <tuple>
#include <utility>

#include "core/format.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"
#include "io/mesh/mesh_builder.hpp"
#include "io/mesh/mesh_input.hpp"

namespace fulgor {
namespace {

namespace fs = std::filesystem;

class ObjReader {
 public:
  ObjReader(const fs::path& file, Diagnostics& diagnostics)
      : file_(file), name_(file.string()), diagnostics_(diagnostics) {}

  void read(const Record& record) {
    const std::string& keyword = record.keyword();
    if (continues_ || keyword == "F") {
      read_face(record);
    } else if (keyword == "V" || keyword == "VN") {
      (keyword == "V" ? vertices_ : normals_).entries.push_back(point_in(record));
    } else if (keyword == "O") {
      part_ = record.rest();
      group_.clear();
      ++object_;
    } else if (keyword == "G") {
      group_ = record.rest();
    } else if (keyword == "USEMTL") {
      material_ = record.rest();
    } else if (keyword == "MTLLIB") {
      read_colors(record);
    } else if (keyword == "SURF") {
      throw InputError(record.place(), "free-form surfaces are not read", "Export the model as polygons, or as STEP");
    } else if (keyword == "#" && record.size() == 2 && record.word(0) == "Faces:") {
      stated_faces_ = number_in<std::size_t>(record.word(1));
    } else if (!keyword.starts_with('#') && std::ranges::count(kWithoutArea, keyword) == 0 && !has_passed_over_) {
      has_passed_over_ = true;
      diagnostics_.note(record.place(),
                        formatted("{} is not known, and such lines are passed over.", in_quotes(keyword)));
    }
  }

  Mesh finish() {
    if (continues_) throw InputError(name_, "it ends within a face, so it is cut off", kAgain);
    for (const List* list : {&vertices_, &normals_}) {
      if (list->highest <= std::ssize(list->entries)) continue;
      throw InputError(
          list->highest_at,
          formatted("a face has {} {}, and the file has {}", list->name, list->highest, list->entries.size()),
          "Check that the file is whole");
    }
    if (stated_faces_ && polygons_.size() < *stated_faces_) {
      diagnostics_.warn(name_,
                        formatted("It has {} faces where its comment states {}, so it may be cut off.",
                                  polygons_.size(), *stated_faces_),
                        "Check that it is whole.");
    }
    for (const auto& [key, face] : face_numbers_) faces_[face].color = colors_[std::get<2>(key)];
    return build();
  }

 private:
  static constexpr std::array<std::string_view, 6> kWithoutArea{"VT", "VP", "S", "L", "P", "USEMAP"};
  using Key = std::tuple<int, std::string, std::string>;

  struct List {
    const char* name;
    std::vector<Vector> entries;
    std::int64_t highest = 0;
    std::string highest_at;  ///< Of an index that came before its entry.
  };

  /// Indices from 1. That of the normal is 0 if there is none.
  struct Corner {
    std::uint32_t vertex, normal;
  };
  struct Polygon {
    std::uint32_t corners, face;
  };

  /// A face may come before its vertices, so this waits for the file's end. Vertices that no face uses are left out.
  Mesh build() {
    MeshBuilder builder(name_, CoordinateType::float64);
    builder.mesh().faces = std::move(faces_);
    // For each `v`, the mesh's vertex that was last made from it, and that vertex's normal.
    std::vector<Corner> copies(vertices_.entries.size(), {0, UINT32_MAX});
    std::vector<std::uint32_t> polygon;
    for (std::span<const Corner> rest = corners_; const auto& [count, face] : polygons_) {
      polygon.clear();
      for (const auto& [vertex, normal] : std::exchange(rest, rest.subspan(count)).first(count)) {
        Corner& copy = copies[vertex - 1];
        if (copy.normal != normal)
          copy = {
              builder.add_vertex(vertices_.entries[vertex - 1], normal > 0 ? &normals_.entries[normal - 1] : nullptr),
              normal};
        polygon.push_back(copy.vertex);
      }
      builder.add_polygon(polygon, face);
    }
    return builder.finish(diagnostics_);
  }

  /// From 1. A negative one in the file counts back from the latest entry.
  static std::uint32_t index_in(List& list, std::string_view text, const Record& record) {
    std::int64_t index = number_in<std::int32_t>(text).value_or(0);
    if (index < 0) index += std::ssize(list.entries) + 1;
    if (index < 1) {
      throw InputError(record.place(), formatted("a face has the {} {}", list.name, in_quotes(text)),
                       "Give a whole number, counted from 1");
    }
    if (index > std::max<std::int64_t>(std::ssize(list.entries), list.highest)) {
      list.highest = index;
      list.highest_at = record.place();
    }
    return std::uint32_t(index);
  }

  void add_corner(std::string_view word, const Record& record) {
    const bool has_normal = std::ranges::count(word, '/') == 2 && !word.ends_with('/');
    corners_.push_back({index_in(vertices_, word.substr(0, word.find('/')), record),
                        has_normal ? index_in(normals_, word.substr(word.rfind('/') + 1), record) : 0});
    ++polygons_.back().corners;
  }

  void start_face() {
    const auto [number, is_new] = face_numbers_.try_emplace({object_, group_, material_}, faces_.size());
    if (is_new) faces_.push_back({.name = group_.empty() ? material_ : group_, .part = part_, .solid = solid()});
    polygons_.push_back({0, number->second});
  }

  /// Groups are faces of one body. Only `o` starts another.
  int solid() {
    const bool is_another = std::exchange(last_object_, object_) != object_;
    return faces_.empty() ? 0 : faces_.back().solid + int(is_another);
  }

  void read_face(const Record& record) {
    const bool keyword_is_corner = std::exchange(continues_, false);
    if (!keyword_is_corner) start_face();
    for (std::size_t i = keyword_is_corner ? 0 : 1; i <= record.size(); ++i) {
      std::string_view word = i == 0 ? record.keyword() : record.word(i - 1);
      if (word.starts_with('#')) break;
      continues_ = word.ends_with('\\');
      word.remove_suffix(continues_ ? 1 : 0);
      if (!word.empty()) add_corner(word, record);
    }
    if (continues_) return;
    const std::size_t count = polygons_.back().corners;
    if (count < 3 || count > kMaxPolygonCorners) refuse_polygon(record.place(), count);
    check_triangle_count(corners_.size() - 2 * polygons_.size(), name_);
  }

  void read_colors(const Record& library) {
    const fs::path file = file_.parent_path() / library.rest();
    if (std::ranges::count(libraries_, file) > 0 || libraries_.size() == 100) return;
    libraries_.push_back(file);
    try {
      std::string material;
      RecordFile(file, library.place()).each_record([&](const Record& record) {
        if (record.keyword() == "NEWMTL") material = record.rest();
        if (record.keyword() == "KD" && !material.empty())
          colors_[material] = color_text({record.number(0), record.number(1), record.number(2)});
      });
    } catch (const InputError& error) {
      diagnostics_.note("", formatted("{} Without it, faces may lack their colours.", error.what()));
    }
  }

  const fs::path& file_;
  std::string name_;
  Diagnostics& diagnostics_;
  List vertices_{"vertex"}, normals_{"normal"};
  std::string part_, group_, material_;
  int object_ = 0, last_object_ = 0;
  std::vector<Corner> corners_;
  std::vector<Polygon> polygons_;
  std::vector<MeshFace> faces_;
  std::map<Key, std::uint32_t> face_numbers_;
  std::optional<std::size_t> stated_faces_;
  std::vector<fs::path> libraries_;
  std::map<std::string, std::string> colors_;
  bool continues_ = false, has_passed_over_ = false;
};

}  // namespace

Mesh read_obj(const fs::path& file, std::string_view bytes, Diagnostics& diagnostics) {
  ObjReader reader(file, diagnostics);
  RecordFile(TextReader::decoded(file.string(), bytes)).each_record([&](const Record& record) { reader.read(record); });
  warn_of_last_line(file, bytes, diagnostics);
  return reader.finish();
}

}  // namespace fulgor
