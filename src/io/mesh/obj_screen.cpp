#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "core/format.hpp"
#include "core/words.hpp"
#include "io/mesh/mesh_screen.hpp"
#include "io/mesh/plain_text.hpp"

namespace fulgor {
namespace {

namespace fs = std::filesystem;

class ObjScreen {
 public:
  ObjScreen(const fs::path& file, Diagnostics& diagnostics)
      : file_(file), name_(file.string()), diagnostics_(diagnostics) {}

  void read(const Record& record) {
    const std::string& keyword = record.keyword();
    if (continues_ || keyword == "F") {
      read_face(record);
    } else if (keyword == "V" || keyword == "VN") {
      add_point(obj_.bytes, keyword == "V" ? "v" : "vn", record);
      ++(keyword == "V" ? vertices_ : normals_).count;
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

  Screened finish() {
    if (continues_) throw InputError(name_, "it ends within a face, so it is cut off", kAgain);
    for (const List* list : {&vertices_, &normals_}) {
      if (list->highest <= list->count) continue;
      throw InputError(list->highest_at,
                       formatted("a face has {} {}, and the file has {}", list->name, list->highest, list->count),
                       "Check that the file is whole");
    }
    if (stated_faces_ && faces_ < *stated_faces_) {
      diagnostics_.warn(
          name_,
          formatted("It has {} faces where its comment states {}, so it may be cut off.", faces_, *stated_faces_),
          "Check that it is whole.");
    }
    for (const auto& [key, node] : nodes_) obj_.nodes[node].color = colors_[std::get<2>(key)];
    return std::move(obj_);
  }

 private:
  static constexpr std::array<std::string_view, 6> kWithoutArea{"VT", "VP", "S", "L", "P", "USEMAP"};
  using Key = std::tuple<int, std::string, std::string>;

  struct List {
    const char* name;
    std::int64_t count = 0, highest = 0;
    std::string highest_at;  ///< Of an index that came before its entry.
  };

  /// From 1. A negative one in the file counts back from the latest entry.
  static std::int64_t index_in(List& list, std::string_view text, const Record& record) {
    std::int64_t index = number_in<std::int32_t>(text).value_or(0);
    if (index < 0) index += list.count + 1;
    if (index < 1) {
      throw InputError(record.place(), formatted("a face has the {} {}", list.name, in_quotes(text)),
                       "Give a whole number, counted from 1");
    }
    if (index > std::max(list.count, list.highest)) {
      list.highest = index;
      list.highest_at = record.place();
    }
    return index;
  }

  void add_corner(std::string_view word, const Record& record) {
    add_number(obj_.bytes, index_in(vertices_, word.substr(0, word.find('/')), record));
    if (std::ranges::count(word, '/') == 2 && !word.ends_with('/'))
      obj_.bytes += "//" + std::to_string(index_in(normals_, word.substr(word.rfind('/') + 1), record));
    ++corners_;
  }

  void start_face() {
    corners_ = 0;
    const auto [node, is_new] = nodes_.try_emplace({object_, group_, material_}, nodes_.size());
    if (is_new) obj_.nodes.push_back({.name = group_.empty() ? material_ : group_, .part = part_, .solid = solid()});
    if (std::exchange(node_, node->second) != node->second) obj_.bytes += formatted("g {}\n", node_);
    obj_.bytes += 'f';
  }

  /// Groups are faces of one body. Only `o` starts another.
  int solid() {
    const bool is_another = std::exchange(last_object_, object_) != object_;
    return obj_.nodes.empty() ? 0 : obj_.nodes.back().solid + int(is_another);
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
    if (corners_ < 3 || corners_ > kMaxPolygonCorners) refuse_polygon(record.place(), corners_);
    obj_.add_triangles(corners_ - 2, name_);
    obj_.bytes += '\n';
    ++faces_;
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
  Screened obj_{.extension = "obj"};
  List vertices_{"vertex"}, normals_{"normal"};
  std::string part_, group_, material_;
  int object_ = 0, last_object_ = 0;
  std::map<Key, std::size_t> nodes_;
  std::size_t node_ = std::numeric_limits<std::size_t>::max();
  std::size_t corners_ = 0, faces_ = 0;
  std::optional<std::size_t> stated_faces_;
  std::vector<fs::path> libraries_;
  std::map<std::string, std::string> colors_;
  bool continues_ = false, has_passed_over_ = false;
};

}  // namespace

Screened screen_obj(const fs::path& file, std::string_view bytes, Diagnostics& diagnostics) {
  ObjScreen screen(file, diagnostics);
  each_record(file, bytes, [&](const Record& record) { screen.read(record); });
  warn_of_last_line(file, bytes, diagnostics);
  return screen.finish();
}

}  // namespace fulgor
