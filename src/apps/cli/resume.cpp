#include "apps/cli/attend.hpp"
#include "apps/cli/simulate.hpp"

namespace fulgor::cli {

int resume(const Arguments& arguments) {
  if (command_of_job(arguments.input) == "simulate") {
    if (arguments.is_mpi)
      throw InputError(arguments.input.string(), "this is a simulation, which runs on one device",
                       "To go on with it: " + resume_command(arguments.input));
    dynamics::FolderJob job =
        dynamics::resume_job(arguments.input, attended(arguments), arguments.overrides, animations_of(arguments));
    return conclude_simulation(job, arguments);
  }
  if (arguments.video || arguments.gltf)
    throw InputError(arguments.input.string(), "this job is no simulation, so it has nothing to animate",
                     "Leave out --video and --gltf");
  if (command_of_job(arguments.input) == "radiance") {
    if (!arguments.overrides.empty())
      throw InputError(arguments.input.string(), "this is a radiance job, which can be neither extended nor changed",
                       "Leave out --rays and --set, or run the scene anew");
    radiance::FolderJob job = radiance::resume_job(arguments.input, attended(arguments), arguments.open_device_group);
    return conclude(job, arguments.json);
  }
  optics::FolderJob job =
      optics::resume_job(arguments.input, attended(arguments), arguments.overrides, arguments.open_device_group);
  return conclude(job, arguments.json);
}

}  // namespace fulgor::cli
