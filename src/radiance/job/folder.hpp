// Radiance jobs that live in a result folder: new, resumed or merged.
#pragma once

#include "job/runner.hpp"
#include "radiance/job/job.hpp"

namespace fulgor::radiance {

struct FolderJob : JobInFolder<JobState, Result> {
  void save();
};

FolderJob start_job(const std::filesystem::path& folder, const Scene& scene, const RunOptions& options,
                    const DeviceGroupOpener& open = open_device_group);
FolderJob resume_job(const std::filesystem::path& folder, const RunOptions& options,
                     const DeviceGroupOpener& open = open_device_group);
FolderJob merge_jobs(const std::vector<std::filesystem::path>& shards, const std::filesystem::path& folder);

}  // namespace fulgor::radiance
