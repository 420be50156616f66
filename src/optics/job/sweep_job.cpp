// A sweep: one job for each value, in subfolders.

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/format.hpp"
#include "core/hash.hpp"
#include "core/options.hpp"
#include "core/stopwatch.hpp"
#include "core/words.hpp"
#include "io/stored/staged_files.hpp"
#include "io/text/text_file.hpp"
#include "optics/analysis/transmittance.hpp"
#include "optics/io/results/sweep_report.hpp"
#include "optics/io/scene_file.hpp"
#include "optics/job/folder.hpp"
#include "optics/job/lens_job.hpp"
#include "optics/job/sweep_values.hpp"
#include "optics/trace/model.hpp"

namespace fulgor::optics {
namespace {

struct SweepJob {
  std::filesystem::path folder;
  std::function<Scene(const std::vector<std::string>& overrides)> scene_with;
  std::vector<std::string> overrides;
  Sweep sweep;
  RayBudget budget;
  std::optional<JobFolder> held;  ///< Taken before the first step, and held for the table.
};

/// It saves each step, but not the table unless a step fails.
class Sweeper {
 public:
  Sweeper(SweepJob& job, const RunOptions& options)
      : job_(job), options_(options), values_(values_of(job.sweep)), result_{.sweep = job.sweep} {}

  SweepResult run() {
    check_request();
    for (std::size_t step = 0; step < values_.size(); ++step) {
      if (is_interrupted()) return finish(Ending::interrupted);
      check_step(step);
    }
    // The devices are opened once, and one kernel serves all steps.
    const DeviceGroup group = open_device_group(options_);
    job_.held->begin({}, inputs_, {});
    diagnostics_.add(job_.held->diagnostics);
    const Features shared = std::accumulate(features_.begin(), features_.end(), features_[0], widened);
    number_kernels(shared);
    result_.device = group.name();
    result_.device_choice = group.choice;
    for (std::size_t step = 0; step < values_.size(); ++step) {
      if (is_interrupted()) return finish(Ending::interrupted);
      try {
        if (const auto stop = trace_step(step, group, shared)) return finish(*stop);
      } catch (const std::exception& error) {
        keep_table_after(step, error);
        throw;
      }
    }
    return finish(Ending::finished);
  }

 private:
  [[nodiscard]] bool is_interrupted() const { return options_.interrupted && options_.interrupted(); }
  [[nodiscard]] std::string assignment(std::size_t step) const {
    return formatted("{}={}", job_.sweep.key, values_[step]);
  }

  [[nodiscard]] Scene scene_at(std::size_t step) const {
    std::vector<std::string> overrides = job_.overrides;
    overrides.push_back(assignment(step));
    return job_.scene_with(overrides);
  }

  void check_request() {
    if (options_.shard.count != 1 || options_.shard.index != 0)
      throw InputError("", "a sweep cannot be cut into shards", "Give each machine a part of the range");
    for (const std::string& given : job_.overrides)
      if (given.starts_with(job_.sweep.key + "="))
        throw InputError(override_place(given), "that key is swept too", "Remove one of the two");
    job_.held.emplace(job_.folder);
    if (std::filesystem::exists(checkpoint_in(job_.folder)))
      throw InputError(job_.folder.string(), "the folder holds a run, whose summary the sweep would replace",
                       "Give -o another folder");
  }

  void check_step(std::size_t step) {
    try {
      const Scene scene = scene_at(step);
      const Model model = make_model(scene);
      if (model.detectors.empty())
        throw InputError(scene.origin.place, "the scene has no detector, so there is no curve", "Add one");
      features_.push_back(model.features);
      inputs_ = scene.inputs;
    } catch (const InputError& error) {
      throw error.within(formatted("{}, step {} of {}", option("sweep"), step + 1, values_.size()),
                         "Nothing was traced");
    }
  }

  void number_kernels(const Features& shared) {
    std::map<std::array<bool, sizeof(Features)>, int> numbers;
    for (std::size_t step = 0; step < values_.size(); ++step) {
      const auto flags = std::bit_cast<std::array<bool, sizeof(Features)>>(widened(features_[step], shared));
      const auto [known, is_new] = numbers.try_emplace(flags, numbers.size() + 1);
      kernels_.push_back(known->second);
      if (is_new && step > 0)
        diagnostics_.note("",
                          formatted("At {} the scene gains or loses a feature, so on a GPU it needs another kernel.",
                                    assignment(step)));
    }
  }

