#include "apps/cli/trace_sweep.hpp"

#include <iostream>

#include "apps/cli/attend.hpp"
#include "apps/cli/input.hpp"
#include "core/format.hpp"
#include "io/results/summary_lines.hpp"
#include "optics/io/results/sweep_report.hpp"
#include "optics/job/lens_job.hpp"
#include "optics/job/sweep_job.hpp"
#include "optics/job/sweep_values.hpp"

namespace fulgor::cli {

int trace_sweep(const Arguments& arguments) {
  if (!arguments.shard.empty())
    throw InputError("", "--shard cannot be used with --sweep", "Give each machine a part of the range");
  if (!arguments.write_scene.empty())
    throw InputError("", "--write-scene cannot be used with --sweep, which has a scene for each step",
                     "Trace one value with --set");
  optics::SweepJob job{.folder = result_folder(arguments, "-sweep"),
                       .overrides = arguments.overrides,
                       .sweep = optics::parse_sweep(arguments.sweep.value()),
                       .open = arguments.open_device_group};
  load_input(arguments);  // So that a fault of the file is not laid at the first step.
  if (is_lens_file(arguments)) {
    job.budget = optics::kLensBudget;
    job.scene_with = [&](const std::vector<std::string>& overrides) {
      Arguments changed = arguments;
      changed.overrides = overrides;
      return load_input(changed);
    };
  } else {
    job.scene_with = optics::scenes_from(arguments.input);
  }

  optics::SweepResult result = optics::run_sweep(job, attended(arguments));
  if (result.steps.empty()) {
    std::cerr << "fulgor: No step had finished, so there is no table.\n";
    std::cerr << diagnostic_lines(Diagnostics::of(result));
    return kInterrupted;
  }
  save_and_print([&] { optics::write_sweep_folder(result, job.folder); },
                 [&] { return arguments.json ? optics::sweep_json(result) : optics::sweep_text(result); });
  if (!arguments.json) std::cout << summary_line("saved in", job.folder.string());
  return result.ending == optics::Ending::finished ? kDone : kInterrupted;
}

}  // namespace fulgor::cli
