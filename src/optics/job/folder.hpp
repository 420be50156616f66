// Optics jobs that live in a result folder: new, resumed or merged.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "fulgor/optics.hpp"
#include "job/runner.hpp"
#include "job/scheduler/device_group.hpp"
#include "optics/io/checkpoint.hpp"
#include "optics/trace/shared_features.hpp"

namespace fulgor::optics {

/// Whether a result has a report.html.
enum class Page : std::uint8_t { with, without };

struct FolderJob : JobInFolder<Checkpoint, Result> {
  bool is_saved = false;  ///< It is an earlier release's, whose files stay as they are.

  /// Writes the last checkpoint and, if any round has finished, the result.
  void save(Page page = Page::with);
};

/// `series` are the features of other jobs, with which this one is to share a kernel: see `widened`.
FolderJob start_job(const std::filesystem::path& folder, const Scene& scene, const RunOptions& options,
                    const RayBudget& budget = {}, const DeviceGroupOpener& open = open_device_group,
                    const Features* series = nullptr);
FolderJob resume_job(const std::filesystem::path& folder, const RunOptions& options,
                     const std::vector<std::string>& overrides, const DeviceGroupOpener& open = open_device_group);
FolderJob merge_jobs(const std::vector<std::filesystem::path>& shards, const std::filesystem::path& folder);

}  // namespace fulgor::optics
