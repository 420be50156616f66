#include "optics/io/lens_file.hpp"

#include "core/format.hpp"
#include "core/words.hpp"
#include "optics/design/complete.hpp"
#include "optics/io/zmx.hpp"
#include "optics/scene/check/check.hpp"

namespace fulgor::optics {

LensDesign load_lens(const std::filesystem::path& file, std::string_view named_at, LensFileUse use,
                     GlassChooser& glasses, Scene& scene, Diagnostics& diagnostics) {
  ZmxFile zmx = read_zmx(file, named_at, scene.units);
  diagnostics.add(zmx.diagnostics);
  if (use.is_left_bare && !zmx.coatings.empty()) {
    diagnostics.note("", formatted("The lens file names the coating {} without defining it. Those faces are left bare.",
                                   listed({zmx.coatings.begin(), zmx.coatings.end()})));
  }
  check(zmx.design.prescription, zmx.design.origin);
  for (LensSurface& row : zmx.design.prescription.surfaces) {
    auto* name = std::get_if<std::string>(&row.material);
    if (name == nullptr) continue;
    if (const auto model = zmx.model_glasses.find(*name); model != zmx.model_glasses.end()) {
      scene.materials.insert(*model);
      diagnostics.note(
          "", "Model glasses are given the dispersion of a normal glass with their nd and Vd, and no absorption.");
    } else {
      *name = glasses.take(zmx.glasses.at(*name), zmx.catalogs);
    }
  }
  complete(zmx.design, scene.materials, use.follows_aperture, diagnostics);
  return std::move(zmx.design);
}

}  // namespace fulgor::optics
