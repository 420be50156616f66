#include "documents.hpp"

#include "fulgor/dynamics.hpp"
#include "fulgor/optics.hpp"
#include "fulgor/radiance.hpp"
#include "parts.hpp"

namespace fulgor::python {
namespace {

SceneNode node_of(nb::handle value) {
  SceneNode node;
  if (nb::isinstance<nb::tuple>(value)) {
    node.place = nb::cast<std::string>(value[0]);
    value = PyTuple_GetItem(value.ptr(), 1);
  }
  if (std::int64_t whole = 0; nb::isinstance<nb::bool_>(value)) {
    node.value = nb::cast<bool>(value);
  } else if (nb::isinstance<nb::int_>(value) && nb::try_cast(value, whole)) {
    node.value = whole;
  } else if (nb::isinstance<nb::str>(value)) {
    node.value = nb::cast<std::string>(value);
  } else if (nb::isinstance<nb::bytes>(value)) {
    node.value = std::string(nb::borrow<nb::bytes>(value).c_str());
  } else if (nb::isinstance<nb::list>(value)) {
    auto& entries = node.value.emplace<SceneNode::List>();
    for (const nb::handle entry : value) entries.push_back(node_of(entry));
  } else if (nb::isinstance<nb::dict>(value)) {
    auto& entries = node.value.emplace<SceneNode::Table>();
    for (const auto [key, entry] : nb::borrow<nb::dict>(value))
      entries.emplace(nb::cast<std::string>(key), node_of(entry));
  } else if (nb::isinstance<Bulk>(value)) {
    node.value = nb::cast<const Bulk&>(value).data;
  } else {
    node.value = double(nb::float_(value));
  }
  return node;
}

/// Adds load_SOLVER, which gives a file's tree once its keys have been checked, and save_SOLVER.
template <class Scene>
void bind_scene_files(nb::module_& module, const std::string& solver) {
  using std::filesystem::path;
  module.def(("load_" + solver).c_str(),
             [](const path& file, const std::vector<std::string>& overrides, const FileMemory& memory) {
               return to_python([&] {
                 const nb::gil_scoped_release unlocked;
                 SceneDocument document(file, overrides, memory);
                 document.read<Scene>();
                 return document.tree();
               }());
             });
  module.def(("save_" + solver).c_str(),
             [](SceneDocument& document, const path& file) { save_scene(document.read<Scene>(), file); },
             nb::call_guard<nb::gil_scoped_release>());
}

}  // namespace

nb::object to_python(const SceneNode& node) {
  const auto convert = []<class Value>(const Value& value) -> nb::object {
    if constexpr (std::is_same_v<Value, SceneNode::Table>) {
      nb::dict entries;
      for (const auto& [key, entry] : value) entries[to_text(key)] = to_python(entry);
      return entries;
    } else if constexpr (std::is_same_v<Value, SceneNode::List>) {
      return list_of(value, [](const SceneNode& entry) { return to_python(entry); });
    } else if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>) {
      return nb::cast(value);
    } else {
      return nb::none();
    }
  };
  return nb::make_tuple(to_text(node.place), std::visit(convert, node.value));
}

void bind_documents(nb::module_& module) {
  nb::class_<FileMemory>(module, "FileMemory").def(nb::init<>());
  nb::class_<SceneDocument>(module, "Document")
      .def("__init__", [](SceneDocument* document, nb::handle tree, const FileMemory& memory) {
        new (document) SceneDocument(node_of(tree), memory);
      });
  bind_scene_files<optics::Scene>(module, "optics");
  bind_scene_files<radiance::Scene>(module, "radiance");
  bind_scene_files<dynamics::Scene>(module, "dynamics");
}

}  // namespace fulgor::python
