// A sweep: one job for each value, in subfolders.
#pragma once

#include <functional>

#include "core/system.hpp"
#include "fulgor/sweep.hpp"
#include "job/scheduler/device_group.hpp"
#include "optics/io/checkpoint.hpp"

namespace fulgor::optics {

/// The scene with these overrides.
using SceneWith = std::function<Scene(const std::vector<std::string>& overrides)>;

/// Reads the file once, so that editing it does not change a sweep that is under way.
SceneWith scenes_from(const std::filesystem::path& scene_file);

struct SweepJob {
  std::filesystem::path folder;
  SceneWith scene_with;
  std::vector<std::string> overrides;
  Sweep sweep;
  RayBudget budget;
  DeviceGroupOpener open = open_device_group;
  std::optional<JobFolder> held;  ///< Taken before the first step, and held for the table.
};

/// Saves each step, but not the table unless a step fails.
SweepResult run_sweep(SweepJob& job, const RunOptions& options);

}  // namespace fulgor::optics
