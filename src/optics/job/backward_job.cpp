// Backward tracing. By reciprocity, a detector gets from a face of some radiance what that face would get from the
// detector if the detector had that radiance.
#include <algorithm>
#include <cmath>

#include "core/format.hpp"
#include "core/hash.hpp"
#include "core/options.hpp"
#include "core/require.hpp"
#include "core/units.hpp"
#include "core/words.hpp"
#include "fulgor/optics.hpp"
#include "optics/analysis/estimates.hpp"
#include "optics/analysis/path_results.hpp"
#include "optics/job/inquiry.hpp"
#include "optics/limits.hpp"
#include "optics/scene/assembly.hpp"
#include "optics/sources/emitting_face.hpp"

namespace fulgor::optics {
namespace {

/// The sums of one trace, by face and by object.
struct Surveyed {
  Survey survey;
  std::vector<Tally> cells;
  RayRange rays;
  double watts;  ///< Of all rays.

  [[nodiscard]] Estimate sum(const std::vector<u32>& of) const {
    std::array<Tally, kBatches> batches{};
    for (const u32 cell : of)
      for (u32 batch = 0; batch < kBatches; ++batch)
        batches.at(batch) += cells[std::size_t{batch} * survey.batch_cells + cell];
    return estimate_of(batches, rays, watts / double(rays.count()));
  }
};

class Looker {
 public:
  Looker(const Scene& scene, const Lookback& lookback, const RunOptions& options)
      : scene_(plainly_sampled(scene)),
        lookback_(lookback),
        focus_{.detector = lookback.detector, .has_pixels = false, .meets_every_wall = true},
        model_(make_model(scene_, focus_)),
        inquiry_(options,
                 2 + int(lookback.temperature.has_value()) + int(std::ranges::count_if(scene.sources, glows))) {}

  Surroundings look() {
    const DetectorLayout& detector = model_.detectors[0];
    if (detector.layout == MapLayout::far_field)
      throw InputError("", formatted("{} is a far field, which has no face to look from", in_quotes(detector.name)),
                       "Name a detector on an object");
    if (model_.features.ideal_lenses)
      throw InputError(
          "", "the scene has an ideal lens, which does not conserve radiance at large angles, as looking back needs",
          "Put a real lens in its place, or trace forwards");
    answer_.detector = detector.name;
    if (lookback_.temperature) add_glowing_objects();
    for (std::size_t source = 0; source < scene_.sources.size(); ++source)
      if (scene_.sources[source].type == SourceType::thermal) add_thermal_source(source);
    for (auto* glows : {&answer_.thermal_sources, &answer_.thermal_objects})
      std::ranges::stable_sort(*glows, std::greater(), &Glow::power);
    add_faces();
    model_.diagnostics.report_to(answer_.totals);
    answer_.totals.rays = answer_.totals.rays_planned = lookback_.rays;
    answer_.totals.segments = inquiry_.segments();
    answer_.totals.digest = digest_.hex();
    inquiry_.describe(answer_.totals);
    return std::move(answer_);
  }

 private:
  static bool glows(const Source& source) { return source.type == SourceType::thermal && !source.object.empty(); }

  /// The scene's own splitting was chosen for its own sources and detectors.
  static Scene plainly_sampled(Scene scene) {
    TraceSettings& trace = scene.trace;
    trace.mode = Mode::monte_carlo;
    trace.below_min = BelowMin::roulette;
    return scene;
  }

  Surveyed survey(const Model& model) {
    const std::unique_ptr<Tracer> tracer = inquiry_.tracer_for(model);
    const RayRange rays{0, u64(lookback_.rays)};
    tracer->tallies().start_survey(false);
    inquiry_.trace(*tracer, rays);
    Surveyed surveyed{tracer->tallies().study().survey, tracer->tallies().study_cells(), rays, model.power};
    digest_.add(surveyed.cells);
    return surveyed;
  }

  /// With the detector's face as the only source, which otherwise is like `light`.
  Surveyed survey_back(Source light) {
    const std::string& name = answer_.detector;
    const std::size_t dot = name.find('.');
    light.name = "detector";
    light.object = name.substr(0, dot);
    if (dot != std::string::npos) light.faces = {name.substr(dot + 1)};
    light.side = lookback_.side;
    Scene scene = scene_;
    scene.sources = {std::move(light)};
    scene.trace.seed += ++backward_traces_;  // Their errors are added as independent ones.
    const auto drop_filter = [](auto& detector) {
      if (detector) detector->filter.clear();
    };
    for (Object& object : scene.objects) {  // A filter may name a source that is gone.
      drop_filter(object.detector);
      for (auto& [face, settings] : object.faces) drop_filter(settings.detector);
      if (object.prescription.image) object.prescription.image->detector.filter.clear();
    }
    return survey(make_model(scene, focus_));
  }

