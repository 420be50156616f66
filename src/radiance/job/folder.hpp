// Radiance jobs that live in a result folder: new, resumed or merged.
#pragma once

#include "job/job_folder.hpp"
#include "radiance/job/job.hpp"

namespace fulgor::radiance {

/// A job that has run and has its checkpoint, but whose result is yet to be saved. That is a step of its own, so that
/// a full disk loses no figure.
struct FolderJob {
  JobFolder folder;
  JobState state;
  Result result;

  void save();
};

FolderJob start_job(const std::filesystem::path& folder, const Scene& scene, const RunOptions& options,
                    const TeamOpener& open = open_team);
FolderJob resume_job(const std::filesystem::path& folder, const RunOptions& options,
                     const TeamOpener& open = open_team);
FolderJob merge_jobs(const std::vector<std::filesystem::path>& shards, const std::filesystem::path& folder);

/// Whether the job there is a radiance job. Throws InputError if there is none.
bool holds_job(const std::filesystem::path& folder);

}  // namespace fulgor::radiance
