#include "radiance/job/folder.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/words.hpp"
#include "radiance/io/results/report.hpp"
#include "radiance/io/scene_file.hpp"

namespace fulgor::radiance {
namespace {

namespace fs = std::filesystem;

std::string part_name(BundleRange bundles) { return formatted("{}-{}.zst", bundles.first, bundles.end); }

Scene scene_of(const Checkpoint& checkpoint, const fs::path& folder) {
  return parse_scene(checkpoint.scene, checkpoint_in(folder));
}

/// Its diagnostics are those that were kept, which have the places in the user's own files.
Model model_again(const Scene& scene, const Checkpoint& checkpoint) {
  Model model = make_model(scene);
  model.diagnostics = checkpoint.diagnostics;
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
    read_part(arrays_of(model, records, part), checkpoint_parts_in(folder) / part_name(part));
  }
}

std::string finished_rays(const Model& model, const JobState& state) {
  return formatted("{} finished rays", state.rays_done(model));
}

void keep_checkpoint(const Model& model, JobState& state, JobFolder& folder) {
  if (const BundleRange fresh{state.part_ends.empty() ? state.done.first : state.part_ends.back(), state.done.end};
      fresh.end > fresh.first) {
    folder.write_part(part_name(fresh),
                      [&](const fs::path& to) { write_part(arrays_of(model, state.records, fresh), to); });
    state.part_ends.push_back(fresh.end);
  }
  folder.write_checkpoint(finished_rays(model, state), [&](const fs::path& to) { write_checkpoint(state, to); });
}

/// `scene` is that of a new job, and null for one that goes on.
Checkpointing checkpointing_of(FolderJob& job, const Model& model, const Scene* scene) {
  Checkpointing steps{.progress = [&] { return finished_rays(model, job.state); },
                      .write = [&] { keep_checkpoint(model, job.state, job.folder); }};
  if (scene == nullptr) return steps;
  steps.new_job = [&, scene] {
    WrittenScene written = written_scene(*scene);
    job.state.scene = std::move(written.text);
    job.state.diagnostics = model.diagnostics;
    return NewJob{job.state.shard, scene->inputs, std::move(written.data)};
  };
  return steps;
}

auto solver_of(FolderJob& job, const Model& model, bool is_new) {
  return [&, is_new](const Session& session) {
    if (is_new) session.keep();
    return run_job(model, job.state, session);
  };
}

}  // namespace

void FolderJob::save() { write_result_folder(result, state.scene, folder.path()); }

FolderJob start_job(const fs::path& folder, const Scene& scene, const RunOptions& options,
                    const DeviceGroupOpener& open) {
  const Stopwatch total;
  const Model model = make_model(scene);
  FolderJob job{{JobFolder(folder), new_job(model, options.shard)}};
  run_in_folder(job, checkpointing_of(job, model, &scene), total, options, open, solver_of(job, model, true));
  return job;
}

FolderJob resume_job(const fs::path& folder, const RunOptions& options, const DeviceGroupOpener& open) {
  const Stopwatch total;
  const Checkpoint checkpoint = read_checkpoint(checkpoint_in(folder));
  FolderJob job{{JobFolder(folder), {checkpoint}}};
  const Scene scene = scene_of(checkpoint, folder);
  const Model model = model_again(scene, checkpoint);
  job.state.records = empty_records(model);
  read_parts(model, job.state, folder, job.state.records);
  run_in_folder(job, checkpointing_of(job, model, nullptr), total, options, open, solver_of(job, model, false));
  return job;
}

FolderJob merge_jobs(const std::vector<fs::path>& shards, const fs::path& folder) {
  const Stopwatch total;
  check_shards(shards, folder, [](const fs::path& shard) {
    read_checkpoint(checkpoint_in(shard));  // It refuses a job of another solver.
    return peek_checkpoint(checkpoint_in(shard));
  });
  const Checkpoint first = read_checkpoint(checkpoint_in(shards[0]));
  const Scene scene = scene_of(first, shards[0]);
  const Model model = model_again(scene, first);
  FolderJob job{{JobFolder(folder), new_job(model, {})}};
  JobState& whole = job.state;
  for (const fs::path& shard : shards) {
    const Checkpoint part = read_checkpoint(checkpoint_in(shard));
    read_parts(model, part, shard, whole.records);
    if (part.done.end > part.done.first) whole.findings = part.findings;
    whole.counts += part.counts;
    std::erase_if(whole.blind_sensors, [&](const std::string& name) { return !part.blind_sensors.contains(name); });
    add_effort(whole, part);
  }
  whole.done.end = model.bundles();
  finish_merge(job, shards.size(), checkpointing_of(job, model, &scene), total, solver_of(job, model, true));
  return job;
}

}  // namespace fulgor::radiance
