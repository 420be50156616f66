#pragma once

#include <memory>
#include <string>

#include "device/device.hpp"
#include "fulgor/run_options.hpp"

namespace fulgor {

/// Those that this process may use.
int core_count();

struct OpenDevice {
  std::shared_ptr<Device> device;
  std::string choice;  ///< Why this one, in a sentence.
};

/// Whether it is "cuda:all" or a list, which only open_device_group takes.
bool names_several(const std::string& device);

/// Throws InputError for options that make no sense, and DeviceError if a GPU was asked for and cannot be used.
OpenDevice open_device(const RunOptions& options);

/// Throws InputError if the slice that was asked for is unsafe on this device.
double slice_ms_for(const RunOptions& options, const Device& device);

}  // namespace fulgor
