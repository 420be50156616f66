#include "optics/job/allocated_job.hpp"

#include <cmath>

#include "core/format.hpp"
#include "job/scheduler/pacer.hpp"
#include "optics/sampling/choose.hpp"

namespace fulgor::optics {
namespace {

constexpr double kMaxDraftShare = 0.25;  ///< Of a time limit.

Diagnostics diagnostics_of_draft(double error, bool was_cut) {
  constexpr double kRoughError = 0.15;
  Diagnostics warnings;
  if (was_cut)
    warnings.note(
        "",
        "The draft was cut short to suit the time limit. The job keeps that plan if it is resumed, but another "
        "run may choose another.");
  if (error > kRoughError)
    warnings.warn(
        "",
        formatted("The draft saw {} light arrive, so its plan is a guess, and a rare bright path may be "
                  "missing from the result and its error.",
                  std::isfinite(error) ? "little" : "no"),
        formatted("Trace it anew with {}.", was_cut ? "a longer time limit" : "more rays, or a target_error"));
  return warnings;
}

}  // namespace

Result run_allocated(Model model, Checkpoint& state, Device& device, Slicing slicing, RunOptions options,
                     const std::function<void(const Checkpoint&)>& keep, const Sharing& sharing) {
  double compile_seconds = 0;
  double draft_seconds = 0;
  {
    const Scene scene = state.scene;
    const Stopwatch setup;
    Draft draft(scene, model.features, device, slicing);
    compile_seconds = device.is_gpu() ? setup.seconds() : 0;
    if (keep) keep(state);
    Pacer pacer(options, device.is_gpu());
    // Shards must all come to one plan, so only a whole job cuts its draft short.
    const bool may_hurry = options.time_limit && state.shard.count == 1;
    bool was_cut = false;
    const auto [chosen, error] = choose_allocation(
        scene, scene.trace.rays ? double(*scene.trace.rays) : state.budget.most_rays, draft, [&](double ms) {
          was_cut = !pacer.after_launch(ms, [] { return 0.0; }) ||
                    (may_hurry && pacer.seconds() > kMaxDraftShare * *options.time_limit);
          return !was_cut;
        });
    if (!pacer.may_go_on())
      return {.ending = pacer.is_interrupted() ? Ending::interrupted : Ending::time_limit,
              .device = device.name(),
              .notes{"The job was still in the draft that chooses its sampling, which will start anew."}};
    state.scene = chosen.applied_to(scene);
    state.scene.trace.precision = model.precision();  // The plan's aims must not change it when the job is resumed.
    state.plan = chosen.keys_for(scene);
    const Diagnostics warnings = diagnostics_of_draft(error, was_cut);
    warnings.report_to(state.scene);
    model.diagnostics.add(warnings);
    draft.tuner().tune(model, state.scene);
    state.solve_seconds += draft_seconds = pacer.seconds();
    state.longest_launch_ms = draft.longest_launch_ms();
    if (options.time_limit) *options.time_limit -= draft_seconds;
  }
  Result result = run_job(model, state, device, slicing, options, keep, sharing);
  result.seconds.compile += compile_seconds;
  result.seconds.draft = draft_seconds;
  return result;
}

}  // namespace fulgor::optics