  void add_thermal(const Estimate& light) { answer_.thermal = independent_sum(answer_.thermal, light); }

  /// Kirchhoff's law.
  void add_glowing_objects() {
    Source black{.origin{option("temperature")}, .type = SourceType::thermal, .temperature = *lookback_.temperature};
    if (lookback_.range) black.spectrum = Spectrum{.origin{option("range")}, .range = lookback_.range};
    const Surveyed back = survey_back(black);
    std::vector<u32> all;
    for (std::size_t i = 0; i < model_.names.objects.size(); ++i) {
      all.push_back(back.survey.cell_of_account(kFirstObject + int(i)));
      if (const Estimate light = back.sum({all.back()}); light.power > 0)
        answer_.thermal_objects.push_back({light, model_.names.objects[i].name});
    }
    add_thermal(back.sum(all));
  }

  void add_thermal_source(std::size_t index) {
    const Source& source = scene_.sources[index];
    const std::string name = model_.source_names()[index];
    if (!glows(source)) {
      model_.diagnostics.warn(
          "", formatted("The thermal source {} is left out, since rays cannot meet it.", in_quotes(name)),
          "Make it an object, or trace it forward.");
      return;
    }
    const SourceShare& share = model_.sources[index];
    const Surveyed back =
        survey_back({.origin = source.origin,
                     .type = SourceType::thermal,
                     .irradiance = share.watts / (share.area * square(millimetres_in(scene_.units) / 1000)),
                     .spectrum = source.spectrum,
                     .temperature = source.temperature});
    const Assembly assembly = assemble(scene_);
    std::vector<u32> cells;
    for (const Part& part : assembly.parts_in(assembly.sources[index].parts)) {
      for (const EmittingFace& face : emitting_faces(source, *part.form)) {
        const int label = model_.names.labels_of(source.object + "." + part.form->body.faces[face.face].name, "").first;
        for (const int side : face.sides) cells.push_back(Survey::cell_of(label, kAllArrivals + side));
      }
      std::ranges::sort(cells);
      cells.erase(std::ranges::unique(cells).begin(), cells.end());
    }
    add_thermal(answer_.thermal_sources.emplace_back(back.sum(cells), name));
  }

  /// With the wavelengths of the strongest source.
  [[nodiscard]] Source even_light() const {
    const Source& strongest =
        scene_.sources[std::ranges::max_element(model_.sources, {}, &SourceShare::watts) - model_.sources.begin()];
    const bool is_thermal = strongest.type == SourceType::thermal;
    return {.origin = strongest.origin,
            .type = is_thermal ? SourceType::thermal : SourceType::surface,
            .power = (lookback_.side == EmittingSide::both ? 2 : 1) *
                     kPi<double>,  // Each side has pi sr, so its watts are sr.
            .lines = strongest.lines,
            .spectrum = strongest.spectrum,
            .temperature = strongest.temperature};
  }

  void add_faces() {
    const Surveyed back = survey_back(even_light());
    const Surveyed forward = survey(model_);
    for (int label = 0; label < std::ssize(model_.names.faces); ++label) {
      const auto cell = [&](u32 column) { return Survey::cell_of(label, column); };
      const Estimate seen = back.sum({cell(kUnscatteredArrivals), cell(kUnscatteredArrivals + 1)});
      if (seen.power == 0) continue;
      std::vector<u32> unscattered, all;
      for (const u32 side : {0, 1}) {
        if (!model_.names.faces[label].transmits && back.sum({cell(kUnscatteredArrivals + side)}).power == 0) continue;
        unscattered.push_back(cell(kUnscatteredArrivals + side));
        all.push_back(cell(kAllArrivals + side));
      }
      answer_.faces.push_back(
          {model_.names.of(label), seen.power, seen.error, forward.sum(unscattered), forward.sum(all)});
    }
    std::ranges::stable_sort(answer_.faces, std::greater(), [](const SeenFace& face) {
      return std::tuple(face.solid_angle * face.lit.power, face.solid_angle * face.lit_all.power, face.solid_angle);
    });
  }

  Scene scene_;
  const Lookback& lookback_;
  Focus focus_;
  Model model_;
  Inquiry inquiry_;
  int backward_traces_ = 0;
  Hash digest_;
  Surroundings answer_;
};

}  // namespace

std::optional<Surroundings> look_back(const Scene& scene, const Lookback& lookback, const RunOptions& options) {
  require_count({}, option("rays"), lookback.rays, 1, kMaxRays);
  if (lookback.range && !lookback.temperature)
    throw InputError("", formatted("{} is given without {}", option("range"), option("temperature")), "Give both");
  try {
    return Looker(scene, lookback, options).look();
  } catch (const Inquiry::Stopped&) {
    return std::nullopt;
  }
}

}  // namespace fulgor::optics
