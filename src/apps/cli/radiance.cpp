#include "fulgor/radiance.hpp"

#include "apps/cli/attend.hpp"
#include "apps/cli/input.hpp"

namespace fulgor::cli {

int solve_radiance(const Arguments& arguments) {
  const radiance::Scene scene = radiance::load_scene(arguments.input, arguments.overrides);
  radiance::FolderJob job = [&] {  // The progress bar goes with the options, before the summary is printed.
    RunOptions options = attended(arguments);
    options.shard = shard_named(arguments.shard);
    return radiance::start_job(folder_for(arguments, options.shard), scene, options, arguments.open_device_group);
  }();
  return conclude(job, arguments.json);
}

}  // namespace fulgor::cli
