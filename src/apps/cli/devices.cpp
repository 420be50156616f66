#include <iostream>

#include "all_solvers/machine.hpp"
#include "apps/cli/input.hpp"
#include "job/scheduler/open_device.hpp"

namespace fulgor::cli {

int devices(const Arguments& arguments) {
  std::optional<optics::Plan> plan;
  if (!arguments.input.empty()) {
    const optics::Model model = optics::make_model(load_input(arguments));
    plan = optics::make_plan(model, *open_device(arguments.run).device);
  }
  MachineReport report = probe_machine(FULGOR_VERSION);
  report.plan = plan;
  std::cout << (arguments.json ? machine_json(report) : machine_text(report));
  return kDone;
}

}  // namespace fulgor::cli
