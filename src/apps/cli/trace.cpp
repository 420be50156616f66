#include "apps/cli/attend.hpp"
#include "apps/cli/input.hpp"
#include "apps/cli/trace_sweep.hpp"
#include "job/written_scene.hpp"
#include "optics/io/scene_file.hpp"
#include "optics/job/lens_job.hpp"

namespace fulgor::cli {
int trace(const Arguments& arguments) {
  if (arguments.sweep) return trace_sweep(arguments);
  const optics::Scene scene = load_input(arguments);
  const Shard shard = shard_named(arguments.shard);
  const std::filesystem::path folder = folder_for(arguments, shard);
  if (!arguments.write_scene.empty()) check_scene_file(arguments.write_scene, scene.inputs);

  optics::FolderJob job = [&] {  // The progress bar goes with the options, before the summary is printed.
    RunOptions options = attended(arguments);
    options.shard = shard;
    return start_job(folder, scene, options, is_lens_file(arguments) ? optics::kLensBudget : optics::RayBudget{},
                     arguments.open_device_group);
  }();
  const int status = conclude(job, arguments.json);
  if (!arguments.write_scene.empty())
    write_scene_file(arguments.write_scene, optics::scene_text(job.state.scene), scene_data(job.state.scene));
  return status;
}

}  // namespace fulgor::cli
