// Rigid-body jobs that live in a result folder: new or resumed.
#pragma once

#include "dynamics/job/job.hpp"
#include "dynamics/job/video.hpp"
#include "job/runner.hpp"
#include "job/scheduler/open_device.hpp"

namespace fulgor::dynamics {

struct FolderJob : JobInFolder<JobState, Result> {
  std::vector<ShownBodies> shown;  ///< Only for a job with animations.
  Vector gravity{};

  /// Gives `sink` all that has been recorded, in order. Throws InputError.
  void replay(const HistorySink& sink) const;
  void save();
  void save_gltf(const std::filesystem::path& file) const;
};

/// If `open` has no device, it takes the one that `options` name.
FolderJob start_job(const std::filesystem::path& folder, const Scene& scene, const RunOptions& options,
                    OpenDevice open = {}, const Animations& animations = {});
/// The only key that `overrides` may set is world.duration.
FolderJob resume_job(const std::filesystem::path& folder, const RunOptions& options,
                     const std::vector<std::string>& overrides = {}, const Animations& animations = {});

}  // namespace fulgor::dynamics
