#include "run/optics/folder.hpp"

#include <algorithm>
#include <format>
#include <future>
#include <utility>

#include "core/stopwatch.hpp"
#include "core/words.hpp"
#include "formats/optics/scene_file.hpp"
#include "formats/stored/stored_data.hpp"
#include "report/optics/report.hpp"
#include "report/staged_files.hpp"
#include "run/optics/job.hpp"
#include "run/optics/shards.hpp"

namespace fulgor::optics {
namespace {

namespace fs = std::filesystem;

void keep_checkpoint(const Checkpoint& state, const fs::path& folder) {
  keep_scene_data(scene_data(state.scene), folder);
  StagedFiles files(folder);
  files.add(checkpoint_in("").string(), [&](const fs::path& path) { write_checkpoint(state, path); });
  files.commit();
}

/// Nothing in the folder is touched until the scene has been checked and the device is ready.
void run_in_folder(FolderJob& job, const RunOptions& options, bool is_new, const TeamOpener& open,
                   const Features* series = nullptr) {
  const Stopwatch total;
  Model model = make_model(job.state.scene);
  if (series != nullptr) model.features = widened(model.features, *series);
  model.serves_any_sampling = series != nullptr && job.state.scene.trace.allocate == Allocate::automatic;
  check_shard(job.state);
  check_writable(job.folder);
  const Team team = open(options);
  const double slice_ms = slice_ms_for(options, *team.device);
  std::vector<std::string> warnings;
  u64 rays_on_disk = job.state.done.count();
  if (!is_new) job.lock = move_into(job.folder);
  bool has_started = false;
  const auto start = [&] {
    if (std::exchange(has_started, true) || !is_new) return;
    job.lock = move_into(job.folder);
    set_aside_earlier(job.folder, job.state.shard, warnings);
  };
  const auto keep = [&](const Checkpoint& state) {
    start();
    try {
      keep_checkpoint(state, job.folder);
      rays_on_disk = state.done.count();
    } catch (const InputError& error) {  // The disk may have room again by the end.
      warnings.push_back(std::format("A checkpoint could not be written: {}", error.what()));
    }
  };
  try {
    job.result =
        run_job(model, job.state, *team.device, {.slice_ms = slice_ms}, options, keep, {team.crew.get(), job.folder});
  } catch (const DeviceError& error) {
    if (!has_started) throw;
    throw with_way_on(error, job.folder, rays_on_disk, slice_ms);
  }
  start();
  if (!job.state.finished) mention_replaced(job.folder, warnings);
  remove_repeats(warnings);
  job.result.warnings.insert(job.result.warnings.end(), warnings.begin(), warnings.end());
  job.result.device_choice = team.choice;
  job.result.seconds.total = total.seconds();
}

void extend(Checkpoint& state, const std::vector<std::string>& overrides, const fs::path& folder) {
  for (const std::string& assignment : overrides) {
    const std::string key = assignment.substr(0, assignment.find_first_of(" ="));
    if (key != "trace.rays" && key != "trace.target_error")
      throw InputError("--set " + assignment, "that would change a scene of which some is traced",
                       "Set only trace.rays or trace.target_error, or trace the scene anew");
    if (state.shard.count > 1)
      throw InputError(folder.string(), "a shard cannot be extended", "Merge the shards, and extend the whole");
  }
  if (overrides.empty()) return;
  state.scene.trace = parse_scene(scene_text(state.scene), checkpoint_in(folder), overrides).trace;
}

}  // namespace

void save_result(const Scene& scene, const Result& result, const fs::path& folder, const std::string& page) {
  Scene resolved = scene;
  if (!resolved.trace.rays) resolved.trace.rays = result.rays_planned;
  keep_scene_data(scene_data(resolved), folder);
  write_result_folder(result, scene.units, scene_text(resolved), folder, page);
}

void FolderJob::save(Page page) const {
  auto checkpoint = std::async(std::launch::async, [&] { keep_checkpoint(state, folder); });
  if (result.rays > 0)
    save_result(state.scene, result, folder, page == Page::with ? run_page(state.scene, result, folder) : "");
  checkpoint.get();
  if (state.finished) drop_replaced(folder);
}

FolderJob start_job(const fs::path& folder, const Scene& scene, const RunOptions& options, const RayBudget& budget,
                    const TeamOpener& open, const Features* series) {
  FolderJob job{folder, {.scene = scene, .budget = budget, .shard = options.shard}};
  run_in_folder(job, options, true, open, series);
  return job;
}

FolderJob resume_job(const fs::path& folder, const RunOptions& options, const std::vector<std::string>& overrides,
                     const TeamOpener& open) {
  FolderJob job{folder, read_checkpoint(checkpoint_in(folder))};
  extend(job.state, overrides, folder);
  run_in_folder(job, options, false, open);
  return job;
}

FolderJob merge_jobs(const std::vector<fs::path>& shards, const fs::path& folder) {
  const Stopwatch total;
  FolderJob job{folder, merged_shards(shards, folder)};
  run_in_folder(job, {.device = "cpu"}, true, open_team);  // It has nothing left to trace.
  job.result.device = listed({job.state.devices.begin(), job.state.devices.end()});
  job.result.device_choice = std::format("{} shards were merged.", shards.size());
  job.result.seconds.total = total.seconds();
  return job;
}

}  // namespace fulgor::optics