  /// Says why, if the sweep ends here.
  std::optional<Ending> trace_step(std::size_t step, const DeviceGroup& group, const Features& shared) {
    RunOptions options = options_;
    if (options_.progress)
      options.progress = [&](double share) { options_.progress((double(step) + share) / double(values_.size())); };
    const std::string name = formatted("step-{:03}", step + 1);
    FolderJob job = start_job(
        job_.folder / name, scene_at(step), options, job_.budget, [&](const RunOptions& /*options*/) { return group; },
        &shared);
    job.save(Page::without);
    const Result& result = job.result;
    if (!job.state.finished)
      diagnostics_.warn("", formatted("The step at {} is unfinished.", assignment(step)),
                        "To go on: " + resume_command(job.folder.path()));
    if (result.ending == Ending::interrupted || result.rays == 0) return result.ending;

    SweepStep& added = result_.steps.emplace_back(values_[step], name, result.ending, result.rays, result.digest,
                                                  kernels_[step], result.power.emitted);
    added.seconds = result.seconds;
    const std::map<std::string, double> factors = transmittance_factors(job.state.scene);
    for (const auto& [detector, found] : result.detectors) {
      const Ratio share{found.power / added.emitted, found.error / added.emitted};
      SweptDetector& swept = added.detectors[detector] = {{found.power, found.error}, share};
      if (const auto factor = factors.find(detector); factor != factors.end())
        swept.transmittance = Ratio{share.value * factor->second, share.error * factor->second};
    }
    result_.longest_launch_ms = max(result_.longest_launch_ms, result.longest_launch_ms);
    result_.seconds.compile += result.seconds.compile;
    result_.seconds.solve += result.seconds.solve;
    step_diagnostics_.push_back(Diagnostics::of(result));
    return std::nullopt;
  }

  void keep_table_after(std::size_t step, const std::exception& error) {
    if (result_.steps.empty()) return;
    diagnostics_.warn("", formatted("The step at {} failed: {}", assignment(step), error.what()), "");
    try {
      SweepResult so_far = finish(Ending::interrupted);
      write_sweep_folder(so_far, job_.folder);
    } catch (const InputError&) {
      return;  // The first failure is the one to report.
    }
  }

  /// A note or a warning that every step has is given once, with no place.
  SweepResult finish(Ending ending) {
    std::map<std::string, std::size_t> counts;
    for (const Diagnostics& of_step : step_diagnostics_)
      for (const Diagnostic& each : of_step.all()) counts[each.problem] += 1;
    Hash digest;
    for (std::size_t step = 0; step < result_.steps.size(); ++step) {
      digest.add(result_.steps[step].digest);
      for (Diagnostic each : step_diagnostics_[step].all()) {
        if (counts[each.problem] < result_.steps.size()) each.place = assignment(step);
        each.kind = each.problem;
        diagnostics_.add(each);
      }
    }
    diagnostics_.report_to(result_);
    result_.ending = ending;
    result_.digest = digest.hex();
    result_.seconds.total = total_.seconds();
    return result_;
  }

  SweepJob& job_;
  const RunOptions& options_;
  Stopwatch total_;
  std::vector<double> values_;
  std::vector<Features> features_;  ///< By step, like the next two.
  std::vector<int> kernels_;
  std::vector<Diagnostics> step_diagnostics_;
  Diagnostics diagnostics_;
  std::vector<std::filesystem::path> inputs_;
  SweepResult result_;
};

SweepResult run_sweep(SweepJob job, const RunOptions& options) {
  job.scene_with(job.overrides);  // So that a fault of the file is not laid at the first step.
  SweepResult result = Sweeper(job, options).run();
  return saved(result, [&] {
    if (!result.steps.empty()) write_sweep_folder(result, job.folder);
  });
}

}  // namespace

SweepResult sweep_into(const std::filesystem::path& folder, const std::filesystem::path& scene_file, const Sweep& sweep,
                       const RunOptions& options, const std::vector<std::string>& overrides) {
  const std::string text = read_bytes(scene_file, "");  // Once, so that editing it does not change a running sweep.
  const auto scene_with = [&](const std::vector<std::string>& all) { return parse_scene(text, scene_file, all); };
  return run_sweep({folder, scene_with, overrides, sweep}, options);
}

SweepResult sweep_ghost_study_into(const std::filesystem::path& folder, const std::filesystem::path& lens_file,
                                   const std::vector<std::filesystem::path>& catalogs, const GhostStudy& study,
                                   const Sweep& sweep, const RunOptions& options,
                                   const std::vector<std::string>& overrides) {
  const auto scene_with = [&](const std::vector<std::string>& all) {
    return load_ghost_study(lens_file, catalogs, study, all);
  };
  return run_sweep({folder, scene_with, overrides, sweep, kLensBudget}, options);
}

}  // namespace fulgor::optics
