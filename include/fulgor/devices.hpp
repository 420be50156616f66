// What this machine can compute on, and whether it computes correctly. See docs/devices.md.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "fulgor/optics/scene.hpp"
#include "fulgor/run_options.hpp"

namespace fulgor {

/// Of the library, as in "0.1.0".
std::string version();

/// The processor, the GPUs and the kernel cache. It opens no device and leaves no file.
Report describe_machine();
/// The same, with what `scene` will need of the device that `options` name.
Report describe_machine(const optics::Scene& scene, const RunOptions& options);

struct SelftestReport : Report {
  bool passed = false;
};

/// Checks the CPU and each GPU. `print` is given the report's text piece by piece, as the checks end.
SelftestReport selftest(const std::function<void(const std::string&)>& print = {});

/// The GPU that a job with these options would take, for RunOptions::opened. Null if it would take the CPU or several.
std::shared_ptr<Device> open_gpu(const RunOptions& options);

}  // namespace fulgor
