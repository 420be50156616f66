#include "device/probe.hpp"

#include "core/format.hpp"
#include "device/compiler.hpp"
#include "device/cuda_driver.hpp"
#include "fulgor/error.hpp"

namespace fulgor {
namespace {

void try_out(const CudaDriver& cuda, GpuInfo& gpu) {
  try {
    const Compiler compiler = Compiler::for_gpu(gpu.capability, cuda.version);
    gpu.nvrtc_version = compiler.version();
    gpu.nvrtc_file = compiler.file().string();
    make_cuda_device(gpu.ordinal, nullptr);
  } catch (const DeviceError& error) {
    gpu.problem = error.what();
  }
}

}  // namespace

std::string Watchdog::verdict() const {
  std::string cause = "No watchdog applies.";
  if (applies && preemption) cause = "A watchdog applies, but the card can interrupt a launch to serve the display.";
  if (applies && !preemption)
    cause =
        "A watchdog applies, and the card may not be able to interrupt a launch: one of 2 s could reset the driver.";
  return formatted("{} fulgor uses slices of {:g} ms{}.", cause, usual_slice_ms(),
                   applies ? ", so a job of any length is safe" : "");
}

CudaInfo probe_cuda() {
  CudaInfo info;
  try {
    const CudaDriver cuda;
    info.driver_version = formatted("{}.{}", cuda.version / 1000, cuda.version % 1000 / 10);
    std::error_code ignored;  // On Linux the real file's name has the driver's release.
    info.driver_file = std::filesystem::weakly_canonical(cuda.file, ignored).string();
    for (int ordinal = 0, count = cuda.gpu_count(); ordinal < count; ++ordinal)
      try_out(cuda, info.gpus.emplace_back(cuda.describe(ordinal)));
  } catch (const DeviceError& error) {
    info.problem = error.what();
  }
  return info;
}

}  // namespace fulgor
