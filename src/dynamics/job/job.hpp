// A rigid-body job on a device, from its checkpoint to its result.
#pragma once

#include "dynamics/io/checkpoint.hpp"
#include "dynamics/scene/model.hpp"
#include "fulgor/run_options.hpp"

namespace fulgor::dynamics {

struct JobState : Checkpoint {
  bool has_begun = false;  ///< Step 0 is recorded.
  History pending;         ///< Recorded, but in no part yet.
  /// The frame and the sums of a last step that is off their intervals. They are in no part, since a job that goes on
  /// must record what an unbroken one does.
  History closing;
};

struct JobHooks {
  /// Empties `pending`, which has grown large.
  std::function<void()> spill;
  /// Called when a checkpoint is due, and when the job ends in any way that leaves its world whole.
  std::function<void()> keep;
  /// Called before the first step and after each batch. Returns a later step, at which a batch must end.
  std::function<std::uint64_t()> watch;
};

/// Throws InputError if `options` ask for a shard.
void refuse_shard(const RunOptions& options);

/// Goes on with the job until it is finished or stopped. `world` lives on `device`.
Result run_job(const Model& model, World& world, JobState& state, const Device& device, const RunOptions& options,
               const JobHooks& hooks);

}  // namespace fulgor::dynamics
