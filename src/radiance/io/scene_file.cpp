#include "radiance/io/scene_file.hpp"

#include "core/format.hpp"
#include "core/words.hpp"
#include "io/scene/scene_head.hpp"
#include "io/scene/table_reader.hpp"
#include "io/scene/table_writer.hpp"
#include "radiance/io/loaders.hpp"
#include "radiance/io/scene_reader.hpp"

namespace fulgor::radiance {
namespace {

/// A file of lines may take minutes, so all keys are checked before the first is read.
void read_all_species(const toml::node& node, SceneFiles& files, Scene& scene) {
  TableReader all(node, "species", files);
  std::map<std::string, TableReader> with_lines;
  for (const auto& [name, place] : all.origin().keys) {
    TableReader table(*all.find(name), "species." + name, files);
    Species& species = scene.species[name] = {.origin = table.origin()};
    describe(table, species);
    if (table.has("malkmus")) species.origin.keys.emplace("table", species.origin.of("malkmus"));
    if (!table.named_files("lines", true).empty()) with_lines.emplace(name, table);
    table.finish();
  }
  for (auto& [name, table] : with_lines) {
    const std::array<double, 2> window = line_window(scene.spectrum);
    table.bulk("lines", scene.species[name].lines, LineChoice{name, window}, {},
               formatted("{} {} {}", name, window[0], window[1]));
  }
}

}  // namespace

Scene read_scene(const toml::table& document, SceneSources& sources) {
  Scene scene;
  Diagnostics diagnostics;
  SceneFiles files{sources, diagnostics};
  TableReader top(document, "scene", files);
  scene.origin = top.origin();
  read_scene_head(top, fulgor::Solver::radiance, scene.units);
  files.unit_mm = millimetres_in(scene.units);
  for (const char* key : {"spectrum", "volume", "wall", "background", "sensor"}) top.find(key);
  const toml::node* species = top.find("species");
  top.finish();

  top.required("spectrum", scene.spectrum);
  files.spectral_unit = int(scene.spectrum.unit);
  top.optional("background", scene.background);
  top.optional("sensor", scene.sensors);
  top.optional("wall", scene.walls);
  top.optional("volume", scene.volumes);
  if (species != nullptr) read_all_species(*species, files, scene);
  diagnostics.report_to(scene);
  scene.inputs = sources.inputs;
  return scene;
}

Scene parse_scene(std::string_view text, const std::filesystem::path& file, const std::vector<std::string>& overrides) {
  SceneSources sources{.folder = file.parent_path(), .inputs{file}};
  return read_scene(parse_document(text, file.string(), overrides), sources);
}

WrittenScene written_scene(const Scene& scene) {
  StoredFiles files;
  std::string text = scene_head_text(scene.units);
  const auto add = [&](const std::string& header, const auto& table) {
    text += formatted("\n{}\n{}", header, TableWriter(files).lines(table));
  };
  add("[spectrum]", scene.spectrum);
  for (const auto& [name, species] : scene.species) add(formatted("[species.{}]", toml_key(name)), species);
  for (const Volume& volume : scene.volumes) add("[[volume]]", volume);
  for (const Wall& wall : scene.walls) add("[[wall]]", wall);
  if (scene.background) add("[background]", *scene.background);
  for (const Sensor& sensor : scene.sensors) add("[[sensor]]", sensor);
  return {std::move(text), std::move(files.writers)};
}

std::string scene_text(const Scene& scene) { return written_scene(scene).text; }
SceneData scene_data(const Scene& scene) { return written_scene(scene).data; }

}  // namespace fulgor::radiance
