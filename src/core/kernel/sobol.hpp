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
HOST_DEVICE Bits2 sobol_pair(u32 index, u64 key, u32 purpose) {
  const u64 seeds = draw(key, purpose);
  const u32 order_seed = u32(seeds * 0x9e3779b97f4a7c15ULL >> 32);
  const u32 shuffled = reverse_bits(scramble_upwards(reverse_bits(index), order_seed));
  return {reverse_bits(scramble_upwards(shuffled, u32(seeds))),
          reverse_bits(scramble_upwards(pascal_product(shuffled), u32(seeds >> 32)))};
}

}  // namespace fulgor
