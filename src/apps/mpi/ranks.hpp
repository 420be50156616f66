// Rank 0 runs the command, as `fulgor` would, with a pool of workers that spans all ranks. The others lend it their
// devices.
#pragma once

#include <atomic>

#include "apps/mpi/post.hpp"

namespace fulgor::mpi {

/// On rank 0: has every rank open its share of the devices. Throws the failure of the lowest rank that has one.
/// `interrupted` is set when another rank has had a signal. Both it and the post must outlive the device group.
DeviceGroup open_ranks(Post& post, const RunOptions& options, std::atomic<bool>& interrupted);

/// On rank 0, at its end.
void dismiss_ranks(Post& post);

/// On any other rank: passes messages between rank 0 and its own workers, until it is dismissed.
void serve(Post& post, const std::atomic<bool>& interrupted);

}  // namespace fulgor::mpi
