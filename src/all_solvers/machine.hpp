#pragma once

#include "all_solvers/device_report.hpp"

namespace fulgor {

/// The processor, the GPUs and the cache, with no plan and no checks. It opens no device and leaves no file.
MachineReport probe_machine(std::string version);

}  // namespace fulgor
