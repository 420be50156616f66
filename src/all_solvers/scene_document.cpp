#include "fulgor/scene_document.hpp"

#include <mutex>

#include "core/format.hpp"
#include "dynamics/io/scene_reader.hpp"
#include "io/stored/sealed_data.hpp"
#include "io/text/text_file.hpp"
#include "optics/io/scene_file.hpp"
#include "optics/io/scene_reader.hpp"
#include "radiance/io/scene_reader.hpp"

namespace fulgor {
namespace {

/// How messages call each alternative of BulkData.
constexpr std::array kBulkDataNames{"Mesh",          "Poses",         "Cells",      "Soup", "Rays",
                                    "Picture",       "Regions",       "Atmosphere", "Rays", "Curve",
                                    "PartitionSums", "CrossSections", "Lines"};
static_assert(kBulkDataNames.size() == std::variant_size_v<BulkData>);

/// Sets what the reader of a file would, and what depends on the scene.
template <class Data>
void complete_bulk_data(Data& data, const NamedFile& file) {
  if constexpr (requires { data.file; }) data.file = file.path.string();
  if constexpr (std::is_same_v<Data, Poses>) data.unit_mm = file.unit_mm;
  if constexpr (std::is_same_v<Data, optics::RaySet>) {
    for (optics::StoredRay& ray : data.rays) {
      data.flux += ray.flux;
      for (float& coordinate : ray.position) coordinate = float(coordinate * file.unit_mm);
    }
  }
}

GivenData given_data(const std::shared_ptr<BulkData>& bulk) {
  return std::visit(
      [&]<class Data>(const Data& /*data*/) -> GivenData {
        return {typeid(Data), [bulk](const NamedFile& file) {
                  complete_bulk_data(std::get<Data>(*bulk), file);
                  return sealed(std::move(std::get<Data>(*bulk)));
                }};
      },
      *bulk);
}

/// Turns a tree into TOML nodes, and gives its bulk data to `sources` under names that stand in for those of files.
class TomlBuilder {
 public:
  using Place = std::shared_ptr<const std::string>;

  explicit TomlBuilder(SceneSources& sources) : sources_(sources) {}

  toml::table table_of(const SceneNode::Table& entries, const Place& place) {
    toml::table table;
    for (const auto& entry : entries)
      add_node(entry.second, place, [&](auto node) -> toml::node& {
        return table.insert_or_assign(entry.first, std::move(node)).first->second;
      });
    return table;
  }

 private:
  toml::array array_of(const SceneNode::List& entries, const Place& place) {
    toml::array array;
    for (const SceneNode& entry : entries)
      add_node(entry, place, [&](auto node) -> toml::node& {
        array.push_back(std::move(node));
        return array.back();
      });
    return array;
  }

  std::string name_of(const std::shared_ptr<BulkData>& bulk, const std::string& place) {
    const auto [named, is_new] =
        bulk_names_.try_emplace(bulk.get(), formatted("the {} of {}", kBulkDataNames.at(bulk->index()), place));
    if (is_new) sources_.given.emplace(named->second, given_data(bulk));
    return named->second;
  }

  template <class Add>
  void add_node(const SceneNode& node, const Place& outer, const Add& add) {
    const Place place = node.place.empty() ? outer : std::make_shared<const std::string>(node.place);
    const auto add_value = [&]<class Value>(const Value& value) -> toml::node& {
      if constexpr (std::is_same_v<Value, std::monostate>)
        throw InputError(*place, "the key has no value", "Give it one, or leave it out");
      else if constexpr (std::is_same_v<Value, SceneNode::Table>)
        return add(table_of(value, place));
      else if constexpr (std::is_same_v<Value, SceneNode::List>)
        return add(array_of(value, place));
      else if constexpr (std::is_same_v<Value, std::shared_ptr<BulkData>>)
        return add(name_of(value, *place));
      else
        return add(value);
    };
    set_place(std::visit(add_value, node.value), place);
  }

  SceneSources& sources_;
  std::map<const BulkData*, std::string> bulk_names_;
};

SceneNode tree_of_toml(const toml::node& node) {
  SceneNode tree{place_of(node)};
  node.visit([&]<class Node>(const Node& typed) {
    if constexpr (toml::is_table<Node>) {
      auto& entries = tree.value.emplace<SceneNode::Table>();
      for (const auto& [key, entry] : typed) entries.emplace(key.str(), tree_of_toml(entry));
    } else if constexpr (toml::is_array<Node>) {
      auto& entries = tree.value.emplace<SceneNode::List>();
      for (const toml::node& entry : typed) entries.push_back(tree_of_toml(entry));
    } else if constexpr (toml::is_string<Node> || toml::is_number<Node> || toml::is_boolean<Node>) {
      tree.value = typed.get();
    }
  });
  return tree;
}

}  // namespace

struct FileMemory::Inside {
  std::mutex mutex;
  ReadFiles files;
};

FileMemory::FileMemory() : inside_(std::make_shared<Inside>()) {}

struct SceneDocument::Inside {
  FileMemory memory;
  toml::table table;
  SceneSources sources;
};

SceneDocument::SceneDocument(const SceneNode& tree, FileMemory memory)
    : inside_(std::make_unique<Inside>(std::move(memory))) {
  const auto* entries = std::get_if<SceneNode::Table>(&tree.value);
  if (entries == nullptr) throw InputError(tree.place, "the scene is not a table", "Give a table of its keys");
  const auto place = std::make_shared<const std::string>(tree.place);
  inside_->table = TomlBuilder(inside_->sources).table_of(*entries, place);
  set_place(inside_->table, place);
}

SceneDocument::SceneDocument(const std::filesystem::path& file, const std::vector<std::string>& overrides,
                             FileMemory memory)
    : inside_(
          std::make_unique<Inside>(std::move(memory), parse_document(read_bytes(file, ""), file.string(), overrides))) {
  inside_->sources.folder = std::filesystem::absolute(file).parent_path();
}

SceneDocument::SceneDocument(SceneDocument&& other) noexcept = default;
SceneDocument& SceneDocument::operator=(SceneDocument&& other) noexcept = default;
SceneDocument::~SceneDocument() = default;

template <class Scene>
Scene SceneDocument::read() {
  FileMemory::Inside& memory = *inside_->memory.inside_;
  SceneSources& sources = inside_->sources;
  const std::scoped_lock lock(memory.mutex);
  sources.earlier = memory.files;
  Scene scene;
  if constexpr (std::is_same_v<Scene, optics::Scene>)
    scene = optics::read_scene(inside_->table, sources);
  else if constexpr (std::is_same_v<Scene, radiance::Scene>)
    scene = radiance::read_scene(inside_->table, sources);
  else
    scene = dynamics::read_scene(inside_->table, sources);
  memory.files = std::exchange(sources.read, {});
  return scene;
}

template optics::Scene SceneDocument::read();
template radiance::Scene SceneDocument::read();
template dynamics::Scene SceneDocument::read();

SceneNode SceneDocument::tree() const { return tree_of_toml(inside_->table); }

SceneNode tree_of(const optics::Scene& scene, const std::string& name) {
  return tree_of_toml(parse_document(optics::scene_text(scene), name, {}));
}

}  // namespace fulgor
