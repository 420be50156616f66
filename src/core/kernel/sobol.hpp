// Scrambled Sobol points in two dimensions. More dimensions are pairs with independent scrambles and orders.
// Sobol (1967), "On the distribution of points in a cube and the approximate evaluation of integrals"; the scrambling
// and shuffling follow Burley (2020), "Practical hash-based Owen scrambling".
#pragma once

#include "core/kernel/random.hpp"

namespace fulgor {

/// A random permutation in which each bit depends only on the bits below it. On a bit-reversed fraction this is
/// Owen's nested scramble. The seed is added first, so each output is exactly uniform over seeds.
HOST_DEVICE u32 scramble_upwards(u32 x, u32 seed) {
  x += seed;
  x ^= x * 0x6a09e668U;
  x *= (seed >> 15 | seed << 17) | 1U;
  x ^= x * 0xbb67ae86U;
  x ^= x * 0x3c6ef372U;
  return x;
}

/// Sobol's second dimension, bit-reversed. Its generator is Pascal's triangle modulo 2, which factors into five steps.
HOST_DEVICE u32 pascal_product(u32 index) {
  index ^= index >> 1 & 0x55555555U;
  index ^= index >> 2 & 0x33333333U;
  index ^= index >> 4 & 0x0f0f0f0fU;
  index ^= index >> 8 & 0x00ff00ffU;
  return index ^ index >> 16;
}

/// Point `index` of the sequence that `key` and `purpose` scramble. Each aligned run of 2^m points is a (0, m, 2)-net.
/// Pairs that are used together are independent only if at most one of them is not shuffled.
HOST_DEVICE Bits2 sobol_pair(u32 index, u64 key, u32 purpose, bool is_shuffled = true) {
  const u64 seeds = draw(key, purpose);
  if (is_shuffled)
    index = reverse_bits(scramble_upwards(reverse_bits(index), u32(seeds * 0x9e3779b97f4a7c15ULL >> 32)));
  return {reverse_bits(scramble_upwards(index, u32(seeds))),
          reverse_bits(scramble_upwards(pascal_product(index), u32(seeds >> 32)))};
}

/// The strata of an aligned run of 2^run_bits points that are not shuffled: a grid of rectangles with 32 points each.
///
/// Read the bits of an index as a polynomial s(y) over GF(2). The first a bits of u depend only on s mod y^a, and the
/// first b bits of v only on s mod (1 + y)^b. So the indices of a stratum differ by multiples of y^a (1 + y)^b.
class SobolStrata {
 public:
  static constexpr u32 kPointBits = 5;

  /// `run_bits` must be from kPointBits to 20.
  HOST_DEVICE explicit SobolStrata(u32 run_bits)
      : run_bits_(run_bits), b_((run_bits - kPointBits + 1) / 2), a_(run_bits - kPointBits - b_) {
    FULGOR_ASSERT(run_bits >= kPointBits && run_bits <= 20);
  }

  /// A permutation of the run, after which the points of each stratum follow one another.
  HOST_DEVICE u32 in_order(u32 index) const {
    u32 multiple = index % (1U << kPointBits);
    UNROLL
    for (u32 power = 1; power <= 8; power *= 2) multiple ^= (b_ & power) != 0 ? multiple << power : 0;
    return start_of_run(index) | (low_bits(index, run_bits_) >> kPointBits ^ multiple << a_);
  }

  /// A number within the run that the points of one stratum share, and no others.
  HOST_DEVICE u32 stratum_of(u32 index) const {
    return start_of_run(index) | low_bits(pascal_product(index), b_) << a_ | low_bits(index, a_);
  }

 private:
  HOST_DEVICE static u32 low_bits(u32 x, u32 count) { return x & ((1U << count) - 1); }
  HOST_DEVICE u32 start_of_run(u32 index) const { return index >> run_bits_ << run_bits_; }

  u32 run_bits_, b_, a_;
};

}  // namespace fulgor
