#include "dynamics/io/scene_file.hpp"

#include "core/format.hpp"
#include "core/words.hpp"
#include "dynamics/io/height_file.hpp"
#include "dynamics/io/scene_reader.hpp"
#include "dynamics/io/urdf_robot.hpp"
#include "dynamics/scene/keys/scene.hpp"
#include "io/scene/mesh_loader.hpp"
#include "io/scene/scene_head.hpp"
#include "io/scene/table_reader.hpp"
#include "io/scene/table_writer.hpp"

namespace fulgor::dynamics {

// NOLINTNEXTLINE(misc-use-internal-linkage): TableReader finds it by argument-dependent lookup.
inline void load(const NamedFile& file, HeightField& field, const Part& /*part*/) { field = load_heights(file); }

namespace {

void add_models(Scene& scene, std::vector<SceneModel> models, const std::filesystem::path& folder) {
  std::map<std::pair<std::filesystem::path, Packages>, Urdf> known;
  for (SceneModel& model : models) {
    model.file = folder / model.file;
    for (auto& [name, path] : model.packages) path = folder / path;
    const auto [urdf, is_new] = known.try_emplace({model.file, model.packages});
    if (is_new) urdf->second = read_urdf(model.file, model.origin.of("file"), model.packages);
    add_robot(scene, model, urdf->second);
  }
}

}  // namespace

Scene read_scene(const toml::table& document, SceneSources& sources) {
  Scene scene;
  Diagnostics diagnostics;
  SceneFiles files{sources, diagnostics};
  TableReader top(document, "scene", files);
  scene.origin = top.origin();
  read_scene_head(top, Solver::dynamics, scene.units);
  files.unit_mm = millimetres_in(scene.units);
  for (const char* key : {"world", "record", "body", "fill", "joint", "model"}) top.find(key);
  top.finish();

  if (!top.has("world"))
    throw InputError(scene.origin.place, "the scene has no [world]", "Add one, with the duration in seconds");
  top.required("world", scene.world);
  top.optional("record", scene.record);
  top.optional("body", scene.bodies);
  top.optional("fill", scene.fills);
  top.optional("joint", scene.joints);
  std::vector<SceneModel> models;
  top.optional("model", models);
  scene.inputs = sources.inputs;
  add_models(scene, std::move(models), sources.folder);
  diagnostics.report_to(scene);
  return scene;
}

Scene parse_scene(std::string_view text, const std::filesystem::path& file, const std::vector<std::string>& overrides) {
  SceneSources sources{.folder = file.parent_path(), .inputs{file}};
  return read_scene(parse_document(text, file.string(), overrides), sources);
}

WrittenScene written_scene(const Scene& scene) {
  StoredFiles files;
  std::string text = scene_head_text(scene.units);
  const auto add = [&](std::string_view header, const auto& table) {
    text += formatted("\n{}\n{}", header, TableWriter(files).lines(table));
  };
  add("[world]", scene.world);
  add("[record]", scene.record);
  for (const SceneBody& body : scene.bodies) add("[[body]]", body);
  for (const Fill& fill : scene.fills) add("[[fill]]", fill);
  for (const SceneJoint& joint : scene.joints) add("[[joint]]", joint);
  return {std::move(text), std::move(files.writers)};
}

}  // namespace fulgor::dynamics
