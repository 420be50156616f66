#include "optics/trace/point_sources.hpp"

#include <algorithm>
#include <map>
#include <numbers>

#include "optics/kernel/contact.hpp"

namespace fulgor::optics {
namespace {

/// The zones at a distance of some contact gaps from a point source, in all directions.
template <class Real>
class Surroundings {
 public:
  Surroundings(Features has, const SceneView<Real>& scene, FaceId source, Real gaps) {
    const Real head_start = (gaps - 1) * scene[scene[source].contact].gap;
    for (int i = 0; i < kProbes; ++i) {
      // A Fibonacci lattice on the sphere.
      const Vec3<Real> direction = at_versine(Real(2 * i + 1) / kProbes, Real(std::fmod(i * std::numbers::phi, 1)));
      const ZoneId zone = zone_beyond_contact(has, scene, source, Line<Real>{direction * head_start, direction});
      directions_[scene.is_solid(zone) ? zone.get() : kAir].push_back(direction);
    }
  }

  [[nodiscard]] bool is_boundary() const { return directions_.size() > 1; }

  /// A face halves the directions, and an edge does not.
  [[nodiscard]] bool is_edge() const {
    return directions_.size() > 2 || (is_boundary() && std::abs(int(outermost().size()) - kProbes / 2) > kProbes / 12);
  }

  /// The direction into the air, or else the earliest solid, that leads farthest from the other zones.
  [[nodiscard]] Vec3<Real> way_out() const {
    return std::ranges::min(outermost(), {}, [&](Vec3<Real> way) {
      Real cosine = -1;
      for (auto other = std::next(directions_.begin()); other != directions_.end(); ++other)
        for (const Vec3<Real> direction : other->second) cosine = max(cosine, dot(direction, way));
      return cosine;
    });
  }

 private:
  static constexpr int kProbes = 96, kAir = -1;

  [[nodiscard]] const std::vector<Vec3<Real>>& outermost() const { return directions_.begin()->second; }

  std::map<int, std::vector<Vec3<Real>>> directions_;  ///< By solid.
};

template <class Real>
void move_off_solids(Model& model, SceneView<Real> scene) {
  constexpr Real kGaps = 4;
  scene.block = model.block.data();
  scene.bulk = model.bulk.data();
  auto* frames = reinterpret_cast<Frame<Real>*>(&model.block[scene.frames.first_quad]);
  for (const Emitter<Real>& emitter : std::span(scene[scene.emitters], scene.emitter_count)) {
    const Face& face = scene[emitter.face];
    if (emitter.extent != Extent::point || emitter.lead > 0 || !face.contact) continue;
    if (!Surroundings<Real>(model.features, scene, emitter.face, 1).is_boundary()) continue;
    // Faces reach a little past their edges, so the shape of the boundary is clear only from further off.
    const Surroundings<Real> around(model.features, scene, emitter.face, 32);
    if (!around.is_boundary()) continue;
    model.has_source_on_edge |= around.is_edge();
    Frame<Real>& frame = frames[face.part.get()];
    frame.fine = frame.fine + frame.axes.to_parent(around.way_out()) * (kGaps * scene[face.contact].gap);
  }
}

}  // namespace

void move_point_sources_off_solids(Model& model) {
  std::visit([&](const auto& scene) { move_off_solids(model, scene); }, model.view);
}

}  // namespace fulgor::optics
