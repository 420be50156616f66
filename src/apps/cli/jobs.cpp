// The commands that start a radiance job or a simulation, and those that take up the folder of any job.
#include "apps/cli/animations.hpp"
#include "apps/cli/attend.hpp"
#include "apps/cli/input.hpp"

namespace fulgor::cli {

int solve_radiance(const Arguments& arguments) {
  const radiance::Scene scene = radiance::load_scene(arguments.input, arguments.overrides);
  const std::filesystem::path folder = shard_folder(arguments);
  return run_and_conclude(folder, arguments,
                          [&](const RunOptions& options) { return solve_into(folder, scene, options); });
}

int simulate(const Arguments& arguments) {
  const dynamics::Animations animations = animations_of(arguments);
  const dynamics::Scene scene = dynamics::load_scene(arguments.input, arguments.overrides);
  const std::filesystem::path folder = result_folder(arguments);
  return run_and_conclude(folder, arguments,
                          [&](const RunOptions& options) { return simulate_into(folder, scene, options, animations); });
}

int resume(const Arguments& arguments) {
  const std::filesystem::path& folder = arguments.input;
  const SolverKind solver = solver_of_job(folder);
  if (solver == SolverKind::dynamics) {
    if (arguments.is_mpi)
      throw InputError(folder.string(), "this is a simulation, which runs on one device",
                       "To go on with it: " + resume_command(folder));
    return run_and_conclude(folder, arguments, [&](const RunOptions& options) {
      return dynamics::resume(folder, options, arguments.overrides, animations_of(arguments));
    });
  }
  if (arguments.video || arguments.gltf)
    throw InputError(folder.string(), "this job is no simulation, so it has nothing to animate",
                     "Leave out --video and --gltf");
  if (solver == SolverKind::radiance) {
    if (!arguments.overrides.empty())
      throw InputError(folder.string(), "this is a radiance job, which can be neither extended nor changed",
                       "Leave out --rays and --set, or run the scene anew");
    return run_and_conclude(folder, arguments,
                            [&](const RunOptions& options) { return radiance::resume(folder, options); });
  }
  return run_and_conclude(folder, arguments, [&](const RunOptions& options) {
    return optics::resume(folder, options, arguments.overrides);
  });
}

int merge(const Arguments& arguments) {
  const std::filesystem::path& first = arguments.shards.at(0);
  const SolverKind solver = solver_of_job(first);
  if (solver == SolverKind::dynamics)
    throw InputError(first.string(),
                     "this is a simulation, which has no shards, since each step needs every body of the step before",
                     "To go on with it: " + resume_command(first));
  const auto merge_with = [&](auto merge_shards) {
    using Result = decltype(merge_shards(arguments.shards, arguments.output));
    const Result whole =
        with_summary_if_unsaved<Result>(arguments, [&] { return merge_shards(arguments.shards, arguments.output); });
    return conclude(whole, arguments.output, arguments);
  };
  return solver == SolverKind::radiance ? merge_with(radiance::merge) : merge_with(optics::merge);
}

}  // namespace fulgor::cli
