// A few tallies that are added to very often: in the shared memory of a GPU's block, or a CPU thread's own.
#pragma once

#include "core/kernel/tally.hpp"
#include "device/kernel/lane.hpp"

namespace fulgor {

#ifdef __CUDACC_RTC__

/// Each place in a warp has its own copy, so that no two lanes of a warp meet in a bank. Every lane of the block must
/// construct it, and call `finish`.
template <u32 kCount>
class BlockTallies {
 public:
  HOST_DEVICE BlockTallies() {
    for (u32 i = threadIdx.x; i < kCount * kWords * kWarpSize; i += blockDim.x) words()[i] = 0;
    __syncthreads();
  }

  /// Adds to_tally(x). Its 24 bits lie in two words at most.
  HOST_DEVICE void add(u32 which, float x) {
    constexpr int kLastPlace = 128 - 24;
    int place = int(bits_of(x) >> 23) - 150 + Tally::kFractionBits;
    u32 mantissa = (bits_of(x) & 0x7fffff) | 0x800000;
    mantissa = __funnelshift_rc(mantissa, 0, max(-place, 0));
    place = min(max(place, 0), kLastPlace);
    u32* word = own_word(which, place / 32);
    u32 rest = __funnelshift_l(mantissa, 0, place) + carry_of_adding(word, __funnelshift_l(0, mantissa, place));
    NO_UNROLL
    while (rest != 0) rest = carry_of_adding(word += kWarpSize, rest);
  }

  HOST_DEVICE void add(u32 which, double x) {
    const Tally amount = to_tally(x);
    const u32 parts[kWords]{u32(amount.low), u32(amount.low >> 32), u32(amount.high), u32(amount.high >> 32)};
    u32 carry = 0;
    UNROLL
    for (u32 i = 0; i < kWords; ++i) {
      const u64 sum = u64(parts[i]) + carry;
      carry = u32(sum >> 32) + (u32(sum) != 0 ? carry_of_adding(own_word(which, i), u32(sum)) : 0);
    }
  }

  /// Calls `take(which, sum)` once for each.
  template <class Take>
  HOST_DEVICE void finish(Take take) {
    __syncthreads();
    NO_UNROLL
    for (u32 which = threadIdx.x / kWarpSize; which < kCount; which += blockDim.x / kWarpSize) {
      const auto word = [&](u32 i) { return u64(*own_word(which, i)); };
      Tally sum{word(1) << 32 | word(0), word(3) << 32 | word(2)};
      NO_UNROLL
      for (u32 bit = 1; bit < kWarpSize; bit *= 2) sum += {shuffle_xor(sum.low, bit), shuffle_xor(sum.high, bit)};
      if (warp_lane() == 0) take(which, sum);
    }
  }

 private:
  static constexpr u32 kWords = sizeof(Tally) / sizeof(u32);

  HOST_DEVICE static u32* words() {
    __shared__ u32 storage[kCount * kWords * kWarpSize];
    return storage;
  }
  HOST_DEVICE static u32* own_word(u32 which, u32 word) {
    return words() + (which * kWords + word) * kWarpSize + warp_lane();
  }
  HOST_DEVICE static u32 carry_of_adding(u32* word, u32 amount) { return atomic_add(*word, amount) > ~amount ? 1 : 0; }
};

#else

template <u32 kCount>
class BlockTallies {
 public:
  template <class Amount>
  HOST_DEVICE void add(u32 which, Amount amount) {
    sums_[which] += to_tally(amount);
  }

  template <class Take>
  void finish(Take take) {
    for (u32 which = 0; which < kCount; ++which) take(which, sums_[which]);
  }

 private:
  Tally sums_[kCount];
};

#endif

}  // namespace fulgor
