// A counting sort of one item for each thread of a GPU's block. Items with equal keys end up in any order.
#pragma once

#include "device/kernel/lane.hpp"

namespace fulgor {

/// The whole block must call each function.
template <u32 kThreads>
class BlockSort {
 public:
  static constexpr u32 kKeys = 4 * kWarpSize;

  HOST_DEVICE BlockSort() {
    clear_counts();
    __syncthreads();
  }

  struct Rank {
    u32 place;
    u32 with_first_key, with_last_key;  ///< The numbers of such items in the block.
  };

  /// The place of this thread's item. `move` must follow.
  HOST_DEVICE Rank rank(u32 key) const {
    const u32 among_equals = atomic_add(counts()[key], 1U);
    __syncthreads();
    // Each warp makes the whole prefix sum, of which a lane has four terms.
    const Quad own = reinterpret_cast<const Quad*>(counts())[warp_lane()];
    const u32 sum = own.word[0] + own.word[1] + own.word[2] + own.word[3];
    u32 through_own = sum;
    UNROLL
    for (u32 distance = 1; distance < kWarpSize; distance *= 2) {
      const u32 earlier = __shfl_up_sync(~0U, through_own, distance);
      through_own += warp_lane() >= distance ? earlier : 0;
    }
    const u32 first = through_own - sum, second = first + own.word[0], third = second + own.word[1];
    const u32 low = shuffle(first | second << 16, key / 4);
    const u32 high = shuffle(third | (third + own.word[2]) << 16, key / 4);
    const u32 before = ((key & 2) != 0 ? high : low) >> key % 2 * 16 & 0xffff;
    return {before + among_equals, counts()[0], counts()[kKeys - 1]};
  }

  /// Hands `item` to the thread `place`, and replaces it by the one that is handed to this thread. It goes a quad at a
  /// time, so that it needs little shared memory.
  template <u32 kQuads>
  HOST_DEVICE void move(Quad (&item)[kQuads], u32 place) const {
    static_assert(kQuads > 1, "A barrier must follow the clearing of the counts.");
    UNROLL
    for (u32 i = 0; i < kQuads; ++i) {
      buffer(i % 2)[place] = item[i];
      __syncthreads();
      if (i == 0) clear_counts();
      item[i] = buffer(i % 2)[threadIdx.x];
    }
  }

 private:
  HOST_DEVICE static u32* counts() {
    __shared__ __align__(16) u32 of_keys[kKeys];
    return of_keys;
  }
  HOST_DEVICE static void clear_counts() {
    if (threadIdx.x < kKeys) counts()[threadIdx.x] = 0;
  }
  HOST_DEVICE static Quad* buffer(u32 which) {
    __shared__ Quad both[2][kThreads];
    return both[which];
  }
};

}  // namespace fulgor
