// A glTF document is written again with only its geometry: no images, animations, skins or extensions.
#include <cmath>
#include <cstring>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "core/format.hpp"
#include "core/srgb.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"
#include "io/mesh/mesh_screen.hpp"

namespace fulgor {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr int kDeepestNesting = 64;
constexpr std::size_t kMaxPrimitives = 1'000'000;
constexpr int kFloat = 5126, kTriangles = 4;
constexpr std::size_t kGlbHead = 20;  ///< The file's own, and that of its first chunk.

void require(bool holds, const char* otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

std::uint64_t whole(const Json& value) {
  require(value.is_number_unsigned() && value.get<std::uint64_t>() <= UINT32_MAX, "a count or an index is not valid");
  return value;
}

std::uint64_t whole_or(const Json& object, const char* key, std::uint64_t usual) {
  return object.contains(key) ? whole(object[key]) : usual;
}

/// Copying a value recurses, though parsing does not.
void check_nesting(const Json& value, int depth) {
  require(depth < kDeepestNesting, "it is nested more than 64 deep");
  if (value.is_structured())
    for (const Json& inner : value) check_nesting(inner, depth + 1);
}

Json only(const Json& object, std::initializer_list<const char*> keys) {
  Json kept = Json::object();
  for (const char* key : keys)
    if (object.contains(key)) kept[key] = object[key];
  return kept;
}

class GltfScreen {
 public:
  GltfScreen(const fs::path& file, std::string_view text) : file_(file), from_(Json::parse(text)) {
    check_nesting(from_, 0);
    require(from_.at("asset").at("version").get<std::string>().starts_with("2."), "only version 2 is read");
    for (const std::string& name : from_.value("extensionsRequired", std::vector<std::string>())) {
      if (name.find("_texture") != std::string::npos || name.find("_materials_") != std::string::npos ||
          name.find("_lights_") != std::string::npos)
        continue;
      throw InputError(file.string(), formatted("it needs the extension {}", in_quotes(name)),
                       "Export it without compression, quantisation or GPU instances");
    }
  }

  Screened screen(Diagnostics& diagnostics) {
    to_["asset"]["version"] = "2.0";
    for (const Json& buffer : from_.at("buffers")) add_buffer(buffer);
    Json roots = Json::array();
    for (const Json& root : from_.at("scenes").at(whole_or(from_, "scene", 0)).at("nodes"))
      roots.push_back(add_node(whole(root), 0));
    to_["scenes"][0]["nodes"] = roots;
    to_["scene"] = 0;
    if (moves_) diagnostics.note(file_.string(), "Its skins and morph targets are not applied.");
    gltf_.bytes = to_.dump(-1, ' ', false, Json::error_handler_t::replace);
    return std::move(gltf_);
  }

 private:
  std::size_t append(const char* list, Json entry) {
    to_[list].push_back(std::move(entry));
    return to_[list].size() - 1;
  }

  void add_buffer(const Json& buffer) {
    require(whole(buffer.at("byteLength")) > 0, "a buffer is empty");
    Json kept = only(buffer, {"byteLength", "uri"});
    if (const std::string uri = buffer.value("uri", "data:"); !uri.starts_with("data:")) {
      require(uri.find(':') == std::string::npos && fs::path(uri).is_relative(), "a buffer's path is not relative");
      const fs::path path = fs::absolute(file_).parent_path() / uri;
      // With a %, Assimp decodes the name, and reports what it does not find.
      if (std::error_code error; uri.find('%') == std::string::npos && !fs::is_regular_file(path, error))
        throw InputError(file_.string(), formatted("its buffer {} is missing", in_quotes(uri)), "Copy that file too");
      kept["uri"] = path.generic_string();
    }
    append("buffers", std::move(kept));
  }

  /// Gives its new index and its count.
  std::pair<std::size_t, std::uint64_t> add_accessor(const Json& index, bool is_vector) {
    const Json& accessor = from_.at("accessors").at(whole(index));
    require(!accessor.contains("sparse"), "sparse accessors are not read");
    const std::uint64_t component = whole(accessor.at("componentType"));
    require(accessor.at("type") == (is_vector ? "VEC3" : "SCALAR") &&
                (is_vector ? component == kFloat : component == 5121 || component == 5123 || component == 5125),
            "an accessor has the wrong type");
    const Json& view = from_.at("bufferViews").at(whole(accessor.at("bufferView")));
    const std::uint64_t size = is_vector ? 12 : 1 << (component - 5121) / 2;
    const std::uint64_t count = whole(accessor.at("count")), length = whole(view.at("byteLength"));
    const std::uint64_t stride = whole_or(view, "byteStride", size);
    require(count > 0 && stride >= size && stride <= 252 &&
                whole_or(accessor, "byteOffset", 0) + stride * (count - 1) + size <= length &&
                whole_or(view, "byteOffset", 0) + length <=
                    whole(from_.at("buffers").at(whole(view.at("buffer"))).at("byteLength")),
            "an accessor does not fit in its buffer");
    Json kept = only(accessor, {"byteOffset", "componentType", "count", "type"});
    kept["bufferView"] = append("bufferViews", only(view, {"buffer", "byteOffset", "byteLength", "byteStride"}));
    return {append("accessors", std::move(kept)), count};
  }

  /// Each primitive gets a material of its own, by which its face is known.
  std::size_t add_material(const Json& primitive) {
    MeshFace face;
    if (primitive.contains("material")) {
      const Json& material = from_.at("materials").at(whole(primitive["material"]));
      face.name = material.value("name", "");
      if (const auto key = "/pbrMetallicRoughness/baseColorFactor"_json_pointer; material.contains(key)) {
        const Vector linear = material[key];
        face.color = color_text({srgb_of_linear(linear[0]), srgb_of_linear(linear[1]), srgb_of_linear(linear[2])});
      }
    }
    gltf_.materials.push_back(face);
    return append("materials", {{"name", std::to_string(gltf_.materials.size() - 1)}});
  }

  struct Shape {
    std::size_t index = 0;
    std::uint64_t primitives = 0, triangles = 0;
  };

  Shape add_mesh(const Json& mesh) {
    Shape shape;
    Json primitives = Json::array();
    for (const Json& primitive : mesh.at("primitives")) {
      const std::uint64_t mode = whole_or(primitive, "mode", kTriangles);
      if (mode < kTriangles) continue;  // Points and lines.
      moves_ = moves_ || primitive.contains("targets");
      const Json& attributes = primitive.at("attributes");
      const auto [positions, vertices] = add_accessor(attributes.at("POSITION"), true);
      Json kept{{"mode", mode}, {"attributes", {{"POSITION", positions}}}, {"material", add_material(primitive)}};
      if (attributes.contains("NORMAL")) {
        const auto [normals, count] = add_accessor(attributes["NORMAL"], true);
        require(count == vertices, "normals and vertices differ in number");
        kept["attributes"]["NORMAL"] = normals;
      }
      std::uint64_t corners = vertices;
      if (primitive.contains("indices")) std::tie(kept["indices"], corners) = add_accessor(primitive["indices"], false);
      require(mode <= 6 && corners >= 3 && (mode != kTriangles || corners % 3 == 0), "a triangle is not whole");
      shape.triangles += mode == kTriangles ? corners / 3 : corners - 2;
      ++shape.primitives;
      primitives.push_back(std::move(kept));
    }
    if (shape.primitives > 0) shape.index = append("meshes", {{"primitives", std::move(primitives)}});
    return shape;
  }

  std::size_t add_node(std::uint64_t index, int depth) {
    require(depth < kDeepestNesting, "its nodes are nested more than 64 deep");
    require(seen_.insert(index).second, "a node has two parents");
    const Json& node = from_.at("nodes").at(index);
    Json kept = Json::object();
    for (const auto& [key, size] : {std::pair{"matrix", 16U}, {"translation", 3U}, {"rotation", 4U}, {"scale", 3U}}) {
      if (!node.contains(key)) continue;
      kept[key] = node[key].get<std::vector<double>>();
      require(kept[key].size() == size, "a node's placement has the wrong number of values");
    }
    moves_ = moves_ || node.contains("skin");
    if (node.contains("mesh")) {
      const Json& mesh = from_.at("meshes").at(whole(node["mesh"]));
      const auto [shape, is_new] = shapes_.try_emplace(whole(node["mesh"]));
      if (is_new) shape->second = add_mesh(mesh);
      if (shape->second.primitives > 0) {
        gltf_.add_triangles(shape->second.triangles, file_.string());
        primitives_ += shape->second.primitives;
        require(primitives_ <= kMaxPrimitives, "it has more than a million primitives");
        kept["mesh"] = shape->second.index;
        kept["name"] = std::to_string(gltf_.nodes.size());
        gltf_.nodes.push_back({.part = node.value("name", mesh.value("name", "")), .solid = int(gltf_.nodes.size())});
      }
    }
    for (const Json& child : node.value("children", Json::array()))
      kept["children"].push_back(add_node(whole(child), depth + 1));
    return append("nodes", std::move(kept));
  }

  const fs::path& file_;
  Json from_, to_;
  Screened gltf_{.extension = "gltf", .unit_mm = 1000};
  std::map<std::uint64_t, Shape> shapes_;
  std::set<std::uint64_t> seen_;
  std::size_t primitives_ = 0;
  bool moves_ = false;
};

/// A GLB file is a header, a chunk of JSON and a chunk of data.
Screened screen_glb(const fs::path& file, std::string_view bytes, Diagnostics& diagnostics) {
  std::array<std::uint32_t, 5> head{};
  auto& [magic, version, size, text_size, text_kind] = head;
  require(bytes.size() >= kGlbHead, "it is cut off");
  std::memcpy(head.data(), bytes.data(), kGlbHead);
  require(size <= bytes.size() && kGlbHead + text_size <= size, "it is cut off");
  const std::string_view data = bytes.substr(0, size).substr(kGlbHead + text_size);
  std::uint32_t data_size = 0;
  if (data.size() >= 8) std::memcpy(&data_size, data.data(), sizeof data_size);
  require(data.empty() || std::size_t(8) + data_size <= data.size(), "it is cut off");

  Screened glb = GltfScreen(file, bytes.substr(kGlbHead, text_size)).screen(diagnostics);
  glb.bytes.append(-glb.bytes.size() % 4, ' ');
  text_size = glb.bytes.size();
  size = kGlbHead + text_size + data.size();
  glb.bytes.insert(0, reinterpret_cast<const char*>(head.data()), kGlbHead).append(data);
  glb.extension = "glb";
  return glb;
}

}  // namespace

Screened screen_gltf(const fs::path& file, std::string_view bytes, Diagnostics& diagnostics) try {
  if (bytes.starts_with("glTF")) return screen_glb(file, bytes, diagnostics);
  require(bytes.substr(0, 4).find('\0') == std::string_view::npos, "glTF must be in UTF-8, and not in UTF-16");
  return GltfScreen(file, bytes).screen(diagnostics);
} catch (const InputError&) {
  throw;
} catch (const std::exception& error) {
  throw InputError(file.string(), formatted("it cannot be read as glTF ({:.200})", error.what()), kAgain);
}

}  // namespace fulgor
