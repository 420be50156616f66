#include "documents.hpp"

#include "core/format.hpp"
#include "dynamics/io/scene_file.hpp"
#include "dynamics/io/scene_reader.hpp"
#include "io/stored/staged_files.hpp"
#include "io/text/text_file.hpp"
#include "job/job_folder.hpp"
#include "optics/io/scene_file.hpp"
#include "optics/io/scene_reader.hpp"
#include "parts.hpp"
#include "radiance/io/scene_file.hpp"
#include "radiance/io/scene_reader.hpp"

namespace fulgor::python {
namespace {

namespace fs = std::filesystem;

nb::object tree_of(const toml::node& node) {
  const nb::object value = node.visit([]<class Node>(const Node& typed) -> nb::object {
    if constexpr (toml::is_table<Node>) {
      nb::dict entries;
      for (const auto& [key, entry] : typed) entries[to_text(key.str())] = tree_of(entry);
      return entries;
    } else if constexpr (toml::is_array<Node>) {
      return list_of(typed, tree_of);
    } else if constexpr (toml::is_string<Node> || toml::is_number<Node> || toml::is_boolean<Node>) {
      return nb::cast(typed.get());
    } else {
      return nb::none();  // No key takes a date.
    }
  });
  return nb::make_tuple(to_text(place_of(node)), value);
}

void write_scene(const std::string& text, const SceneData& data, const fs::path& file) {
  keep_scene_data(data, file.parent_path());
  write_atomically(file, text);
}

/// Adds load_SOLVER, which gives a file's tree once its keys have been checked, and save_SOLVER.
template <class Scene, class Write>
void bind_scene_files(nb::module_& module, const std::string& solver,
                      Scene (*reader)(const toml::table&, SceneSources&), Write write) {
  module.def(("load_" + solver).c_str(), [reader](const fs::path& file, const std::vector<std::string>& overrides,
                                                  const std::shared_ptr<FileMemory>& memory) {
    const Document document = [&] {
      const nb::gil_scoped_release unlocked;
      Document parsed(parse_document(read_bytes(file, ""), file.string(), overrides), fs::absolute(file).parent_path(),
                      memory);
      parsed.read(reader);
      return parsed;
    }();
    return document.tree();
  });
  module.def(("save_" + solver).c_str(),
             [reader, write](Document& document, const fs::path& file) { write(document.read(reader), file); },
             nb::call_guard<nb::gil_scoped_release>());
}

}  // namespace

Document::Document(nb::handle tree, std::shared_ptr<FileMemory> memory) : memory_(std::move(memory)) {
  const auto place = std::make_shared<const std::string>(nb::cast<std::string>(tree[0]));
  table_ = table_of(nb::cast<nb::dict>(tree[1]), place);
  set_place(table_, place);
}

nb::object Document::tree() const { return tree_of(table_); }

/// A tuple is a place and a value. Any other value has the place of what holds it.
template <class Add>
void Document::add_node(nb::handle value, Place place, const Add& add) {
  if (nb::isinstance<nb::tuple>(value)) {
    place = std::make_shared<const std::string>(nb::cast<std::string>(value[0]));
    value = PyTuple_GetItem(value.ptr(), 1);
  }
  std::int64_t whole = 0;
  toml::node& node = [&]() -> toml::node& {
    if (nb::isinstance<nb::bool_>(value)) return add(nb::cast<bool>(value));
    if (nb::isinstance<nb::int_>(value) && nb::try_cast(value, whole)) return add(whole);
    if (nb::isinstance<nb::str>(value)) return add(nb::cast<std::string>(value));
    if (nb::isinstance<nb::bytes>(value)) return add(std::string(nb::borrow<nb::bytes>(value).c_str()));
    if (nb::isinstance<nb::list>(value)) return add(list_of(nb::borrow<nb::list>(value), place));
    if (nb::isinstance<nb::dict>(value)) return add(table_of(nb::borrow<nb::dict>(value), place));
    if (!nb::isinstance<Bulk>(value)) return add(double(nb::float_(value)));
    const Bulk& bulk = nb::cast<const Bulk&>(value);
    const auto [named, is_new] = bulk_names_.try_emplace(&bulk, formatted("the {} of {}", bulk.kind, *place));
    if (is_new) sources_.given.emplace(named->second, bulk.data);
    return add(named->second);
  }();
  set_place(node, std::move(place));
}

toml::table Document::table_of(const nb::dict& entries, const Place& place) {
  toml::table table;
  for (const auto entry : entries)
    add_node(entry.second, place, [&](auto node) -> toml::node& {
      return table.insert_or_assign(nb::cast<std::string>(entry.first), std::move(node)).first->second;
    });
  return table;
}

toml::array Document::list_of(const nb::list& entries, const Place& place) {
  toml::array list;
  for (const nb::handle entry : entries)
    add_node(entry, place, [&](auto node) -> toml::node& {
      list.push_back(std::move(node));
      return list.back();
    });
  return list;
}

void bind_documents(nb::module_& module) {
  nb::class_<FileMemory>(module, "FileMemory").def(nb::init<>());
  nb::class_<Document>(module, "Document").def(nb::init<nb::handle, std::shared_ptr<FileMemory>>());
  module.def("parse",
             [](const std::string& text, const std::string& name) { return tree_of(parse_document(text, name, {})); });
  bind_scene_files(module, "optics", optics::read_scene, [](const optics::Scene& scene, const fs::path& file) {
    write_scene(scene_text(scene), scene_data(scene), file);
  });
  const auto write_whole = [](const auto& scene, const fs::path& file) {
    const auto [text, data] = written_scene(scene);
    write_scene(text, data, file);
  };
  bind_scene_files(module, "radiance", radiance::read_scene, write_whole);
  bind_scene_files(module, "dynamics", dynamics::read_scene, write_whole);
}

}  // namespace fulgor::python
