// Kernels whose count of items is in device memory. A block is one of GPU threads, or one CPU thread.
#pragma once

#include "device/kernel/lane.hpp"

namespace fulgor {

/// Sums of counts saturate at this value, so that an overflow can be detected and does not wrap.
constexpr u32 kMaxCount = (1U << 31) - 1;
HOST_DEVICE u32 capped_sum(u32 a, u32 b) { return min(a + b, kMaxCount); }

#ifdef __CUDACC_RTC__

constexpr u32 kLanesPerTile = kBlockLanes;
HOST_DEVICE u32 lane_in_block() { return threadIdx.x; }

/// The exclusive prefix sum over the lanes of a block, with the sum of all in `total`. Every lane of the block must
/// call it.
HOST_DEVICE u32 sum_before(u32 value, u32& total) {
  __shared__ u32 of_warps[kLanesPerTile / kWarpSize];
  const u32 lane = threadIdx.x % kWarpSize;
  u32 through = value;
  for (u32 reach = 1; reach < kWarpSize; reach *= 2) {
    const u32 earlier = __shfl_up_sync(~0U, through, reach);
    if (lane >= reach) through = capped_sum(through, earlier);
  }
  __syncthreads();
  if (lane == kWarpSize - 1) of_warps[threadIdx.x / kWarpSize] = through;
  __syncthreads();
  total = 0;
  u32 before = 0;
  for (u32 warp = 0; warp < kLanesPerTile / kWarpSize; ++warp) {
    if (warp == threadIdx.x / kWarpSize) before = capped_sum(total, through - value);
    total = capped_sum(total, of_warps[warp]);
  }
  return before;
}

#else

/// The CPU cuts the items of a launch into this many runs.
constexpr u32 kHostLanes = 1024;
constexpr u32 kLanesPerTile = 1;
inline u32 lane_in_block() { return 0; }
inline u32 sum_before(u32 value, u32& total) {
  total = value;
  return 0;
}

template <class Work>
void run_share(const Work& work, u64 count, u32 first_lane, u32 end_lane) {
  for (u32 item = count * first_lane / kHostLanes, end = count * end_lane / kHostLanes; item < end; ++item) work(item);
}

#endif

template <class Work>
struct ForEach {
  struct Arguments {
    Work work;
    const u32* count;
  };

#ifdef __CUDACC_RTC__
  HOST_DEVICE static void run(const Arguments& arguments, u32 lane) {
    for (u32 item = lane, end = *arguments.count; item < end; item += gridDim.x * kLanesPerTile) arguments.work(item);
  }
#else
  static void run_on_host(const void* untyped, u32 first_lane, u32 end_lane) {
    const auto& arguments = *static_cast<const Arguments*>(untyped);
    run_share(arguments.work, *arguments.count, first_lane, end_lane);
  }
#endif
};

template <class Work>
struct ForEachTile {
  using Arguments = Work;

#ifdef __CUDACC_RTC__
  HOST_DEVICE static void run(const Work& work, u32 /*lane*/) {
    for (u32 tile = blockIdx.x, end = work.tiles(); tile < end; tile += gridDim.x) work(tile);
  }
#else
  static void run_on_host(const void* untyped, u32 first_lane, u32 end_lane) {
    const auto& work = *static_cast<const Work*>(untyped);
    run_share(work, work.tiles(), first_lane, end_lane);
  }
#endif
};

}  // namespace fulgor
