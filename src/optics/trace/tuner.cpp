#include "optics/trace/tuner.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/words.hpp"
#include "geometry/surface_rows.hpp"
#include "optics/limits.hpp"
#include "optics/scene/source_part.hpp"

namespace fulgor::optics {
namespace {

template <class Real>
class TuningRows {
 public:
  TuningRows(Tuner& tuner, Model& model, const Scene& scene) : tuner_(tuner), model_(model), scene_(scene) {}

  void fill(SceneView<Real>& view) {
    const TraceSettings& trace = model_.settings = scene_.trace;
    model_.least_min_power = trace.min_power;
    int index = 0;
    for (const Object& object : scene_.objects) {
      warn_of_idle_aims(model_.names.objects[index], object);
      add_faces(model_.names.objects[index++], object, object.faces);
      if (object.shape.kind == ShapeKind::prescription && object.prescription.image)
        add_faces(model_.names.objects[index++], {}, object.prescription.image->faces);
    }
    bool has_weights = model_.has_weighted_sources;
    for (const Source& source : scene_.sources) {
      add_source(source, model_.sources[sources_.size()]);
      has_weights |= !source.aim.empty();
    }

    Features& has = model_.features;
    const bool any = model_.serves_any_sampling;
    has.aims = any || !aims_.empty();
    has.tuned = has.aims || is_tuned_;
    has.weights = any || has_weights;
    has.split_limit = trace.max_splits && (any || trace.mode == Mode::split);
    has.chance = any || has.scatter || has.volume_scatter || has.split_limit || trace.mode == Mode::monte_carlo ||
                 trace.below_min == BelowMin::roulette;
    // Sharing costs noise where roulette decides much of the light, and gains nothing once scatter has parted a packet.
    constexpr double kMostSharedPower = 1e-3;
    const bool may_share = !has.scatter && !has.volume_scatter;
    const bool plays_roulette = trace.mode == Mode::split && !trace.max_splits && trace.below_min == BelowMin::roulette;
    has.shared_roulette = may_share && (any || plays_roulette);
    view.shares_roulette =
        may_share && plays_roulette && view.sobol &&
        std::ranges::all_of(faces_, [](const auto& face) { return face.min_power <= Real(kMostSharedPower); });
    model_.tuning.clear();
    view.face_tunings = {append(model_.tuning, faces_)};
    view.source_tunings = {append(model_.tuning, sources_)};
    view.aims = {append(model_.tuning, aims_)};
    view.seed = mix(~u64(trace.seed));
    view.min_power = Real(trace.min_power);
    view.split_orders = u32(trace.split_orders);
    view.max_splits = u32(trace.max_splits.value_or(0));
    view.monte_carlo = trace.mode == Mode::monte_carlo;
    view.roulette = trace.below_min == BelowMin::roulette;
  }

 private:
  /// `images` gives the rows of an aim at an image. Returns the children of all.
  template <class Images>
  double add_aims(const std::vector<Aim>& aims, std::int64_t children, Images images, Range& rows) {
    double all_children = 0;
    rows.first = int(aims_.size());
    for (const Aim& aim : aims) {
      for (const AimRow<double>& row :
           aim.image ? images(tuner_.sightlines(model_, aim)) : std::vector{target(aim).direct}) {
        aims_.push_back({rounded<Real>(row.center), Real(row.nearness), Real(row.radius), rounded<Real>(row.across),
                         rounded<Real>(row.up), u32(aim.children.value_or(children))});
        all_children += aims_.back().children;
      }
    }
    rows.end = int(aims_.size());
    return all_children;
  }

  const Target& target(const Aim& aim) {
    const std::tuple key(aim.object, aim.region, aim.image);
    if (!targets_.contains(key)) targets_.emplace(key, target_of(model_, aim));
    return targets_.at(key);
  }

