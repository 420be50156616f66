// Whether this machine's devices compute correctly.
#pragma once

#include <functional>

#include "all_solvers/device_report.hpp"
#include "device/device.hpp"

namespace fulgor {

struct Verdict {
  bool passed;
  std::string detail;
};

struct Check {
  std::string name;
  std::function<Verdict()> run;
};

Verdict same_digests(const std::string& one, const std::string& other);
/// The tolerance is relative.
Verdict within(double tolerance, double found, double due);

std::vector<Check> checks_of_primitives(Device& device);

namespace radiance {
std::vector<Check> checks_of(Device& device, Device& cpu);
}

namespace dynamics {
std::vector<Check> checks_of(Device& device, Device& cpu);
}

/// Runs every check on `device`, and tells `record` how each went. Those that have no closed form compare it with
/// `cpu`. A failure of the device is the last outcome, and is not thrown.
void selftest(Device& device, Device& cpu, const std::function<void(const CheckOutcome&)>& record);

}  // namespace fulgor
