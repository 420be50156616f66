#include "job/runner.hpp"

namespace fulgor {

std::string run_session(JobFolder* folder, const Checkpointing& checkpointing, const RunOptions& options,
                        const DeviceGroupOpener& open, const std::function<void(const Session&)>& solve) {
  bool is_in_folder = folder != nullptr && !checkpointing.new_job;
  if (is_in_folder) folder->lock();
  const DeviceGroup group = open(options);
  Session session{group.device, options, slice_ms_for(options, *group.device), {group.pool.get()}};
  const auto enter_folder = [&] {
    if (folder == nullptr || std::exchange(is_in_folder, true)) return;
    NewJob job = checkpointing.new_job();
    folder->begin(job.shard, job.inputs, std::move(job.data));
  };
  if (folder != nullptr) {
    folder->kept = checkpointing.progress();
    session.sharing.folder = folder->path();
    session.keep = [&] {
      enter_folder();
      folder->try_writing(checkpointing.write);
    };
  }
  try {
    solve(session);
  } catch (const DeviceError& error) {
    if (!is_in_folder) throw;
    throw folder->with_way_on(error, session.slice_ms);
  }
  enter_folder();
  return group.choice;
}

}  // namespace fulgor
