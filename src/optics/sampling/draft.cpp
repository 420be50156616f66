#include "optics/sampling/draft.hpp"

#include <bit>
#include <cmath>

#include "optics/analysis/path_results.hpp"
#include "optics/trace/shared_features.hpp"

namespace fulgor::optics {
namespace {

/// A trial is given up at this many times its budget.
constexpr double kMaxOverrun = 4;

Model draft_model(const Scene& scene, const Features& of_job, Tuner& tuner) {
  const TraceSettings& trace = scene.trace;
  Model model =
      make_model(scene, Focus{.detector = trace.for_detector, .region = trace.for_region, .has_pixels = false});
  model.features = widened(model.features, of_job);
  model.serves_any_sampling = true;
  tuner.tune(model, scene);
  return model;
}

u64 rays_for(double budget, double cost) {
  return std::bit_floor(u64(std::clamp(budget / cost, double(kBatches), 0x1p36)));
}

}  // namespace

Draft::Draft(const Scene& scene, const Features& of_job, Device& device, Slicing slicing)
    : scene_(scene), model_(draft_model(scene, of_job, tuner_)), tracer_(device, model_, slicing) {}

std::optional<Trial> Draft::run(const Allocation& allocation, double budget, const Trial& like,
                                const AfterSlice& after_slice) {
  Scene scene = allocation.applied_to(scene_);
  scene.trace.seed = ~scene.trace.seed;  // A result must not share its luck with the draft that chose its sampling.
  tuner_.tune(model_, scene);
  tracer_.retune();
  TallyStore& tallies = tracer_.tallies();
  tallies.start_survey(true, like.mean > 0 ? float(min(1 / like.mean, 1e30)) : 1);

  // It starts small, since the trees may be far larger than those of `like`.
  Trial trial;
  for (u64 rays = like.rays > 0 ? max(rays_for(budget, like.cost) / 64, u64(kBatches)) : 1;;
       rays = rays == 1 ? kBatches : rays_for(budget, trial.cost)) {
    bool is_stopped = false;
    // Whether a whole round costs too much does not depend on when that is noticed.
    const double most_segments = kMaxOverrun * budget * min(double(rays) / kBatches, 1.0);
    const auto is_affordable = [&] { return double(tallies.counts().segments) <= most_segments; };
    const bool is_whole = tracer_.run_afresh({0, rays}, [&](double ms) {
      is_stopped = !after_slice(ms);
      return !is_stopped && is_affordable();
    });
    if (is_stopped) return std::nullopt;
    if (!is_whole || !is_affordable()) return trial.rays >= kBatches ? trial : Trial{};
    const Estimate light =
        estimate_of(tallies.batch_sums(model_.detectors[0].all_light()), {0, rays}, 1 / double(rays));
    trial = {rays, 1 + double(tallies.counts().segments) / double(rays), light.power};
    if (light.power > 0) {
      trial.error = light.error / light.power;
      measure_faces(trial);
    }
    if (rays >= kBatches && rays_for(budget, trial.cost) <= 2 * rays) return trial;
  }
}

void Draft::measure_faces(Trial& trial) {
  const Survey& survey = tracer_.tallies().study().survey;
  const std::vector<Tally> cells = tracer_.tallies().study_cells();
  const double power = trial.mean * double(trial.rays);
  for (int label = 0; label < std::ssize(model_.names.faces); ++label) {
    const auto sum = [&](SurveyColumn column) {
      Tally all;
      for (std::size_t batch = 0; batch < kBatches; ++batch)
        all += cells[batch * survey.batch_cells + Survey::cell_of(label, column)];
      return value_of<double>(all);
    };
    trial.faces.push_back({sum(kStepsAfter) / (trial.cost * double(trial.rays)), sum(kPowerVia) / power,
                           sum(kSquaresVia) / square(survey.scale * power * max(trial.error, 1e-30)),
                           sum(kPowerViaFirst) / power});
  }
}

}  // namespace fulgor::optics
