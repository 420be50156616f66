#include "run/radiance/folder.hpp"

#include <algorithm>
#include <format>

#include "core/words.hpp"
#include "formats/radiance/scene_file.hpp"
#include "report/radiance/report.hpp"
#include "report/staged_files.hpp"
#include "run/kernel_cache.hpp"

namespace fulgor::radiance {
namespace {

namespace fs = std::filesystem;

std::string part_name(BundleRange bundles) { return std::format("{}-{}.zst", bundles.first, bundles.end); }

Scene scene_of(const Checkpoint& checkpoint, const fs::path& folder) {
  Scene scene = parse_scene(checkpoint.scene, checkpoint_in(folder));
  scene.warnings = checkpoint.warnings;
  return scene;
}

/// The scene's warnings are found again, but at lines of the checkpoint that nobody can open. Those that were kept
/// have the user's own places.
Model model_again(const Scene& scene) {
  Model model = make_model(scene);
  std::set<std::string_view> kept;
  const auto without_place = [](std::string_view warning) {
    const std::size_t end = warning.find(": ");
    return end == std::string_view::npos ? warning : warning.substr(end + 2);
  };
  for (const std::string& warning : scene.warnings) kept.insert({warning, without_place(warning)});
  std::erase_if(model.warnings, [&](const std::string& warning) { return kept.contains(without_place(warning)); });
  model.warnings.insert(model.warnings.begin(), scene.warnings.begin(), scene.warnings.end());
  return model;
}

void read_parts(const Model& model, const Checkpoint& checkpoint, const fs::path& folder,
                std::vector<Record>& records) {
  const BundleRange planned = bundles_of(model, checkpoint.shard);
  if (checkpoint.done.first != planned.first || checkpoint.done.end > planned.end ||
      (checkpoint.finished && checkpoint.done.end < planned.end))
    throw InputError(checkpoint_in(folder).string(), "the checkpoint does not fit its scene", "Run the scene anew");
  BundleRange part{0, checkpoint.done.first};
  for (const u64 end : checkpoint.part_ends) {
    part = {part.end, end};
    read_part(parts_of(model, records, part), checkpoint_parts_in(folder) / part_name(part));
  }
}

/// Keeps a job's checkpoints. What cannot be written is a warning, since the disk may have room again by the end.
class Keeper {
 public:
  Keeper(const Scene& scene, const Model& model, FolderJob& job)
      : scene_(scene), model_(model), job_(job), rays_kept_(job.state.rays_done(model)) {}

  void begin_anew() {
    set_aside_earlier(job_.folder, job_.state.shard, warnings_);
    std::error_code ignored;
    fs::remove(checkpoint_in(job_.folder), ignored);
    fs::remove_all(checkpoint_parts_in(job_.folder), ignored);
    WrittenScene written = written_scene(scene_);
    job_.state.scene = std::move(written.text);
    unwritten_ = std::move(written.data);
    job_.state.warnings = model_.warnings;
    rays_kept_ = 0;
    keep();
  }

  void keep() {
    try {
      write();
    } catch (const InputError& error) {
      warnings_.push_back(std::format("A checkpoint could not be written: {}", error.what()));
    }
  }

  [[nodiscard]] std::uint64_t rays_kept() const { return rays_kept_; }

  void add_warnings() {
    if (!job_.state.finished) mention_replaced(job_.folder, warnings_);
    remove_repeats(warnings_);
    job_.result.warnings.insert(job_.result.warnings.end(), warnings_.begin(), warnings_.end());
  }

 private:
  void write() {
    JobState& state = job_.state;
    keep_scene_data(unwritten_, job_.folder);
    unwritten_.clear();
    if (const BundleRange fresh{state.part_ends.empty() ? state.done.first : state.part_ends.back(), state.done.end};
        fresh.end > fresh.first) {
      StagedFiles parts(checkpoint_parts_in(job_.folder));
      parts.add(part_name(fresh),
                [&](const fs::path& path) { write_part(parts_of(model_, state.records, fresh), path); });
      parts.commit();
      state.part_ends.push_back(fresh.end);
    }
    StagedFiles files(job_.folder);
    files.add(checkpoint_in("").string(), [&](const fs::path& path) { write_checkpoint(state, path); });
    files.commit();
    rays_kept_ = state.rays_done(model_);
  }

