#pragma once

#include "device/cuda_queue.hpp"
#include "device/device.hpp"

namespace fulgor {

class CudaKernel final : public Kernel {
 public:
  CudaKernel(const Queue& queue, Owned<CUmodule> module, const KernelSource& source, int multiprocessors);

  [[nodiscard]] std::uint32_t resident_lanes() const override { return resident_lanes_; }
  std::vector<double> launch_each(std::uint32_t lanes, std::span<const void* const> arguments) override;

  /// Queues a launch, and returns at once. The queue's context must be current.
  void enqueue(std::uint32_t lanes, const void* arguments, CUstream stream) const;

 private:
  const Queue& queue_;
  Owned<CUmodule> module_;
  std::vector<Owned<CUevent>> marks_;  ///< Events before, between and after launches, which time them.
  CUfunction function_ = nullptr;
  std::uint32_t block_lanes_;
  std::uint32_t resident_lanes_ = 0;
};

/// `device` must load its kernels as CudaKernels of this queue.
std::unique_ptr<Replayer> make_cuda_replayer(Device& device, const Queue& queue, const void* report, std::size_t bytes);

}  // namespace fulgor
