#include "run/optics/lens_job.hpp"

#include <algorithm>
#include <format>

#include "core/words.hpp"
#include "formats/optics/lens_file.hpp"
#include "formats/optics/scene_file.hpp"
#include "optics/model.hpp"

namespace fulgor::optics {

LoadedLens load_lens(const std::filesystem::path& file, const std::vector<std::filesystem::path>& catalogs,
                     bool is_left_bare) {
  std::vector<Catalog> read;
  read.reserve(catalogs.size());
  for (const std::filesystem::path& catalog : catalogs) read.push_back(read_catalog(catalog, "--catalog"));
  LoadedLens lens;
  lens.design = load_lens(file, "", read, is_left_bare, lens.scene);
  return lens;
}

decltype(GhostStudy::coating) coating_named(const std::string& word, std::string_view setting) {
  if (upper_case(word) == "BARE") return BareGlass{};
  if (upper_case(word) == "MGF2") return QuarterWaveMgF2{};
  if (const auto reflectance = number_in<double>(word)) return *reflectance;
  throw InputError("", std::format("{} is {}", setting, in_quotes(word)),
                   "Use bare, mgf2, or a reflectance such as 0.005");
}

Scene load_ghost_study(const std::filesystem::path& file, const std::vector<std::filesystem::path>& catalogs,
                       const GhostStudy& study, const std::vector<std::string>& overrides) {
  auto [design, scene] = load_lens(file, catalogs, std::holds_alternative<BareGlass>(study.coating));
  add_ghost_study(design, study, scene);
  if (overrides.empty()) return scene;
  make_model(scene);  // So that a fault of the lens is reported at its own line.
  Scene changed = parse_scene(scene_text(scene), file.string() + " as a scene", overrides);
  changed.warnings.insert(changed.warnings.begin(), scene.warnings.begin(), scene.warnings.end());
  std::vector<std::string> to_system = overrides;  // The notes say nothing of how it is traced.
  std::erase_if(to_system, [](const std::string& set) { return set.starts_with("trace."); });
  if (!to_system.empty()) changed.warnings.push_back("All of that holds before --set " + listed(to_system) + ".");
  return changed;
}

}  // namespace fulgor::optics
