#include "optics/job/lens_job.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/options.hpp"
#include "core/words.hpp"
#include "optics/design/compare.hpp"
#include "optics/io/lens_file.hpp"
#include "optics/io/scene_file.hpp"
#include "optics/trace/model.hpp"

namespace fulgor::optics {

namespace {

LoadedLens read_lens(const std::filesystem::path& file, const std::vector<std::filesystem::path>& catalogs,
                     LensFileUse use) {
  std::vector<Catalog> read;
  read.reserve(catalogs.size());
  for (const std::filesystem::path& catalog : catalogs) read.push_back(read_catalog(catalog, option("catalog")));
  LoadedLens lens;
  Diagnostics diagnostics;
  GlassChooser glasses(std::move(read), lens.scene, diagnostics);
  lens.design = load_lens(file, "", use, glasses, lens.scene, diagnostics);
  diagnostics.report_to(lens.scene);
  lens.scene.inputs = catalogs;
  lens.scene.inputs.push_back(file);
  return lens;
}

}  // namespace

LoadedLens load_lens(const std::filesystem::path& file, const std::vector<std::filesystem::path>& catalogs) {
  LoadedLens lens = read_lens(file, catalogs, {});
  Diagnostics diagnostics;
  check_solids(lens.design, lens.scene.materials, diagnostics);
  diagnostics.report_to(lens.scene);
  return lens;
}

bool is_lens_file(const std::filesystem::path& file) { return upper_case(file.extension().string()) == ".ZMX"; }

decltype(GhostStudy::coating) coating_named(const std::string& word, std::string_view setting) {
  if (upper_case(word) == "BARE") return BareGlass{};
  if (upper_case(word) == "MGF2") return QuarterWaveMgF2{};
  if (const auto reflectance = number_in<double>(word)) return *reflectance;
  throw InputError("", formatted("{} is {}", setting, in_quotes(word)),
                   "Use bare, mgf2, or a reflectance such as 0.005");
}

Scene load_ghost_study(const std::filesystem::path& file, const std::vector<std::filesystem::path>& catalogs,
                       const GhostStudy& study, const std::vector<std::string>& overrides) {
  auto [design, scene] = read_lens(file, catalogs, {.is_left_bare = std::holds_alternative<BareGlass>(study.coating)});
  add_ghost_study(design, study, scene);
  if (overrides.empty()) return scene;
  make_model(scene);  // So that a fault of the lens is reported at its own line.
  Scene changed = parse_scene(scene_text(scene), file.string() + " as a scene", overrides);
  changed.inputs.insert(changed.inputs.end(), scene.inputs.begin(), scene.inputs.end());
  Diagnostics diagnostics = Diagnostics::of(scene);
  std::vector<std::string> to_system = overrides;  // The notes say nothing of how it is traced.
  std::erase_if(to_system, [](const std::string& set) { return set.starts_with("trace."); });
  if (!to_system.empty()) diagnostics.note("", "All of that holds before " + override_place(listed(to_system)) + ".");
  diagnostics.report_to(changed);
  return changed;
}

}  // namespace fulgor::optics
