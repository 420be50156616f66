// Rigid-body jobs that live in a result folder: new or resumed.
#pragma once

#include "dynamics/job/job.hpp"
#include "dynamics/job/video.hpp"
#include "job/job_folder.hpp"
#include "job/scheduler/open_device.hpp"

namespace fulgor::dynamics {

/// What a job makes besides its result. They never change the motion.
struct Animations {
  std::optional<VideoOptions> video;
  std::optional<std::filesystem::path> gltf;  ///< It is checked before the job runs, and written by `save_gltf`.
};

/// A job that has run and has its checkpoint, but whose result is yet to be saved. That is a step of its own, so that
/// a full disk loses no figure.
struct FolderJob {
  JobFolder folder;
  JobState state;
  Result result;
  std::optional<VideoOutcome> video;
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

/// Whether the job there is a simulation. Throws InputError if there is none.
bool holds_job(const std::filesystem::path& folder);

}  // namespace fulgor::dynamics
