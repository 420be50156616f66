#include "all_solvers/machine.hpp"

#include <utility>

#include "core/system.hpp"
#include "fulgor/error.hpp"
#include "io/stored/disk_cache.hpp"
#include "io/stored/staged_files.hpp"
#include "job/scheduler/open_device.hpp"

namespace fulgor {
namespace {

CacheInfo probe_cache() {
  const std::optional<std::filesystem::path> folder = DiskCache::root();
  if (!folder) return {};
  try {
    check_writable(*folder);
    return {folder->string(), true};
  } catch (const InputError&) {
    return {folder->string(), false};
  }
}

}  // namespace

MachineReport probe_machine(std::string version) {
  return {.version = std::move(version),
          .processor = system::processor_name(),
          .threads = core_count(),
          .memory_bytes = system::physical_memory_bytes(),
          .cache = probe_cache(),
          .cuda = probe_cuda()};
}

}  // namespace fulgor
