// The public entry points of fulgor/radiance.hpp.
#include "fulgor/radiance.hpp"

#include "io/text/text_file.hpp"
#include "job/written_scene.hpp"
#include "radiance/io/results/report.hpp"
#include "radiance/io/scene_file.hpp"
#include "radiance/job/folder.hpp"

namespace fulgor::radiance {

Scene load_scene(const std::filesystem::path& file, const std::vector<std::string>& overrides) {
  return parse_scene(read_bytes(file, ""), file, overrides);
}

void save_scene(const Scene& scene, const std::filesystem::path& file) {
  const WrittenScene written = written_scene(scene);
  write_scene_with_data(file, written.text, written.data);
}

Result solve(const Scene& scene, const RunOptions& options) {
  const Stopwatch total;
  const Model model = make_model(scene);
  JobState state = new_job(model, options.shard);
  return run_without_folder(total, options, open_device_group,
                            [&](const Session& session) { return run_job(model, state, session); });
}

void save(const Scene& scene, const Result& result, const std::filesystem::path& folder) {
  const WrittenScene written = written_scene(scene);
  save_in_folder(folder, {{}, scene.inputs, written.data}, result,
                 [&](Result& saved) { write_result_folder(saved, written.text, folder); });
}

Result solve_into(const std::filesystem::path& folder, const Scene& scene, const RunOptions& options) {
  return saved(start_job(folder, scene, options));
}

Result resume(const std::filesystem::path& folder, const RunOptions& options) {
  return saved(resume_job(folder, options));
}

Result merge(const std::vector<std::filesystem::path>& shards, const std::filesystem::path& folder) {
  return saved(merge_jobs(shards, folder));
}

}  // namespace fulgor::radiance
