// The thin layer through which a kernel sees its back end. A lane is a GPU thread, or a task on a CPU thread.
#pragma once

#include "core/kernel/scalar.hpp"

#ifndef __CUDACC_RTC__
#include <chrono>
#endif

namespace fulgor {

/// GPU lanes are launched in blocks of this many.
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

/// The number of lanes of the warp in which the condition holds. The whole warp must call it.
HOST_DEVICE u32 warp_count(bool condition) { return __popc(__ballot_sync(~0U, condition)); }

/// About how many lanes of the warp are active here. It may decide when work is done, but never what work.
HOST_DEVICE u32 active_lanes() { return __popc(__activemask()); }

/// Reconverges the lanes of a warp that took different branches.
HOST_DEVICE void sync_warp() { __syncwarp(); }

/// The number of lanes in a warp.
constexpr u32 kWarpSize = kGpuWarpSize;

/// Adds to a counter once for the whole warp, and returns its old value to every lane. The whole warp must call it.
HOST_DEVICE u32 warp_atomic_add(u32& counter, u32 count) {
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
  HOST_DEVICE void add(Sum& sum, Sum amount) { atomic_add(sum, amount); }
  HOST_DEVICE void finish() {}
};

/// Copies a small table to shared memory. Every lane of the block must call it.
template <u32 kMaxQuads>
HOST_DEVICE const Quad* copy_to_shared(const Quad* table, u32 quads) {
  __shared__ Quad copy[kMaxQuads];
  for (u32 i = threadIdx.x; i < quads; i += kBlockLanes) copy[i] = table[i];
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
inline u32 warp_atomic_add(u32& counter, u32 count) { return atomic_add(counter, count); }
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

/// A CPU would stall on the cache miss. So this prefetches each sum, and adds to it only when the next one comes.
template <class Sum>
class DeferredAdder {
 public:
  void add(Sum& sum, Sum amount) {
    prefetch(&sum);
    finish();
    sum_ = &sum;
    amount_ = amount;
  }
  void finish() {
    if (sum_ != nullptr) atomic_add(*sum_, amount_);
    sum_ = nullptr;
  }

 private:
  Sum* sum_ = nullptr;
  Sum amount_{};
};

template <u32 kMaxQuads>
const Quad* copy_to_shared(const Quad* table, u32 /*quads*/) {
  return table;
}

#endif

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
