// All the devices that a job runs on.
#pragma once

#include <filesystem>
#include <functional>
#include <set>

#include "core/diagnostics.hpp"
#include "job/scheduler/open_device.hpp"

namespace fulgor {

class Crew;

/// With whom a job shares its rays.
struct Sharing {
  Crew* crew = nullptr;
  std::filesystem::path folder;  ///< Where other processes find the scene's data.
};

/// Its `device` is the first, which also does what cannot be shared.
struct Team : OpenDevice {
  std::shared_ptr<Crew> crew;  ///< Null if there is no other.

  [[nodiscard]] std::string name() const;
};

/// As open_device, and also for "cuda:all" and for lists such as "cuda:0,cuda:1".
Team open_team(const RunOptions& options);

using TeamOpener = std::function<Team(const RunOptions&)>;

/// A process's place among those of its job that are on its machine.
struct Seat {
  int index = 0;
  int count = 1;
  int cores = core_count();  ///< Its share of them.
};

struct OpenDevices {
  std::vector<std::shared_ptr<Device>> devices;
  std::string choice;
};

/// This seat's share of the devices that the options name. There is at least one, or it throws as open_device does.
OpenDevices open_devices(const RunOptions& options, Seat seat);

/// The warning for a job whose rays went to these devices, if it needs one.
void doubt_devices(const std::set<std::string>& names, Diagnostics& diagnostics);

}  // namespace fulgor
