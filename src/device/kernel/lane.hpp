// The thin layer through which a kernel sees its back end. A lane is a GPU thread, or a task on a CPU thread.
#pragma once

#include "core/kernel/scalar.hpp"

#ifndef __CUDACC_RTC__
#include <chrono>
#endif

namespace fulgor {

/// GPU lanes are launched in blocks of this many, unless a kernel's source says otherwise.
constexpr u32 kBlockLanes = 128;
constexpr u32 kGpuWarpSize = 32;

/// Sixteen bytes, the widest load or store.
struct alignas(16) Quad {
  u32 word[4];
};

#ifdef __CUDACC_RTC__

HOST_DEVICE u64 clock_ns() {
  u64 now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}

/// Whether the condition holds in any lane of the warp. The whole warp must call it.
HOST_DEVICE bool warp_any(bool condition) { return __any_sync(~0U, condition); }

/// The lanes of the warp in which the condition holds, a bit for each. The whole warp must call it.
HOST_DEVICE u32 warp_ballot(bool condition) { return __ballot_sync(~0U, condition); }

/// The number of lanes of the warp in which the condition holds. The whole warp must call it.
HOST_DEVICE u32 warp_count(bool condition) { return __popc(warp_ballot(condition)); }

/// The largest value in the warp. The whole warp must call it.
HOST_DEVICE u32 warp_max(u32 value) {
#if __CUDA_ARCH__ >= 800
  return __reduce_max_sync(~0U, value);
#else
  for (u32 bit = 1; bit < kGpuWarpSize; bit *= 2) value = max(value, __shfl_xor_sync(~0U, value, bit));
  return value;
#endif
}

/// The sum over some lanes of the warp, each of which must call it. Before Ampere they must be the whole warp.
HOST_DEVICE u32 warp_sum(u32 value, u32 lanes = ~0U) {
#if __CUDA_ARCH__ >= 800
  return __reduce_add_sync(lanes, value);
#else
  for (u32 bit = 1; bit < kGpuWarpSize; bit *= 2) value += __shfl_xor_sync(lanes, value, bit);
  return value;
#endif
}

/// The active lanes of the warp whose address is that of the first one, if this lane is among them and they are worth a
/// warp_sum. Otherwise 0. The addresses must lie in one buffer.
HOST_DEVICE u32 lanes_with_first_address(const void* address) {
  const u32 here = __activemask(), place = u32(u64(address) / sizeof(Quad));
  const bool is_same = __shfl_sync(here, place, __ffs(here) - 1) == place;
  const u32 same = __ballot_sync(here, is_same);
  return is_same && (__CUDA_ARCH__ >= 800 ? __popc(same) >= 4 : same == ~0U) ? same : 0;
}

HOST_DEVICE bool is_first_of(u32 lanes) { return threadIdx.x % kGpuWarpSize == __ffs(lanes) - 1; }

/// About how many lanes of the warp are active here. It may decide when work is done, but never what work.
HOST_DEVICE u32 active_lanes() { return __popc(__activemask()); }

/// Reconverges the lanes of a warp that took different branches.
HOST_DEVICE void sync_warp() { __syncwarp(); }

/// The number of lanes in a warp.
constexpr u32 kWarpSize = kGpuWarpSize;

HOST_DEVICE u32 grid_thread() { return blockIdx.x * blockDim.x + threadIdx.x; }
/// The number of this lane within its warp.
HOST_DEVICE u32 warp_lane() { return threadIdx.x % kWarpSize; }
/// How many of these lanes come before this one.
HOST_DEVICE u32 rank_among(u32 lanes) { return __popc(lanes & ((1U << warp_lane()) - 1)); }
/// The value of another lane. The whole warp must call it.
HOST_DEVICE u32 shuffle(u32 value, u32 lane) { return __shfl_sync(~0U, value, lane); }

/// Adds to a counter once for the whole warp, and returns its old value to every lane. The whole warp must call it.
template <class Word>
HOST_DEVICE Word warp_atomic_add(Word& counter, Word count) {
  return __shfl_sync(~0U, threadIdx.x % kWarpSize == 0 ? atomic_add(counter, count) : 0, 0);
}

/// The value of the lane whose number differs from this one's in these bits. The whole warp must call it.
HOST_DEVICE u64 shuffle_xor(u64 value, u32 bits) { return __shfl_xor_sync(~0U, value, bits); }

/// A speculative prefetch. It does nothing on a GPU, which has other warps to hide the latency and no bandwidth to
/// spare.
HOST_DEVICE void prefetch_in_case(const void* /*address*/) {}

/// Puts a value on a stack if it is wanted. There must be room for it either way.
HOST_DEVICE void push_if(bool is_wanted, int value, int* stack, int& depth) {
  if (is_wanted) stack[depth++] = value;
}

HOST_DEVICE void swap_if(bool is_wanted, int& a, int& b) {
  const int first = is_wanted ? b : a;
  b = is_wanted ? a : b;
  a = first;
}

/// A lane's own small array in shared memory, which can be indexed at run time without spilling to local memory.
template <class T, int kCount>
class LaneArray {
 public:
  HOST_DEVICE LaneArray() {
    __shared__ Quad storage[sizeof(T) * kCount * kBlockLanes / sizeof(Quad)];
    first_ = reinterpret_cast<T*>(storage) + threadIdx.x;
    for (int i = 0; i < kCount; ++i) (*this)[i] = T{};
  }
  HOST_DEVICE T& operator[](u32 i) { return first_[i * kBlockLanes]; }

