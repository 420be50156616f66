#include "fulgor/devices.hpp"

#include "all_solvers/device_report.hpp"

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

Report report_of(const MachineReport& machine) { return {machine_text(machine), machine_json(machine)}; }

}  // namespace

MachineReport probe_machine() {
  return {.version = version(),
          .processor = system::processor_name(),
          .threads = core_count(),
          .memory_bytes = system::physical_memory_bytes(),
          .cache = probe_cache(),
          .cuda = probe_cuda()};
}

Report describe_machine() { return report_of(probe_machine()); }

Report describe_machine(const optics::Scene& scene, const RunOptions& options) {
  const optics::Model model = optics::make_model(scene);
  const optics::Plan plan = optics::make_plan(model, *open_device(options).device);
  MachineReport machine = probe_machine();
  machine.plan = plan;
  return report_of(machine);
}

std::shared_ptr<Device> open_gpu(const RunOptions& options) {
  if (options.device == "cpu" || names_several(options.device)) return nullptr;
  const std::shared_ptr<Device> device = open_device(options).device;
  return device->is_gpu() ? device : nullptr;
}

}  // namespace fulgor
