// What this machine can do, and what a scene will need of it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "device/probe.hpp"
#include "optics/trace/plan.hpp"

namespace fulgor {

struct CheckOutcome {
  std::string device;
  std::string name;
  bool passed = false;
  std::string detail;  ///< What was found, and what was due.
  double seconds = 0;
};

struct CacheInfo {
  std::string folder;  ///< Of compiled kernels. Empty if the user has no home.
  bool writable = false;
};

struct MachineReport {
  std::string version;  ///< Of fulgor.
  std::string processor;
  int threads = 0;
  std::uint64_t memory_bytes = 0;
  CacheInfo cache;
  CudaInfo cuda;
  std::optional<optics::Plan> plan;
  std::vector<CheckOutcome> checks;
};

/// The processor, the GPUs and the cache, with no plan and no checks.
MachineReport probe_machine();

/// All but the checks, which are printed one by one as they end.
std::string machine_text(const MachineReport& report);
std::string check_text(const CheckOutcome& check);
std::string machine_json(const MachineReport& report);

}  // namespace fulgor
