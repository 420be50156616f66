// NVIDIA's driver, loaded when first needed, so that the program starts on a machine without one.
#pragma once

#include <cuda.h>
#include <cudaTypedefs.h>

#include <filesystem>
#include <string_view>

#include "device/probe.hpp"

namespace fulgor {

// Signatures change between versions, so each call is asked for at the version of its own type.
#define FULGOR_CUDA_CALLS(CALL)                                            \
  CALL(init, cuInit, 2000)                                                 \
  CALL(error_name, cuGetErrorName, 6000)                                   \
  CALL(device_count, cuDeviceGetCount, 2000)                               \
  CALL(get_device, cuDeviceGet, 2000)                                      \
  CALL(device_memory, cuDeviceTotalMem, 3020)                              \
  CALL(device_name, cuDeviceGetName, 2000)                                 \
  CALL(device_attribute, cuDeviceGetAttribute, 2000)                       \
  CALL(retain_context, cuDevicePrimaryCtxRetain, 7000)                     \
  CALL(release_context, cuDevicePrimaryCtxRelease, 11000)                  \
  CALL(push_context, cuCtxPushCurrent, 4000)                               \
  CALL(pop_context, cuCtxPopCurrent, 4000)                                 \
  CALL(memory_info, cuMemGetInfo, 3020)                                    \
  CALL(allocate, cuMemAlloc, 3020)                                         \
  CALL(release, cuMemFree, 3020)                                           \
  CALL(fill, cuMemsetD8Async, 3020)                                        \
  CALL(upload, cuMemcpyHtoDAsync, 3020)                                    \
  CALL(download, cuMemcpyDtoHAsync, 3020)                                  \
  CALL(copy, cuMemcpyDtoDAsync, 3020)                                      \
  CALL(create_stream, cuStreamCreate, 2000)                                \
  CALL(destroy_stream, cuStreamDestroy, 4000)                              \
  CALL(wait_for_stream, cuStreamSynchronize, 2000)                         \
  CALL(create_event, cuEventCreate, 2000)                                  \
  CALL(destroy_event, cuEventDestroy, 4000)                                \
  CALL(record_event, cuEventRecord, 2000)                                  \
  CALL(wait_for_event, cuEventSynchronize, 2000)                           \
  CALL(elapsed_ms, cuEventElapsedTime, 2000)                               \
  CALL(load_module, cuModuleLoadData, 2000)                                \
  CALL(unload_module, cuModuleUnload, 2000)                                \
  CALL(get_function, cuModuleGetFunction, 2000)                            \
  CALL(resident_blocks, cuOccupancyMaxActiveBlocksPerMultiprocessor, 6050) \
  CALL(launch, cuLaunchKernel, 4000)                                       \
  CALL(query_event, cuEventQuery, 2000)                                    \
  CALL(allocate_host, cuMemHostAlloc, 2020)                                \
  CALL(release_host, cuMemFreeHost, 2000)                                  \
  CALL(lock_pages, cuMemHostRegister, 6050)                                \
  CALL(unlock_pages, cuMemHostUnregister, 4000)                            \
  CALL(page_size, cuMemGetAllocationGranularity, 10020)                    \
  CALL(reserve_addresses, cuMemAddressReserve, 10020)                      \
  CALL(release_addresses, cuMemAddressFree, 10020)                         \
  CALL(create_pages, cuMemCreate, 10020)                                   \
  CALL(release_pages, cuMemRelease, 10020)                                 \
  CALL(map_pages, cuMemMap, 10020)                                         \
  CALL(unmap_pages, cuMemUnmap, 10020)                                     \
  CALL(open_pages, cuMemSetAccess, 10020)                                  \
  CALL(begin_capture, cuStreamBeginCapture, 10010)                         \
  CALL(end_capture, cuStreamEndCapture, 10000)                             \
  CALL(destroy_graph, cuGraphDestroy, 10000)                               \
  CALL(instantiate_graph, cuGraphInstantiateWithFlags, 11040)              \
  CALL(destroy_instance, cuGraphExecDestroy, 10000)                        \
  CALL(launch_graph, cuGraphLaunch, 10000)

class CudaDriver {
 public:
  /// FULGOR_CUDA_DRIVER names a library to load in place of the system's.
  /// Throws DeviceError, with the reason and the cure, if there is no usable driver.
  CudaDriver();

  /// The number of GPUs. Throws DeviceError if there are none.
  [[nodiscard]] int gpu_count() const;
  [[nodiscard]] CUdevice gpu(int ordinal) const;
  /// Describes a GPU, but for the fields that name its compiler and its problem.
  [[nodiscard]] GpuInfo describe(int ordinal) const;

  /// Throws DeviceError unless `status` is success. `action` completes "CUDA could not ...".
  void check(CUresult status, std::string_view action) const;

  int version = 0;  ///< The newest CUDA that the driver supports: 12040 is 12.4.
  std::filesystem::path file;

#define FULGOR_DECLARE_CALL(member, name, since) PFN_##name##_v##since member = nullptr;
  FULGOR_CUDA_CALLS(FULGOR_DECLARE_CALL)
#undef FULGOR_DECLARE_CALL
};

}  // namespace fulgor
