// The commands about the machine.
#include "fulgor/devices.hpp"

#include "apps/cli/attend.hpp"
#include "apps/cli/input.hpp"

namespace fulgor::cli {

int devices(const Arguments& arguments) {
  print(arguments.input.empty() ? describe_machine() : describe_machine(load_input(arguments), arguments.run),
        arguments);
  return kDone;
}

int selftest(const Arguments& arguments) {
  const SelftestReport report = fulgor::selftest([&](const std::string& text) {
    if (!arguments.json) std::cout << text << std::flush;
  });
  if (arguments.json) std::cout << report.json;
  return report.passed ? kDone : kDeviceFailure;
}

}  // namespace fulgor::cli
