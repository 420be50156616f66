#include "dynamics/io/collada_points.hpp"

#include <map>

#include "core/format.hpp"
#include "core/units.hpp"
#include "core/words.hpp"
#include "dynamics/world/vectors.hpp"
#include "io/mesh/mesh_placing.hpp"
#include "io/text/xml_file.hpp"

namespace fulgor {
namespace {

/// Nodes can hold copies of one another, and so make any number of these from a small file.
constexpr std::size_t kMaxColladaElements = 200'000, kMaxColladaPoints = 5'000'000;
constexpr std::string_view kExportPlainMesh = "Export it again as plain triangles, or as STL";

class ColladaReader {
 public:
  ColladaReader(const std::filesystem::path& file, std::string_view named_at) : xml_(file, named_at) {
    for (const pugi::xpath_node& found : xml_.root().select_nodes("descendant::*[@id]"))
      by_id_.emplace(std::string("#") + found.node().attribute("id").value(), found.node());
  }

  std::vector<Vector> points() {
    const double unit = xml_.number_if_any(xml_.root().child("asset").child("unit"), "meter", 1e-12).value_or(1);
    const pugi::xml_node scene =
        xml_.required_child(xml_.required_child(xml_.root(), "scene"), "instance_visual_scene");
    waiting_.emplace_back(target(scene, "url"), stretch({unit, unit, unit}));
    while (!waiting_.empty()) {
      const auto [node, outer] = waiting_.back();
      waiting_.pop_back();
      visit(node, outer);
    }
    return std::move(points_);
  }

 private:
  static MeshPlacement stretch(const Vector& by) { return {{{{by[0], 0, 0}, {0, by[1], 0}, {0, 0, by[2]}}}}; }

  [[nodiscard]] pugi::xml_node target(pugi::xml_node node, const char* key) const {
    const std::string url = xml_.word(node, key);
    const auto found = by_id_.find(url);
    if (found == by_id_.end()) xml_.refuse(node, formatted("{} is not in the file", in_quotes(url)), kExportPlainMesh);
    return found->second;
  }

  /// An element that is no transform moves nothing.
  [[nodiscard]] MeshPlacement transform_of(pugi::xml_node element) const {
    const std::string_view kind = element.name();
    const auto numbers = [&](std::size_t count) { return xml_.numbers(element, nullptr, count); };
    if (kind == "matrix") {
      const std::vector<double> m = numbers(16);
      return {{{{m[0], m[4], m[8]}, {m[1], m[5], m[9]}, {m[2], m[6], m[10]}}}, {m[3], m[7], m[11]}};
    }
    if (kind == "translate" || kind == "scale") {
      const std::vector<double> v = numbers(3);
      return kind == "scale" ? stretch({v[0], v[1], v[2]}) : MeshPlacement{.origin{v[0], v[1], v[2]}};
    }
    if (kind != "rotate") return {};
    const std::vector<double> v = numbers(4);
    if (v[3] == 0) return {};
    const double half = radians(v[3]) / 2;
    const auto axes =
        dynamics::Rotation<double>{normalized(Point{v[0], v[1], v[2]}) * std::sin(half), std::cos(half)}.axes();
    return {{to_vector(axes.x), to_vector(axes.y), to_vector(axes.z)}};
  }

  void visit(pugi::xml_node node, MeshPlacement placement) {
    for (const pugi::xml_node element : node.children()) {
      if (++elements_ > kMaxColladaElements)
        xml_.refuse(node, formatted("the scene has over {} elements, or holds itself", kMaxColladaElements),
                    kExportPlainMesh);
      const std::string_view kind = element.name();
      if (kind == "instance_controller" || kind == "skew" || (kind == "lookat" && !is_camera_or_light(node)))
        xml_.refuse(element, formatted("<{}> is not read", kind), kExportPlainMesh);
      placement = placement * transform_of(element);
    }
    for (const pugi::xml_node inner : node.children("node")) waiting_.emplace_back(inner, placement);
    for (const pugi::xml_node copy : node.children("instance_node"))
      waiting_.emplace_back(target(copy, "url"), placement);
    for (const pugi::xml_node copy : node.children("instance_geometry")) {
      const std::vector<double>& v = coordinates_of(target(copy, "url"));
      if (points_.size() + v.size() / 3 > kMaxColladaPoints)
        xml_.refuse(copy, formatted("the scene has over {} vertices", kMaxColladaPoints), "Export a coarser mesh");
      for (std::size_t i = 0; i < v.size(); i += 3)
        points_.push_back(MeshPlacement::combined(placement.axes, {v[i], v[i + 1], v[i + 2]}, placement.origin));
    }
  }

  static bool is_camera_or_light(pugi::xml_node node) {
    return !node.child("instance_camera").empty() || !node.child("instance_light").empty();
  }

  const std::vector<double>& coordinates_of(pugi::xml_node geometry) {
    const auto [known, is_new] = coordinates_.try_emplace(geometry);
    if (!is_new) return known->second;
    const pugi::xml_node vertices = xml_.required_child(xml_.required_child(geometry, "mesh"), "vertices");
    const pugi::xml_node input = vertices.find_child_by_attribute("input", "semantic", "POSITION");
    if (input.empty()) xml_.refuse(vertices, "the vertices have no POSITION", kExportPlainMesh);
    const pugi::xml_node source = target(input, "source");
    const pugi::xml_node accessor = xml_.required_child(xml_.required_child(source, "technique_common"), "accessor");
    known->second = xml_.numbers(target(accessor, "source"), nullptr, 0);
    const double count = xml_.number(accessor, "count");
    if (xml_.number(accessor, "stride") != 3 || 3 * count != double(known->second.size()) || count != std::floor(count))
      xml_.refuse(accessor, formatted("{} numbers are not x, y and z of {} vertices", known->second.size(), count),
                  kExportPlainMesh);
    return known->second;
  }

  XmlFile xml_;
  std::map<std::string, pugi::xml_node> by_id_;
  std::map<pugi::xml_node, std::vector<double>> coordinates_;
  std::vector<std::pair<pugi::xml_node, MeshPlacement>> waiting_;
  std::vector<Vector> points_;
  std::size_t elements_ = 0;
};

}  // namespace

std::vector<Vector> read_collada_points(const std::filesystem::path& file, std::string_view named_at) {
  return ColladaReader(file, named_at).points();
}

}  // namespace fulgor
