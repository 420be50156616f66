// All the devices that a job runs on.
#pragma once

#include <filesystem>
#include <functional>
#include <set>

#include "core/diagnostics.hpp"
#include "job/scheduler/open_device.hpp"

namespace fulgor {

class WorkerPool;

/// With whom a job shares its rays.
struct Sharing {
  WorkerPool* pool = nullptr;
  std::filesystem::path folder;  ///< Where other processes find the scene's data.
};

/// Its `device` is the first, which also does what cannot be shared.
struct DeviceGroup : OpenDevice {
  std::shared_ptr<WorkerPool> pool;  ///< Null if there is no other.

  [[nodiscard]] std::string name() const;
};

/// As open_device, and also for "cuda:all" and for lists such as "cuda:0,cuda:1".
DeviceGroup open_device_group(const RunOptions& options);

using DeviceGroupOpener = std::function<DeviceGroup(const RunOptions&)>;

/// As RunOptions::opener, it takes the place of open_device_group's own choice.
struct DeviceOpener {
  DeviceGroupOpener open;
};

/// For a solver that cannot share its work. It gives `open` if that has a device, and otherwise what open_device does.
inline DeviceGroupOpener one_device(OpenDevice open = {}) {
  return [open = std::move(open)](const RunOptions& options) {
    return DeviceGroup{open.device ? open : open_device(options)};
  };
}

/// A process's place among those of its job that are on its machine.
struct LocalRank {
  int index = 0;
  int count = 1;
  int cores = core_count();  ///< Its share of them.
};

struct OpenDevices {
  std::vector<std::shared_ptr<Device>> devices;
  std::string choice;
};

/// This local rank's share of the devices that the options name. There is at least one, or it throws as open_device
/// does.
OpenDevices open_devices(const RunOptions& options, LocalRank local_rank);

/// The warning for a job whose rays went to these devices, if it needs one.
void note_mixed_devices(const std::set<std::string>& names, Diagnostics& diagnostics);

}  // namespace fulgor
