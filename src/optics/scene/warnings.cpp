#include "optics/scene/warnings.hpp"

#include <algorithm>
#include <set>

#include "core/format.hpp"
#include "core/options.hpp"
#include "core/words.hpp"
#include "optics/lens/layout.hpp"
#include "optics/scatter/models/model_type.hpp"
#include "optics/scene/face_finishes.hpp"

namespace fulgor::optics {
namespace {

/// Whether it scatters as a polished face does, about a specular ray that it does not have.
bool is_polish_alone(const Finish& finish) {
  const auto is_polish = [](const Scatter& part) { return type_of(part).is_polish; };
  Finish rest = finish;
  rest.scatter.clear();
  return is_black(rest) && std::ranges::any_of(finish.scatter, is_polish);
}

class SceneWarnings {
 public:
  void about(const Object& object) {
    used_finishes_.insert({object.finish, object.prescription.edge_finish});
    is_finish_overridden_ |= is_override_place(object.origin.of("finish"));
    for (const auto& [name, face] : object.faces) used_finishes_.insert(face.finish);
    for (const auto* by_label : {&object.finish_by_part, &object.finish_by_color})
      for (const auto& [label, finish] : *by_label) used_finishes_.insert(finish);
    about(object.material, object.origin);
    if (object.material.index() != 0 || object.shape.kind == ShapeKind::prescription) {
      optical_finishes_.insert(object.finish);
      for (const auto& [name, face] : object.faces) optical_finishes_.insert(face.finish);
    }
    if (object.shape.kind != ShapeKind::prescription) return;
    if (object.prescription.image) used_finishes_.insert(object.prescription.image->finish);
    const LensLayout layout = lay_out(object.prescription);
    for (const PlacedSurface& surface : layout.surfaces) {
      const LensSurface& row = *surface.row;
      about(row.material, row.origin);
      const PlacedSurface* next = layout.optical_neighbour(surface, 1);
      if (row.material.index() != 0 && row.diameter > 0 && surface.before != surface.after && next != nullptr &&
          axial_distance(surface.pose, next->pose) == 0.0)
        diagnostics.warn(row.origin.place, formatted("The glass after surface {} has no thickness.", surface.number),
                         "Give it one.");
      if (row.mirror && row.thickness * surface.leaving < 0)
        diagnostics.warn(row.origin.of("thickness"),
                         formatted("The thickness after mirror {} runs against the light.", surface.number),
                         "It should change sign at each mirror.");
    }
  }

  /// After all objects.
  void about(const std::string& name, const Finish& finish) {
    if (!used_finishes_.contains(name) && !is_finish_overridden_)
      diagnostics.warn(finish.origin.place, formatted("Nothing has the finish {}.", name),
                       "Give it to an object, or remove it.");
    if (optical_finishes_.contains(name) && is_polish_alone(finish))
      diagnostics.warn(finish.origin.place,
                       formatted("The finish {} has scatter alone, so it absorbs the specular light.", name),
                       "For bare glass add coating = [], and for a mirror reflect or metal.");
    if (finish.grating && std::ranges::none_of(finish.grating->orders, [](const GratingOrder& order) {
          return order.reflect + order.transmit > 0;
        }))
      diagnostics.warn(finish.grating->origin.place,
                       "No order of the grating has a reflect or a transmit, so it diffracts nothing.",
                       "Give its orders their efficiencies.");
    for (const Layer& layer : finish.coating.value_or(std::vector<Layer>{}))
      if (layer.thickness < 0.5)
        diagnostics.warn(layer.origin.of("thickness"), formatted("A film is {} nm thick.", layer.thickness),
                         "For micrometres, multiply by 1000.");
  }

  Diagnostics diagnostics;

 private:
  void about(const MaterialChoice& material, const Origin& origin) {
    if (const double* index = std::get_if<double>(&material); index != nullptr && *index < 1)
      diagnostics.warn(origin.of("material"), formatted("The index {} is below that of air.", *index), "Check it.");
  }

  std::set<std::string> used_finishes_;
  bool is_finish_overridden_ = false;       ///< Then the scene's own is unused on purpose.
  std::set<std::string> optical_finishes_;  ///< Those on solids and lenses.
};

}  // namespace

Diagnostics warnings_about(const Scene& scene) {
  SceneWarnings warnings;
  for (const Object& object : scene.objects) warnings.about(object);
  for (const auto& [name, finish] : scene.finishes) warnings.about(name, finish);
  return warnings.diagnostics;
}

}  // namespace fulgor::optics
