// What a machine's GPUs can do, and what fulgor makes of that.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace fulgor {

constexpr double kUsualSliceMs = 50;

/// What decides how long a launch may be.
struct Watchdog {
  bool applies = false;  ///< The system resets the GPU if a launch holds it for about two seconds.
  /// The driver's word on whether a launch can be interrupted. It has said no on Windows cards that can.
  bool preemption = true;

  /// The default time slice. Where a launch may freeze the display, it is about one frame.
  [[nodiscard]] double usual_slice_ms() const { return applies && !preemption ? 20 : kUsualSliceMs; }
  [[nodiscard]] double longest_slice_ms() const { return applies ? 500 : 10'000; }
  [[nodiscard]] std::string verdict() const;
};

struct GpuInfo {
  int ordinal = 0;
  std::string name;
  int capability = 0;  ///< The compute capability: 86 is 8.6.
  std::uint64_t memory_bytes = 0;
  int multiprocessors = 0;
  std::optional<int>
      fp32_cores;      ///< The driver does not say, so it is unset for a capability that is not in our table.
  int fp64_ratio = 0;  ///< How many times slower doubles are.
  Watchdog watchdog;
  std::string driver_model;
  std::string nvrtc_version, nvrtc_file;
  std::string problem;  ///< Why the GPU cannot be used, and what to do. Empty if it can.
};

struct CudaInfo {
  std::string driver_version;  ///< The newest CUDA that the driver supports.
  std::string driver_file;
  std::vector<GpuInfo> gpus;
  std::string problem;  ///< Why there are no GPUs, and what to do.
};

/// Describes the machine's GPUs. It reports faults rather than throwing them.
CudaInfo probe_cuda();

}  // namespace fulgor
