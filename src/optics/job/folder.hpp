// Optics jobs that live in a result folder: new, resumed or merged.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "optics/io/checkpoint.hpp"
#include "fulgor/optics.hpp"
#include "optics/trace/shared_features.hpp"
#include "job/scheduler/team.hpp"
#include "job/job_folder.hpp"

namespace fulgor::optics {

/// Whether a result has a report.html.
enum class Page : std::uint8_t { with, without };

/// A job that has run, and is yet to be saved. That is a step of its own, so that a full disk loses no figure.
struct FolderJob {
  JobFolder folder;
  Checkpoint state;
  Result result;
  bool is_saved = false;  ///< It is an earlier release's, whose files stay as they are.

  /// Writes the last checkpoint and, if any round has finished, the result.
  void save(Page page = Page::with);
};

/// `series` are the features of other jobs, with which this one is to share a kernel: see `widened`.
FolderJob start_job(const std::filesystem::path& folder, const Scene& scene, const RunOptions& options,
                    const RayBudget& budget = {}, const TeamOpener& open = open_team, const Features* series = nullptr);
FolderJob resume_job(const std::filesystem::path& folder, const RunOptions& options,
                     const std::vector<std::string>& overrides, const TeamOpener& open = open_team);
FolderJob merge_jobs(const std::vector<std::filesystem::path>& shards, const std::filesystem::path& folder);

}  // namespace fulgor::optics
