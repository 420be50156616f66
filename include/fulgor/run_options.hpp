// Where a job runs, how it is cut and when it stops, for any solver.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace fulgor {

class Device;
struct DeviceOpener;

/// Part `index` of a job that is cut into `count`, counted from 0.
struct Shard {
  int index = 0;
  int count = 1;
};

/// For the same rays, only the kind of device can change a bit of the result.
struct RunOptions {
  std::string device = "auto";     ///< "auto", "cpu", "cuda" or "cuda:N".
  int threads = 0;                 ///< On the CPU. 0 takes every core.
  std::optional<double> slice_ms;  ///< The time after which a launch ends. Unset: 50, or less under a watchdog.
  double gpu_share = 1;            ///< The share of the GPU's time to take. The rest is left idle between launches.
  Shard shard;
  std::optional<double> time_limit;  ///< Seconds of tracing, after which the job stops and can be resumed.
  /// Between checkpoints. Unset: 5, or more if writing them would take over 2 % of the time.
  std::optional<double> checkpoint_seconds;
  /// Called between launches with the share of the job that is done.
  std::function<void(double)> progress;
  /// Asked between launches. Once it says yes, the job ends with the rounds that it has finished.
  std::function<bool()> interrupted;
  /// If set, it is used in place of `device` and `threads`, by one job at a time. A GPU that stays open between small
  /// jobs keeps its context and its kernels. See fulgor/machine.hpp.
  std::shared_ptr<Device> opened;
  /// Set only by fulgor-mpi, whose jobs run on the devices of all its ranks.
  std::shared_ptr<const DeviceOpener> opener;
};

}  // namespace fulgor
