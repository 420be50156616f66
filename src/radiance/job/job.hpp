// A radiance job on a device, from its checkpoint to its result.
#pragma once

#include "job/runner.hpp"
#include "radiance/io/checkpoint.hpp"

namespace fulgor::radiance {

struct JobState : Checkpoint {
  std::vector<Record> records;

  [[nodiscard]] std::uint64_t rays_done(const Model& model) const;
};

/// One that has done nothing yet. Throws InputError.
JobState new_job(const Model& model, Shard shard);

/// The bundles that are a shard's.
BundleRange bundles_of(const Model& model, Shard shard);

struct JobOptions {
  EngineOptions engine;
  KernelStore* tables = nullptr;
  /// Called when a checkpoint is due, and when the job ends in any way.
  std::function<void(JobState&)> keep;
  Sharing sharing;
};

/// Goes on with the job until it is finished or stopped. The result takes the state's records.
Result run_job(const Model& model, JobState& state, Device& device, const RunOptions& run,
               const JobOptions& options = {});

/// The same with the disk's cache of tables.
Result run_job(const Model& model, JobState& state, const Session& session);

/// All but its device, its ending and the times of this call. It takes the state's records.
Result result_of(const Model& model, JobState& state);

}  // namespace fulgor::radiance
