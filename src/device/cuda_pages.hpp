// Device memory that grows in place: a long range of addresses, behind which pages are put as they are needed.
#pragma once

#include <map>
#include <vector>

#include "device/cuda_queue.hpp"

namespace fulgor {

/// Allocates through the driver's virtual memory management. Where that fails, the caller takes plain memory. The
/// queue's context must be current in each call.
class CudaPages {
 public:
  CudaPages(const Queue& queue, int ordinal, std::size_t device_bytes);

  /// Returns 0 if `bytes` is less than a page, if the driver has no virtual memory, or if memory is short.
  CUdeviceptr allocate(std::size_t bytes);
  bool extend(CUdeviceptr memory, std::size_t bytes);
  /// Returns false if the memory did not come from `allocate`.
  bool release(CUdeviceptr memory) noexcept;

 private:
  const Queue& queue_;
  CUmemAllocationProp kind_{};
  std::size_t page_bytes_ = 0;
  std::size_t range_bytes_ = 0;
  std::map<CUdeviceptr, std::vector<std::size_t>> piece_ends_;
};

}  // namespace fulgor
