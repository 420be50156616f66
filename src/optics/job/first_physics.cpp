#include "optics/job/first_physics.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/words.hpp"
#include "job/scheduler/open_device.hpp"
#include "optics/analysis/results.hpp"
#include "optics/job/job.hpp"
#include "optics/lens/wall.hpp"

namespace fulgor::optics {
namespace {

/// Path tables know a face by its place among all faces, and version 1 made other faces of a prescription.
class FirstLensFaces {
 public:
  explicit FirstLensFaces(const Object& object) : object_(object), layout_(lay_out(object.prescription)) {
    const auto& surfaces = layout_.surfaces;
    has_optics_ = std::ranges::any_of(surfaces, is_optical);
    has_barrel_ =
        object.prescription.barrel && std::ranges::none_of(object.prescription.surfaces, &LensSurface::mirror);
    std::vector<const PlacedSurface*> chain;
    for (const PlacedSurface& surface : surfaces) {
      if (is_face(surface) || closes_barrel(surface))
        chain.push_back(&surface);
      else if (has_plate(surface))
        names.push_back(std::to_string(surface.number));
    }
    std::vector<int> first_passes;
    first_passes.reserve(chain.size());
    for (const PlacedSurface* surface : chain) first_passes.push_back(add_face(*surface, chain));
    std::set<std::pair<int, int>> joined;
    for (std::size_t i = 0; i + 1 < chain.size(); ++i) {
      const bool is_glass = chain[i]->after.index() != 0;
      if ((!is_glass && !has_barrel_) || !joined.insert(std::minmax(first_passes[i], first_passes[i + 1])).second)
        continue;
      if (const auto wall = wall_between(*chain[i], *chain[i + 1]); wall && !wall->pieces.empty())
        names.push_back(formatted("{}_{}", is_glass ? "edge" : "barrel", chain[i]->number));
    }
  }

  std::vector<std::string> names;

 private:
  static bool is_optical(const PlacedSurface& surface) { return surface.is_optical() || surface.borders_glass(); }

  [[nodiscard]] bool is_face(const PlacedSurface& surface) const {
    if (is_optical(surface)) return true;
    if (surface.row->stop || surface.rim == 0) return false;
    return (!has_optics_ && !surface.row->aperture) || object_.faces.contains(std::to_string(surface.number));
  }

  [[nodiscard]] const PlacedSurface* neighbour(const PlacedSurface& surface, int step) const {
    for (int i = surface.number - 1 + step; i >= 0 && i < std::ssize(layout_.surfaces); i += step)
      if (is_optical(layout_.surfaces[i])) return &layout_.surfaces[i];
    return nullptr;
  }

  [[nodiscard]] bool closes_barrel(const PlacedSurface& stop) const {
    const PlacedSurface* before = neighbour(stop, -1);
    const PlacedSurface* after = neighbour(stop, 1);
    return stop.row->stop && has_barrel_ && has_optics_ && (before == nullptr || wall_between(*before, stop)) &&
           (after == nullptr || wall_between(stop, *after));
  }

  [[nodiscard]] bool has_plate(const PlacedSurface& surface) const {
    const auto is_wider = [&](const PlacedSurface* other) {
      return other != nullptr && other->half_width() > surface.rim;
    };
    return surface.row->aperture ||
           (surface.row->stop && (is_wider(neighbour(surface, -1)) || is_wider(neighbour(surface, 1))));
  }

  /// Returns the number of the surface whose face it is.
  int add_face(const PlacedSurface& surface, const std::vector<const PlacedSurface*>& chain) {
    for (const PlacedSurface* earlier : chain)
      if (earlier->number < surface.number && earlier->arriving == -surface.arriving && !earlier->row->mirror &&
          !surface.row->mirror && coincide(*earlier, surface))
        return earlier->number;
    names.push_back(std::to_string(surface.number));
    if (surface.row->aperture && (!surface.row->mirror || surface.borders_glass()))
      names.push_back(formatted("mask_{}", surface.number));
    return surface.number;
  }

  const Object& object_;
  LensLayout layout_;
  bool has_optics_ = false, has_barrel_ = false;
};

Names first_names(const Scene& scene, const Names& now) {
  Names names{.objects = now.objects};
  for (int index = 0; NamedObject& named : names.objects) {
    std::vector faces(now.faces.begin() + named.labels.first, now.faces.begin() + named.labels.end);
    const auto object = std::ranges::find(scene.objects, named.name, &Object::name);
    named.labels.first = int(names.faces.size());
    if (object != scene.objects.end() && object->shape.kind == ShapeKind::prescription) {
      for (const std::string& name : FirstLensFaces(*object).names) {
        const auto same = std::ranges::find(faces, name, &NamedFace::name);
        names.faces.push_back(same != faces.end() ? *same : NamedFace{index, name});
      }
      std::erase_if(faces, [](const NamedFace& face) { return face.name != kBulkName; });
    }
    names.faces.insert(names.faces.end(), faces.begin(), faces.end());
    named.labels.end = int(names.faces.size());
    index += 1;
  }
  return names;
}

/// The scene with the power that its sources had, and without the settings of faces that may be gone.
Scene as_first_traced(Scene scene) {
  for (Source& source : scene.sources) {
    if (source.type != SourceType::thermal || (source.spectrum && source.spectrum->range)) continue;
    if (!source.spectrum) source.spectrum.emplace();
    source.spectrum->range = {6e5 / source.temperature, 1e9 / source.temperature};
  }
  for (Object& object : scene.objects) {
    std::erase_if(object.faces, [](const auto& face) { return !face.second.detector; });
    if (object.prescription.image) object.prescription.image->barrel = false;
  }
  return scene;
}

}  // namespace

Result result_of_first_physics(const Checkpoint& state) {
  Model model = make_model(as_first_traced(state.scene));
  model.names = first_names(state.scene, model.names);
  model.diagnostics = Diagnostics::of(state.scene);
  model.diagnostics.note("", "This result was traced by an earlier release, whose physics has been corrected since.");
  check_fit(state, model);
  const std::shared_ptr<Device> cpu = open_device({.device = "cpu"}).device;
  TallyStore tallies(*cpu, model);
  tallies.restore(state.tallies);
  Result result = collect_result(model, tallies, state.done);
  result.rays_planned = rays_of(state.scene, state.shard).count();
  result.ending = result.rays < result.rays_planned ? Ending::target_error : Ending::finished;
  result.device = listed({state.devices.begin(), state.devices.end()});
  result.device_choice = "The result was read from its checkpoint.";
  result.seconds.solve = state.solve_seconds;
  result.longest_launch_ms = state.longest_launch_ms;
  result.plan = state.plan;
  return result;
}

}  // namespace fulgor::optics
