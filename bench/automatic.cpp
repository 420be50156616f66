#include "automatic.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <iostream>

#include "job/scheduler/open_device.hpp"
#include "optics/job/job.hpp"
#include "optics/job/lens_job.hpp"
#include "optics/trace/tuner.hpp"
#include "support/examples.hpp"

namespace fulgor::optics {
namespace {

struct Example {
  std::string file, detector;
  std::vector<std::string> overrides;
};

const std::vector<Example> kExamples{{"camera.toml", "image"},
                                     {"collimator.toml", "beam"},
                                     {"diffuser.toml", "sensor"},
                                     {"double_gauss.zmx", "image"},
                                     {"ghosts.toml", "sensor", {"trace.below_min=roulette"}},
                                     {"spectrometer.toml", "sensor"},
                                     {"sphere.toml", "port"},
                                     {"telescope.toml", "sensor"},
                                     {"wide.toml", "sensor"}};

class Comparison {
 public:
  Comparison(const Example& chosen, Device& device) : name_(chosen.file), device_(device) {
    const std::filesystem::path file = example(chosen.file);
    scene_ = file.extension() == ".zmx" ? load_ghost_study(file, {}, {}) : load_scene(file, chosen.overrides);
    scene_.trace.for_detector = chosen.detector;
    scene_.trace.allocate = Allocate::manual;
    scene_.trace.rays = std::int64_t{1} << 40;
    model_ = make_model(scene_);
  }

  /// Each plain mode runs for `seconds`, and then the automatic one until its error is as small as the better one's.
  bool time(double seconds) {
    Scene scene = scene_;
    scene.trace.mode = Mode::split;
    const Result split = run(scene, seconds);
    scene.trace.mode = Mode::monte_carlo;
    const Result monte_carlo = run(scene, seconds);
    plain_ = light_of(monte_carlo);
    const double error = min(light_of(split).error > 0 ? light_of(split).error : plain_.error, plain_.error);
    if (!(error > 0)) throw std::runtime_error(name_ + " got no light in that time. Give more --seconds.");
    scene = scene_;
    scene.trace.allocate = Allocate::automatic;
    scene.trace.target_error = error / plain_.power;
    const Result automatic = run(scene, 2 * seconds);
    // All are scaled to that error, since a job stops only at certain counts.
    const auto to_error = [&](const Result& result) {
      return result.seconds.solve * square(light_of(result).error / error);
    };
    const double ratio =
        to_error(automatic) / min(to_error(split) > 0 ? to_error(split) : to_error(monte_carlo), to_error(monte_carlo));
    const double deviations =
        (light_of(automatic).power - plain_.power) / std::hypot(light_of(automatic).error, plain_.error);
    const bool passed = ratio <= 1.5 && std::abs(deviations) <= 4;
    std::cout << std::format(
        "{:<18} to {:.1e}: split {:.3g} s, Monte Carlo {:.3g} s, automatic {:.3g} s (it ran {:.3g} s, with a draft of "
        "{:.3g} s); ratio {:.3g}; "
        "{:+.1f} errors apart  {}\n",
        name_, error / plain_.power, to_error(split), to_error(monte_carlo), to_error(automatic),
        automatic.seconds.solve, automatic.seconds.draft, ratio, deviations, passed ? "pass" : "FAIL");
    for (const std::string& key : automatic.plan) std::cout << "    " << key << '\n';
    return passed;
  }

  /// Short runs with many seeds: their mean against plain Monte Carlo, and their scatter against their own errors.
  bool check_errors(bool is_automatic, int seeds) {
    Scene scene = is_automatic ? scene_ : aimed();
    if (is_automatic) scene.trace.allocate = Allocate::automatic;
    scene.trace.rays = device_.is_gpu() ? 1 << 20 : 1 << 14;
    double sum = 0, squares = 0, reported = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
      scene.trace.seed = seed;
      const Estimate light = light_of(run(scene, std::nullopt));
      sum += light.power - plain_.power;
      squares += square(light.power - plain_.power);
      reported += square(light.error) / seeds;
    }
    const double scatter = std::sqrt((squares - sum * sum / seeds) / (seeds - 1));
    const double deviations = sum / seeds / std::hypot(scatter / std::sqrt(seeds), plain_.error);
    const double ratio = scatter / std::sqrt(reported);
    const bool passed = std::abs(deviations) <= 4 && std::abs(ratio - 1) <= 4 / std::sqrt(2 * seeds);
    std::cout
        << std::format(
               "{:<18} {:<9} {} seeds: error {:.1e}; scatter / error {:.2f}; {:+.1f} errors from Monte Carlo  {}\n",
               name_, is_automatic ? "automatic" : "aimed", seeds, std::sqrt(reported) / plain_.power, ratio,
               deviations, passed ? "pass" : "FAIL")
        << std::flush;
    return passed;
  }

 private:
  Result run(const Scene& scene, std::optional<double> time_limit) {
    tuner_.tune(model_, scene);
    Checkpoint state{scene};
    return run_job(model_, state, device_, {}, {.time_limit = time_limit});
  }

  [[nodiscard]] Estimate light_of(const Result& result) const {
    if (result.rays == 0) return {};
    const DetectorResult& detector = result.detectors.at(scene_.trace.for_detector);
    return {detector.power, detector.error};
  }

  /// Every object, and every source that can be, at the detector.
  [[nodiscard]] Scene aimed() const {
    Scene scene = scene_;
    Aim aim{.object = scene.trace.for_detector};
    aim.image = target_of(model_, aim).flat_row >= 0;
    scene.trace.split_orders = 0;
    for (Object& object : scene.objects) object.aim = std::vector{aim};
    for (Source& source : scene.sources)
      if (can_be_aimed(source)) source.aim = {aim};
    return scene;
  }

  std::string name_;
  Device& device_;
  Scene scene_;
  Model model_;
  Tuner tuner_;
  Estimate plain_;
};

}  // namespace
}  // namespace fulgor::optics

Names automatic_examples() {
  Names names;
  for (const auto& example : fulgor::optics::kExamples) names.push_back(example.file);
  return names;
}

bool compare_automatic(const Names& names, const AutomaticOptions& options) {
  using namespace fulgor::optics;
  const fulgor::OpenDevice open = fulgor::open_device({.device = options.device});
  std::cout << open.device->name() << '\n';
  int failures = 0;
  for (const std::string& name : names) {
    Comparison comparison(*std::ranges::find(kExamples, name, &Example::file), *open.device);
    failures += int(!comparison.time(options.seconds));
    for (const bool is_automatic : {false, true})
      failures += int(options.seeds > 1 && !comparison.check_errors(is_automatic, options.seeds));
  }
  return failures == 0;
}
