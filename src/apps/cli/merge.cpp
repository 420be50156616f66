#include "apps/cli/attend.hpp"

namespace fulgor::cli {

int merge(const Arguments& arguments) {
  if (command_of_job(arguments.shards.at(0)) == "simulate")
    throw InputError(arguments.shards[0].string(),
                     "this is a simulation, which has no shards, since each step needs every body of the step before",
                     "To go on with it: " + resume_command(arguments.shards[0]));
  if (command_of_job(arguments.shards.at(0)) == "radiance") {
    radiance::FolderJob job = radiance::merge_jobs(arguments.shards, arguments.output);
    return conclude(job, arguments.json);
  }
  optics::FolderJob job = optics::merge_jobs(arguments.shards, arguments.output);
  return conclude(job, arguments.json);
}

}  // namespace fulgor::cli
