// The life cycle of a job, for any solver: open the devices, lock the folder, set its earlier result aside, solve with
// checkpoints, merge shards, and save.
#pragma once

#include <filesystem>
#include <functional>

#include "core/format.hpp"
#include "core/stopwatch.hpp"
#include "core/words.hpp"
#include "job/job_folder.hpp"
#include "job/scheduler/device_group.hpp"

namespace fulgor {

/// What the runner gives a solver for one run.
struct Session {
  std::shared_ptr<Device> device;  ///< The first, if there are several.
  const RunOptions& options;
  double slice_ms;
  Sharing sharing;
  /// Writes a checkpoint. It is unset if the job has no folder. A new job leaves the folder as it is until it first
  /// calls this, so a solver calls it once nothing is left that it could refuse.
  std::function<void()> keep;
};

/// What a new job brings to its folder.
struct NewJob {
  Shard shard;
  std::vector<std::filesystem::path> inputs;
  SceneData data;
};

/// How a solver's state goes into a folder.
struct Checkpointing {
  std::function<NewJob()> new_job;        ///< Unset for a job that goes on from the folder's checkpoint.
  std::function<std::string()> progress;  ///< As in "12 finished steps".
  std::function<void()> write;            ///< Throws InputError.
};

/// A job that has run and has its checkpoint. Saving its result is a step of its own, so that a full disk loses no
/// figure.
template <class State, class Result>
struct JobInFolder {
  JobFolder folder;
  State state;
  Result result;
};

/// Calls `solve`, and returns why its devices were chosen. `folder` is null for a job that keeps no files.
std::string run_session(JobFolder* folder, const Checkpointing& checkpointing, const RunOptions& options,
                        const DeviceGroupOpener& open, const std::function<void(const Session&)>& solve);

/// Runs a job that keeps no files. `solve` takes a Session and gives the result. `total` has run since the job's start.
template <class Solve>
auto run_without_folder(const Stopwatch& total, const RunOptions& options, const DeviceGroupOpener& open, Solve solve) {
  std::invoke_result_t<Solve, const Session&> result;
  std::string choice =
      run_session(nullptr, {}, options, open, [&](const Session& session) { result = solve(session); });
  result.device_choice = std::move(choice);
  result.seconds.total = total.seconds();
  return result;
}

/// The same in the folder of `job`, which gets the result.
template <class State, class Result, class Solve>
void run_in_folder(JobInFolder<State, Result>& job, const Checkpointing& checkpointing, const Stopwatch& total,
                   const RunOptions& options, const DeviceGroupOpener& open, Solve solve) {
  std::string choice = run_session(&job.folder, checkpointing, options, open,
                                   [&](const Session& session) { job.result = solve(session); });
  job.folder.diagnostics.report_to(job.result);
  job.result.device_choice = std::move(choice);
  job.result.seconds.total = total.seconds();
}

/// Adds the devices and the times of a shard's state to those of the whole.
template <class Whole, class Part>
void add_effort(Whole& whole, const Part& shard) {
  whole.devices.insert(shard.devices.begin(), shard.devices.end());
  whole.solve_seconds += shard.solve_seconds;
  whole.longest_launch_ms = std::max(whole.longest_launch_ms, shard.longest_launch_ms);
}

/// As run_in_folder, for a new job whose state is the sum of `shards` finished ones. `solve` only makes its result.
template <class State, class Result, class Solve>
void finish_merge(JobInFolder<State, Result>& job, std::size_t shards, const Checkpointing& checkpointing,
                  const Stopwatch& total, Solve solve) {
  run_in_folder(job, checkpointing, total, {.device = "cpu"}, open_device_group, solve);
  job.result.device = listed({job.state.devices.begin(), job.state.devices.end()});
  job.result.device_choice = formatted("{} shards were merged.", shards);
}

/// Saves the result of a job that had no folder. `write` takes a copy of the result, and writes its files.
template <class Result, class Write>
void save_in_folder(const std::filesystem::path& folder, const NewJob& job, Result result, Write write) {
  JobFolder into(folder);
  into.begin_saving(result.digest, job.inputs, job.data);
  into.diagnostics.report_to(result);
  write(result);
}

/// Calls `save`, and gives the result. If an InputError stops the saving, a SaveError carries the result instead.
template <class Result, class Save>
Result saved(Result& result, Save save) {
  try {
    save();
  } catch (const InputError& error) {
    throw SaveError<Result>(error, std::move(result));
  }
  return std::move(result);
}

/// The same for a job in its folder.
template <class Job>
auto saved(Job job) {
  return saved(job.result, [&] { job.save(); });
}

}  // namespace fulgor
