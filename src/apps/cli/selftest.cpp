#include "all_solvers/selftest/selftest.hpp"

#include <algorithm>
#include <iostream>

#include "all_solvers/machine.hpp"
#include "apps/cli/commands.hpp"
#include "core/format.hpp"
#include "job/scheduler/open_device.hpp"

namespace fulgor::cli {

int selftest(const Arguments& arguments) {
  MachineReport report = probe_machine(FULGOR_VERSION);
  const auto print = [&](const std::string& text) {
    if (!arguments.json) std::cout << text << std::flush;
  };
  const auto record = [&](const CheckOutcome& check) {
    report.checks.push_back(check);
    print(check_text(check));
  };
  print(machine_text(report) + "\n");
  const OpenDevice cpu = open_device({.device = "cpu"});
  fulgor::selftest(*cpu.device, *cpu.device, record);
  for (const GpuInfo& gpu : report.cuda.gpus) {
    const std::string name = formatted("cuda:{}", gpu.ordinal);
    if (gpu.problem.empty())
      fulgor::selftest(*open_device({.device = name}).device, *cpu.device, record);
    else
      record({name, "opening it", false, gpu.problem});
  }
  const auto passed = std::ranges::count_if(report.checks, &CheckOutcome::passed);
  print(formatted("\n{} passed, {} failed\n", passed, std::ssize(report.checks) - passed));
  if (arguments.json) std::cout << machine_json(report);
  return passed == std::ssize(report.checks) ? kDone : kDeviceFailure;
}

}  // namespace fulgor::cli
