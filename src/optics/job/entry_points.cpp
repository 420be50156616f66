// The public entry points of fulgor/optics.hpp.
#include "fulgor/optics.hpp"

#include "core/stopwatch.hpp"
#include "io/text/text_file.hpp"
#include "job/written_scene.hpp"
#include "optics/io/scene_file.hpp"
#include "optics/job/folder.hpp"
#include "optics/job/job.hpp"
#include "optics/job/lens_job.hpp"

namespace fulgor::optics {

Scene load_scene(const std::filesystem::path& file, const std::vector<std::string>& overrides) {
  return parse_scene(read_bytes(file, ""), file, overrides);
}

Scene scene_of_job(const std::filesystem::path& folder) { return read_checkpoint_head(checkpoint_in(folder)).scene; }

void save_scene(const Scene& scene, const std::filesystem::path& file) {
  write_scene_with_data(file, scene_text(scene), scene_data(scene));
}

Result trace(const Scene& scene, const RunOptions& options) {
  const Stopwatch total;
  const Model model = make_model(scene);
  Checkpoint state{.scene = scene, .shard = options.shard};
  Result result = run_without_folder(total, options, open_device_group,
                                     [&](const Session& session) { return run_job(model, state, session); });
  result.units = scene.units;
  return result;
}

Result trace_into(const std::filesystem::path& folder, const Scene& scene, const RunOptions& options,
                  const TraceExtras& extras) {
  const std::filesystem::path& scene_file = extras.scene_file;
  if (!scene_file.empty()) check_scene_file(scene_file, scene.inputs);
  FolderJob job = start_job(folder, scene, options, extras.is_ghost_study ? kLensBudget : RayBudget{});
  return saved(job.result, [&] {
    job.save();
    if (!scene_file.empty()) write_scene_file(scene_file, scene_text(job.state.scene), scene_data(job.state.scene));
  });
}

Result resume(const std::filesystem::path& folder, const RunOptions& options,
              const std::vector<std::string>& overrides) {
  return saved(resume_job(folder, options, overrides));
}

Result merge(const std::vector<std::filesystem::path>& shards, const std::filesystem::path& folder) {
  return saved(merge_jobs(shards, folder));
}

}  // namespace fulgor::optics
