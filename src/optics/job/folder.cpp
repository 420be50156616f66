#include "optics/job/folder.hpp"

#include <future>

#include "core/format.hpp"
#include "core/options.hpp"
#include "core/stopwatch.hpp"
#include "core/words.hpp"
#include "io/results/saved_result.hpp"
#include "optics/io/results/report.hpp"
#include "optics/io/scene_file.hpp"
#include "optics/job/first_physics.hpp"
#include "optics/job/job.hpp"
#include "optics/job/shards.hpp"

namespace fulgor::optics {
namespace {

namespace fs = std::filesystem;

std::string finished_rays(const Checkpoint& state) { return formatted("{} finished rays", state.done.count()); }

void keep_checkpoint(const Checkpoint& state, JobFolder& folder) {
  folder.write_checkpoint(finished_rays(state), [&](const fs::path& path) { write_checkpoint(state, path); });
}

Checkpointing checkpointing_of(FolderJob& job, bool is_new) {
  Checkpointing steps{.progress = [&] { return finished_rays(job.state); },
                      .write = [&] { keep_checkpoint(job.state, job.folder); }};
  if (is_new)
    steps.new_job = [&] { return NewJob{job.state.shard, job.state.scene.inputs, scene_data(job.state.scene)}; };
  return steps;
}

void trace_in_folder(FolderJob& job, const RunOptions& options, bool is_new, const DeviceGroupOpener& open,
                     const Features* series = nullptr) {
  const Stopwatch total;
  Model model = make_model(job.state.scene);
  if (series != nullptr) model.features = widened(model.features, *series);
  model.serves_any_sampling = series != nullptr && job.state.scene.trace.allocate == Allocate::automatic;
  check_shard(job.state);
  run_in_folder(job, checkpointing_of(job, is_new), total, options, open,
                [&](const Session& session) { return run_job(model, job.state, session); });
}

void extend(Checkpoint& state, const std::vector<std::string>& overrides, const fs::path& folder) {
  for (const std::string& assignment : overrides) {
    const std::string key = assignment.substr(0, assignment.find_first_of(" ="));
    if (key != "trace.rays" && key != "trace.target_error")
      throw InputError(override_place(assignment), "that would change a scene of which some is traced",
                       "Set only trace.rays or trace.target_error, or trace the scene anew");
    if (state.shard.count > 1)
      throw InputError(folder.string(), "a shard cannot be extended", "Merge the shards, and extend the whole");
  }
  if (overrides.empty()) return;
  state.scene.trace = parse_scene(scene_text(state.scene), checkpoint_in(folder), overrides).trace;
}

std::string resolved_text(Scene scene, const Result& result) {
  if (!scene.trace.rays) scene.trace.rays = result.rays_planned;
  return scene_text(scene);
}

}  // namespace

void FolderJob::save(Page page) {
  result.units = state.scene.units;
  if (is_saved) return;
  auto checkpoint = std::async(std::launch::async, [&] { keep_checkpoint(state, folder); });
  const std::function<std::string()> page_text = [&] { return run_page(state.scene, result, folder.path()); };
  if (result.rays > 0)
    write_result_folder(result, resolved_text(state.scene, result), folder.path(),
                        page == Page::with ? page_text : nullptr, [&] { checkpoint.wait(); });
  checkpoint.get();
}

void save(const Scene& scene, const Result& result, const fs::path& folder) {
  save_in_folder(folder, {{}, scene.inputs, scene_data(scene)}, result, [&](Result& saved) {
    saved.units = scene.units;
    write_result_folder(saved, resolved_text(scene, saved), folder, [&] { return run_page(scene, saved, folder); });
  });
}

FolderJob start_job(const fs::path& folder, const Scene& scene, const RunOptions& options, const RayBudget& budget,
                    const DeviceGroupOpener& open, const Features* series) {
  FolderJob job{{JobFolder(folder), {.scene = scene, .budget = budget, .shard = options.shard}}};
  trace_in_folder(job, options, true, open, series);
  return job;
}

FolderJob resume_job(const fs::path& folder, const RunOptions& options, const std::vector<std::string>& overrides,
                     const DeviceGroupOpener& open) {
  Checkpoint state = read_checkpoint(checkpoint_in(folder));
  FolderJob job{{JobFolder(folder), std::move(state)}};
  const bool is_outdated = job.state.physics != kOpticsPhysics;
  if (is_outdated && job.state.finished && overrides.empty()) {
    job.folder.lock();
    job.result = result_of_first_physics(job.state);
    job.is_saved = saved_result_in(folder).has_value();
    return job;
  }
  extend(job.state, overrides, folder);
  if (is_outdated) {
    job.state = {
        .scene = job.state.scene, .budget = job.state.budget, .shard = job.state.shard, .plan = job.state.plan};
    job.folder.diagnostics.note("",
                                "The job was begun by an earlier release, whose physics has been corrected since. "
                                "Rays of the two cannot be added, so its scene was traced anew.");
  }
  trace_in_folder(job, options, is_outdated, open);
  return job;
}

FolderJob merge_jobs(const std::vector<fs::path>& shards, const fs::path& folder) {
  const Stopwatch total;
  FolderJob job{{JobFolder(folder), merged_shards(shards, folder)}};
  finish_merge(job, shards.size(), checkpointing_of(job, true), total, [&](const Session& session) {
    return job.state.physics == kOpticsPhysics ? run_job(make_model(job.state.scene), job.state, session)
                                               : result_of_first_physics(job.state);
  });
  return job;
}

}  // namespace fulgor::optics