 private:
  T* first_;
};

/// Adds atomically to sums that are seldom in a cache. The sums are complete only after `finish`.
template <class Sum>
struct DeferredAdder {
  HOST_DEVICE void add(Sum& sum, Sum amount) { add_by_warp(sum, amount); }
  HOST_DEVICE void finish() {}
};

/// Copies a small table to shared memory. Every lane of the block must call it.
template <u32 kMaxQuads>
HOST_DEVICE const Quad* copy_to_shared(const Quad* table, u32 quads) {
  __shared__ Quad copy[kMaxQuads];
  for (u32 i = threadIdx.x; i < quads; i += blockDim.x) copy[i] = table[i];
  __syncthreads();
  return copy;
}

#else

inline u64 clock_ns() { return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count(); }
inline bool warp_any(bool condition) { return condition; }
inline u32 warp_count(bool condition) { return u32(condition); }
inline u32 active_lanes() { return 1; }
inline void sync_warp() {}
constexpr u32 kWarpSize = 1;
template <class Word>
Word warp_atomic_add(Word& counter, Word count) {
  return atomic_add(counter, count);
}
inline u32 warp_sum(u32 value, u32 /*lanes*/ = 1) { return value; }
inline u32 lanes_with_first_address(const void* /*address*/) { return 0; }
inline bool is_first_of(u32 /*lanes*/) { return true; }
inline u64 shuffle_xor(u64 value, u32 /*bits*/) { return value; }
inline void prefetch_in_case(const void* address) { prefetch(address); }

/// `push_if` and `swap_if` have no branch, since a CPU could not predict it.
inline void push_if(bool is_wanted, int value, int* stack, int& depth) {
  stack[depth] = value;
  depth += int(is_wanted);
}
inline void swap_if(bool is_wanted, int& a, int& b) {
  const int change = (a ^ b) & -int(is_wanted);
  a ^= change;
  b ^= change;
}

template <class T, int kCount>
class LaneArray {
 public:
  T& operator[](u32 i) { return items_[i]; }

 private:
  T items_[kCount]{};
};

/// A CPU would stall on each cache miss. So this prefetches a number of sums, and then adds to them all.
template <class Sum>
class DeferredAdder {
 public:
  void add(Sum& sum, Sum amount) {
    if (count_ == kMost) finish();
    prefetch(&sum);
    waiting_[count_++] = {&sum, amount};
  }
  void finish() {
    for (u32 i = 0; i < count_; ++i) atomic_add(*waiting_[i].sum, waiting_[i].amount);
    count_ = 0;
  }

 private:
  struct Addition {
    Sum* sum;
    Sum amount;
  };

  static constexpr u32 kMost = 64;

  Addition waiting_[kMost];
  u32 count_ = 0;
};

template <u32 kMaxQuads>
const Quad* copy_to_shared(const Quad* table, u32 /*quads*/) {
  return table;
}

#endif

/// A lane's own small array: a LaneArray if there is room for it in shared memory, and otherwise a local one.
template <class T, int kCount, bool kIsShared>
struct OwnArray : LaneArray<T, kCount> {};
template <class T, int kCount>
struct OwnArray<T, kCount, false> {
  T items[kCount];
  HOST_DEVICE T& operator[](int i) { return items[i]; }
};

/// The clock of one launch. It starts with the first lane, so that one which starts late still ends on time.
class SliceClock {
 public:
  /// `start_ns` is shared by all lanes, and is 0 before the launch.
  HOST_DEVICE explicit SliceClock(u64& start_ns) : start_ns_(start_ns) {
    if (atomic_load(start_ns) == 0) atomic_compare_swap(start_ns, 0ULL, clock_ns());
  }
  HOST_DEVICE bool past(u64 duration_ns) const { return clock_ns() >= atomic_load(start_ns_) + duration_ns; }

 private:
  u64& start_ns_;
};

}  // namespace fulgor
