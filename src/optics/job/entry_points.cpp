// The public entry points of fulgor/optics.hpp.
#include "fulgor/optics.hpp"

#include "core/stopwatch.hpp"
#include "io/text/text_file.hpp"
#include "optics/io/scene_file.hpp"
#include "optics/job/folder.hpp"
#include "optics/job/job.hpp"

namespace fulgor::optics {

Scene load_scene(const std::filesystem::path& file, const std::vector<std::string>& overrides) {
  return parse_scene(read_bytes(file, ""), file, overrides);
}

Result trace(const Scene& scene, const RunOptions& options) {
  const Stopwatch total;
  const Model model = make_model(scene);
  Checkpoint state{.scene = scene, .shard = options.shard};
  return run_without_folder(total, options, open_device_group,
                            [&](const Session& session) { return run_job(model, state, session); });
}

Result trace_into(const std::filesystem::path& folder, const Scene& scene, const RunOptions& options) {
  return saved(start_job(folder, scene, options));
}

Result resume(const std::filesystem::path& folder, const RunOptions& options,
              const std::vector<std::string>& overrides) {
  return saved(resume_job(folder, options, overrides));
}

Result merge(const std::vector<std::filesystem::path>& shards, const std::filesystem::path& folder) {
  return saved(merge_jobs(shards, folder));
}

}  // namespace fulgor::optics