  void add_faces(const NamedObject& named, const Object& object, const std::map<std::string, FaceSettings>& settings) {
    for (int label = named.labels.first; label < named.labels.end; ++label) {
      NamedFace& face = model_.names.faces[label];
      const FaceSettings own = settings.contains(face.name) ? settings.at(face.name) : FaceSettings{};
      const std::optional<std::int64_t> children = own.children ? own.children : object.children;
      const std::vector<Aim>& aims = own.aim ? *own.aim : object.aim ? *object.aim : face.aims;
      const double min_power = own.min_power.value_or(object.min_power.value_or(scene_.trace.min_power));
      Tuning<Real>& row = faces_.emplace_back(Tuning<Real>{.min_power = Real(min_power)});
      model_.least_min_power = min(model_.least_min_power, min_power);
      is_tuned_ |= own.min_power || object.min_power;
      for (const Aim& aim : aims) target(aim);
      if (face.scatter_lobes == 0) continue;

      face.targets.clear();
      for (const Aim& aim : aims)
        if (!aim.region && !model_.far_fields.contains(aim.object))
          face.targets.push_back(model_.names.labels_of(aim.object, aim.origin.of("object")));
      const std::int64_t count = children.value_or(face.children);
      const double aimed =
          add_aims(aims, count, [&](const Sightlines& seen) { return seen.from_face(label); }, row.aims);
      if (const double all = aimed + double(count) * face.scatter_lobes; (children || aimed > 0) && all > kMaxChildren)
        throw InputError((own.children ? own.origin : object.origin).of("children"),
                         formatted("{} can have {} children in all", model_.names.of(label), all),
                         formatted("Give at most {}", kMaxChildren));
      row.aimed_children = u32(aimed);
      row.children = u32(children.value_or(0));
      is_tuned_ |= children.has_value();
    }
  }

  void warn_of_idle_aims(const NamedObject& named, const Object& object) {
    const auto faces = std::span(model_.names.faces).subspan(named.labels.first, named.labels.size());
    if (!object.aim || object.aim->empty() || std::ranges::any_of(faces, &NamedFace::scatter_lobes)) return;
    model_.diagnostics.warn(object.origin.of("aim"),
                            formatted("{} scatters nothing, so its aim does nothing.", in_quotes(named.name)),
                            "Remove the aim, or give it a finish that scatters.");
  }

  void add_source(const Source& source, SourceShare& share) {
    share.targets.clear();
    for (const Aim& aim : source.aim) {
      if (!can_be_aimed(source))
        throw InputError(source.origin.of("aim"), "aim is set, but the directions of this source are not free",
                         R"(Remove it. A beam or a sun can cover an object with fill = "OBJECT")");
      if (aim.children)
        throw InputError(aim.origin.of("children"), "the aim of a source has children",
                         "Remove them, and raise trace.rays");
      if (!model_.far_fields.contains(aim.object))
        share.targets.push_back(model_.names.labels_of(aim.object, aim.origin.of("object")));
    }
    add_aims(
        source.aim, 1, [&](const Sightlines& seen) { return seen.from_source(share.bounds); },
        sources_.emplace_back().aims);
  }

  Tuner& tuner_;
  Model& model_;
  const Scene& scene_;
  std::map<std::tuple<std::string, std::optional<Region>, bool>, Target> targets_;
  std::vector<Tuning<Real>> faces_, sources_;
  std::vector<AimRow<Real>> aims_;
  bool is_tuned_ = false;
};

}  // namespace

bool can_be_aimed(const Source& source) {
  using enum SourceType;
  return source.type != gaussian && source.type != rays && source.type != sun && half_angle_of(source) > 0;
}

void Tuner::tune(Model& model, const Scene& scene) {
  std::visit(
      [&]<class Real>(SceneView<Real>& view) {
        view.max_hits = u32(scene.trace.max_hits);  // Looking for images needs these two already.
        view.sobol = scene.trace.sampler == Sampler::sobol;
        TuningRows<Real>(*this, model, scene).fill(view);
      },
      model.view);
}

const Sightlines& Tuner::sightlines(const Model& model, const Aim& aim) {
  const std::pair key(aim.object, aim.region);
  if (!sightlines_.contains(key)) sightlines_.try_emplace(key, model, target_of(model, aim));
  return sightlines_.at(key);
}

}  // namespace fulgor::optics
