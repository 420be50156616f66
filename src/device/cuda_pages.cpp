#include "device/cuda_pages.hpp"

namespace fulgor {

CudaPages::CudaPages(const Queue& queue, int ordinal, std::size_t device_bytes) : queue_(queue) {
  const CudaDriver& cuda = queue.cuda;
  const Current current = queue.enter();
  kind_.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  kind_.location = {CU_MEM_LOCATION_TYPE_DEVICE, ordinal};
  int is_supported = 0;
  cuda.device_attribute(&is_supported, CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, cuda.gpu(ordinal));
  if (is_supported != 0 && cuda.page_size(&page_bytes_, &kind_, CU_MEM_ALLOC_GRANULARITY_MINIMUM) == CUDA_SUCCESS)
    range_bytes_ = device_bytes / page_bytes_ * page_bytes_;
}

CUdeviceptr CudaPages::allocate(std::size_t bytes) {
  CUdeviceptr memory = 0;
  if (bytes < page_bytes_ || bytes > range_bytes_ ||
      queue_.cuda.reserve_addresses(&memory, range_bytes_, 0, 0, 0) != CUDA_SUCCESS)
    return 0;
  piece_ends_[memory] = {0};
  if (extend(memory, bytes)) return memory;
  release(memory);
  return 0;
}

bool CudaPages::extend(CUdeviceptr memory, std::size_t bytes) {
  const CudaDriver& cuda = queue_.cuda;
  const auto found = piece_ends_.find(memory);
  if (found == piece_ends_.end() || bytes > range_bytes_) return false;
  const std::size_t start = found->second.back();
  const std::size_t end = (bytes + page_bytes_ - 1) / page_bytes_ * page_bytes_;
  if (end <= start) return true;

  CUmemGenericAllocationHandle pages = 0;
  if (cuda.create_pages(&pages, end - start, &kind_, 0) != CUDA_SUCCESS) return false;
  const bool is_mapped = cuda.map_pages(memory + start, end - start, 0, pages, 0) == CUDA_SUCCESS;
  cuda.release_pages(pages);  // The mapping keeps the pages alive.
  if (!is_mapped) return false;
  const CUmemAccessDesc access{kind_.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  if (cuda.open_pages(memory + start, end - start, &access, 1) != CUDA_SUCCESS) {
    cuda.unmap_pages(memory + start, end - start);
    return false;
  }
  found->second.push_back(end);
  return true;
}

bool CudaPages::release(CUdeviceptr memory) noexcept {
  const auto range = piece_ends_.extract(memory);
  if (!range) return false;
  queue_.cuda.wait_for_stream(queue_.stream.get());  // Unlike freeing, unmapping does not wait for kernels.
  const std::vector<std::size_t>& ends = range.mapped();
  for (std::size_t i = 1; i < ends.size(); ++i) queue_.cuda.unmap_pages(memory + ends[i - 1], ends[i] - ends[i - 1]);
  queue_.cuda.release_addresses(memory, range_bytes_);
  return true;
}

}  // namespace fulgor
