// The geometry of a glTF 2.0 document: no images, animations, skins or extensions.
#include <cmath>
#include <cstring>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>

#include "core/format.hpp"
#include "core/srgb.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"
#include "io/mesh/gltf_buffers.hpp"
#include "io/mesh/mesh_builder.hpp"
#include "io/mesh/mesh_input.hpp"
#include "io/mesh/mesh_placing.hpp"

namespace fulgor::gltf {
namespace {

using Json = nlohmann::json;

constexpr int kDeepestNesting = 64;
constexpr std::size_t kMaxPrimitives = 1'000'000;
constexpr std::uint64_t kTriangles = 4, kStrip = 5, kFan = 6;  ///< Modes of a primitive.

/// Copying a value recurses, though parsing does not.
void check_nesting(const Json& value, int depth) {
  expect(depth < kDeepestNesting, "it is nested more than 64 deep");
  if (value.is_structured())
    for (const Json& inner : value) check_nesting(inner, depth + 1);
}

/// A node has a matrix, by columns, or else a scale, a rotation and a translation, applied in that order.
MeshPlacement placement_of(const Json& node) {
  const auto values = [&](const char* key, const std::vector<double>& usual) {
    std::vector<double> given = node.value(key, usual);
    expect(given.size() == usual.size(), "a node's placement has the wrong number of values");
    return given;
  };
  if (node.contains("matrix")) {
    const auto m = values("matrix", std::vector<double>(16));
    return {{{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}}, {m[12], m[13], m[14]}};
  }
  const auto scale = values("scale", {1, 1, 1}), q = values("rotation", {0, 0, 0, 1}),
             to = values("translation", {0, 0, 0});
  const double x = q[0], y = q[1], z = q[2], w = q[3], norm = x * x + y * y + z * z + w * w;
  const double s = norm > 0 ? 2 / norm : 0;  // The quaternion is rounded, so its length is not quite 1.
  MeshPlacement placement{{{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                            {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                            {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}}},
                          {to[0], to[1], to[2]}};
  for (int axis = 0; axis < 3; ++axis)
    for (double& part : placement.axes.at(axis)) part *= scale[axis];
  return placement;
}

struct Primitive {
  std::uint64_t mode;
  Accessor positions;
  std::optional<Accessor> normals, indices;
  std::string material, color;

  [[nodiscard]] std::size_t corners() const { return indices ? indices->count : positions.count; }
  [[nodiscard]] std::size_t triangles() const { return mode == kTriangles ? corners() / 3 : corners() - 2; }

  /// The vertices of triangle `i`.
  [[nodiscard]] std::array<std::uint32_t, 3> triangle(std::size_t i) const {
    const auto vertex = [&](std::size_t corner) { return indices ? indices->index(corner) : std::uint32_t(corner); };
    if (mode == kFan) return {vertex(0), vertex(i + 1), vertex(i + 2)};
    if (mode == kStrip) return {vertex(i + i % 2), vertex(i + 1 - i % 2), vertex(i + 2)};
    return {vertex(3 * i), vertex(3 * i + 1), vertex(3 * i + 2)};
  }
};

/// A node's copy of a mesh.
struct Instance {
  const std::vector<Primitive>* primitives;
  MeshPlacement placement;
  std::string name;
};

class Reader {
 public:
  Reader(const std::filesystem::path& file, std::string_view text, std::string_view glb_data)
      : name_(file.string()), document_(Json::parse(text)), buffers_(file, document_, glb_data) {
    check_nesting(document_, 0);
    expect(document_.at("asset").at("version").get<std::string>().starts_with("2."), "only version 2 is read");
    for (const std::string& name : document_.value("extensionsRequired", std::vector<std::string>())) {
      if (name.find("_texture") != std::string::npos || name.find("_materials_") != std::string::npos ||
          name.find("_lights_") != std::string::npos)
        continue;
      throw InputError(name_, formatted("it needs the extension {}", in_quotes(name)),
                       "Export it without compression, quantisation or GPU instances");
    }
  }

  /// All nodes are counted before any is copied, so that a file past the limits is refused at once.
  Mesh read(Diagnostics& diagnostics) {
    for (const Json& root : document_.at("scenes").at(whole_or(document_, "scene", 0)).at("nodes"))
      visit_node(whole(root), {}, 0);
    if (is_deformed_) diagnostics.note(name_, "Its skins and morph targets are not applied.");
    Mesh& mesh = builder_.mesh();
    mesh.unit_mm = 1000;
    for (int solid = 0; const auto& [primitives, placement, name] : instances_) {
      const std::size_t first_vertex = mesh.vertices.size(), first_triangle = mesh.triangles.size();
      for (const Primitive& primitive : *primitives) {
        add_triangles(primitive, std::uint32_t(mesh.faces.size()));
        mesh.faces.push_back({primitive.material, name, primitive.color, solid});
      }
      placement.apply(mesh, first_vertex, first_triangle);
      ++solid;
    }
    return builder_.finish(diagnostics);
  }

 private:
  Primitive read_primitive(const Json& entry, std::uint64_t mode) {
    const Json& attributes = entry.at("attributes");
    Primitive primitive{mode, buffers_.accessor(attributes.at("POSITION"), true)};
    if (attributes.contains("NORMAL")) primitive.normals = buffers_.accessor(attributes["NORMAL"], true);
    if (entry.contains("indices")) primitive.indices = buffers_.accessor(entry["indices"], false);
    expect(!primitive.normals || primitive.normals->count == primitive.positions.count,
           "normals and vertices differ in number");
    expect(mode <= kFan && primitive.corners() >= 3 && (mode != kTriangles || primitive.corners() % 3 == 0),
           "a triangle is not whole");
    if (!entry.contains("material")) return primitive;
    const Json& material = document_.at("materials").at(whole(entry["material"]));
    primitive.material = material.value("name", "");
    if (const auto key = "/pbrMetallicRoughness/baseColorFactor"_json_pointer; material.contains(key)) {
      const Vector linear = material[key];
      primitive.color = color_text({srgb_of_linear(linear[0]), srgb_of_linear(linear[1]), srgb_of_linear(linear[2])});
    }
    return primitive;
  }

  void add_instance(const Json& node, const MeshPlacement& placement) {
    const Json& mesh = document_.at("meshes").at(whole(node["mesh"]));
    const auto [known, is_new] = meshes_.try_emplace(whole(node["mesh"]));
    std::vector<Primitive>& primitives = known->second;
    if (is_new) {
      for (const Json& entry : mesh.at("primitives")) {
        const std::uint64_t mode = whole_or(entry, "mode", kTriangles);
        if (mode < kTriangles) continue;  // Points and lines.
        is_deformed_ = is_deformed_ || entry.contains("targets");
        primitives.push_back(read_primitive(entry, mode));
      }
    }
    if (primitives.empty()) return;
    for (const Primitive& primitive : primitives) check_triangle_count(triangle_count_ += primitive.triangles(), name_);
    primitive_count_ += primitives.size();
    expect(primitive_count_ <= kMaxPrimitives, "it has more than a million primitives");
    instances_.push_back({&primitives, placement, node.value("name", mesh.value("name", ""))});
  }

  void visit_node(std::uint64_t index, const MeshPlacement& parent, int depth) {
    expect(depth < kDeepestNesting, "its nodes are nested more than 64 deep");
    expect(visited_.insert(index).second, "a node has two parents");
    const Json& node = document_.at("nodes").at(index);
    const MeshPlacement placement = parent * placement_of(node);
    is_deformed_ = is_deformed_ || node.contains("skin");
    if (node.contains("mesh")) add_instance(node, placement);
    for (const Json& child : node.value("children", Json::array())) visit_node(whole(child), placement, depth + 1);
  }

  /// Primitives may share one accessor, so each takes only the vertices that it uses.
  void add_triangles(const Primitive& primitive, std::uint32_t face) {
    const std::size_t first_vertex = builder_.mesh().vertices.size();
    copies_.resize(std::max(copies_.size(), primitive.positions.count));
    for (std::size_t i = 0; i < primitive.triangles(); ++i) {
      std::array<std::uint32_t, 3> corners = primitive.triangle(i);
      for (std::uint32_t& corner : corners) {
        if (corner >= primitive.positions.count) refuse_corner(name_, corner, primitive.positions.count);
        if (copies_[corner] <= first_vertex) {
          const Vector normal = primitive.normals ? primitive.normals->vector(corner) : Vector{};
          copies_[corner] =
              1 + builder_.add_vertex(primitive.positions.vector(corner), primitive.normals ? &normal : nullptr);
        }
        corner = copies_[corner] - 1;
      }
      builder_.add_polygon(corners, face);
    }
  }

  std::string name_;
  Json document_;
  Buffers buffers_;
  MeshBuilder builder_{name_, CoordinateType::float32};
  std::map<std::uint64_t, std::vector<Primitive>> meshes_;
  std::vector<Instance> instances_;
  std::set<std::uint64_t> visited_;
  std::vector<std::uint32_t> copies_;  ///< For each index into an accessor, its latest vertex in the mesh, from 1.
  std::uint64_t primitive_count_ = 0, triangle_count_ = 0;
  bool is_deformed_ = false;
};

/// A GLB file is a header, a chunk of JSON and a chunk of data. Each chunk starts with its size and its kind.
std::pair<std::string_view, std::string_view> glb_chunks(std::string_view bytes) {
  std::array<std::uint32_t, 5> head{};
  const auto& [magic, version, size, text_size, text_kind] = head;
  expect(bytes.size() >= sizeof head, "it is cut off");
  std::memcpy(head.data(), bytes.data(), sizeof head);
  expect(size <= bytes.size() && sizeof head + text_size <= size, "it is cut off");
  const std::string_view text = bytes.substr(sizeof head, text_size);
  const std::string_view data = bytes.substr(0, size).substr(sizeof head + text_size);
  if (data.empty()) return {text, data};
  std::uint32_t data_size = 0;
  if (data.size() >= 8) std::memcpy(&data_size, data.data(), sizeof data_size);
  expect(std::size_t(8) + data_size <= data.size(), "it is cut off");
  return {text, data.substr(8, data_size)};
}

}  // namespace
}  // namespace fulgor::gltf

fulgor::Mesh fulgor::read_gltf(const std::filesystem::path& file, std::string_view bytes,
                               Diagnostics& diagnostics) try {
  const auto [text, data] = bytes.starts_with("glTF") ? gltf::glb_chunks(bytes) : std::pair(bytes, std::string_view());
  gltf::expect(text.substr(0, 4).find('\0') == std::string_view::npos, "glTF must be in UTF-8, and not in UTF-16");
  return gltf::Reader(file, text, data).read(diagnostics);
} catch (const InputError&) {
  throw;
} catch (const std::exception& error) {
  throw InputError(file.string(), formatted("it cannot be read as glTF ({:.200})", error.what()), kAgain);
}