  const Scene& scene_;
  const Model& model_;
  FolderJob& job_;
  std::uint64_t rays_kept_;
  SceneData unwritten_;
  std::vector<std::string> warnings_;
};

/// Nothing in the folder is touched until the scene has been checked and the device is ready.
void solve_in_folder(const Scene& scene, const Model& model, FolderJob& job, const RunOptions& options, bool is_new,
                     const TeamOpener& open) {
  check_writable(job.folder);
  const Team team = open(options);
  const double slice_ms = slice_ms_for(options, *team.device);
  job.lock = move_into(job.folder);
  Keeper keeper(scene, model, job);
  if (is_new) keeper.begin_anew();
  KernelCache tables = KernelCache::for_tables();
  try {
    job.result = run_job(model, job.state, *team.device, options,
                         {.tables = &tables,
                          .keep = [&](JobState& /*state*/) { keeper.keep(); },
                          .sharing{team.crew.get(), job.folder}});
  } catch (const DeviceError& error) {
    throw with_way_on(error, job.folder, keeper.rays_kept(), slice_ms);
  }
  keeper.add_warnings();
  job.result.device_choice = team.choice;
}

}  // namespace

bool holds_job(const fs::path& folder) { return peek_checkpoint(checkpoint_in(folder)).command == "radiance"; }

void FolderJob::save() const {
  write_result_folder(result, state.scene, folder);
  if (state.finished) drop_replaced(folder);
}

FolderJob start_job(const fs::path& folder, const Scene& scene, const RunOptions& options, const TeamOpener& open) {
  const Stopwatch total;
  const Model model = make_model(scene);
  FolderJob job{folder, new_job(model, options.shard)};
  solve_in_folder(scene, model, job, options, true, open);
  job.result.seconds.total = total.seconds();
  return job;
}

FolderJob resume_job(const fs::path& folder, const RunOptions& options, const TeamOpener& open) {
  const Stopwatch total;
  FolderJob job{folder, {read_checkpoint(checkpoint_in(folder))}};
  const Scene scene = scene_of(job.state, folder);
  const Model model = model_again(scene);
  job.state.records = empty_records(model);
  read_parts(model, job.state, folder, job.state.records);
  solve_in_folder(scene, model, job, options, false, open);
  job.result.seconds.total = total.seconds();
  return job;
}

FolderJob merge_jobs(const std::vector<fs::path>& shards, const fs::path& folder) {
  const Stopwatch total;
  check_shards(shards, folder, [](const fs::path& shard) {
    const Checkpoint head = read_checkpoint(checkpoint_in(shard));
    return CheckpointHead{.scene = head.scene, .shard = head.shard, .finished = head.finished};
  });
  const Scene scene = scene_of(read_checkpoint(checkpoint_in(shards[0])), shards[0]);
  const Model model = model_again(scene);
  FolderJob job{folder, new_job(model, {})};
  JobState& whole = job.state;
  for (const fs::path& shard : shards) {
    const Checkpoint part = read_checkpoint(checkpoint_in(shard));
    read_parts(model, part, shard, whole.records);
    if (part.done.end > part.done.first) whole.findings = part.findings;
    whole.counts += part.counts;
    std::erase_if(whole.blind_sensors, [&](const std::string& name) { return !part.blind_sensors.contains(name); });
    whole.devices.insert(part.devices.begin(), part.devices.end());
    whole.solve_seconds += part.solve_seconds;
    whole.longest_launch_ms = max(whole.longest_launch_ms, part.longest_launch_ms);
  }
  whole.done.end = model.bundles();
  solve_in_folder(scene, model, job, {.device = "cpu"}, true, open_team);  // It has nothing left to solve.
  job.result.device = listed({whole.devices.begin(), whole.devices.end()});
  job.result.device_choice = std::format("{} shards were merged.", shards.size());
  job.result.seconds.total = total.seconds();
  return job;
}

}  // namespace fulgor::radiance
