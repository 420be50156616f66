#include <gtest/gtest.h>

#include <set>
#include <vector>

#include "core/kernel/sobol.hpp"

namespace fulgor {
namespace {

/// How many standard deviations the chi-square of these counts lies from that of an even distribution.
double unevenness(const std::vector<int>& counts, int total) {
  const double due = double(total) / double(counts.size());
  double chi_square = 0;
  for (const int count : counts) chi_square += square(count - due) / due;
  const auto freedom = double(counts.size() - 1);
  return std::abs(chi_square - freedom) / std::sqrt(2 * freedom);
}

TEST(Sobol, PutsOnePointInEveryElementaryBox) {
  constexpr int kBits = 10;
  for (const u32 first : {0U, 5U << kBits}) {
    for (int x_bits = 0; x_bits <= kBits; ++x_bits) {
      std::set<std::pair<u64, u64>> boxes;
      for (u32 i = 0; i < 1 << kBits; ++i) {
        const Bits2 point = sobol_pair(first + i, 7, 1);
        boxes.emplace(u64(point.u) >> (32 - x_bits), u64(point.v) >> (32 - kBits + x_bits));
      }
      EXPECT_EQ(boxes.size(), 1U << kBits);
    }
  }
}

TEST(Sobol, EachStratumIsOneSmallBoxOfItsOwn) {
  for (const u32 run_bits : {6, 9, 16}) {
    const SobolStrata strata(run_bits);
    const u32 v_bits = (run_bits - 4) / 2, u_bits = run_bits - 5 - v_bits;
    std::set<std::tuple<u32, u32, u64, u64>> boxes;
    std::set<u32> numbers;
    for (u32 i = 5 << run_bits; i < 6U << run_bits; ++i) {
      const u32 index = strata.in_order(i);
      const Bits2 point = sobol_pair(index, 7, 1, false);
      boxes.emplace(i / 32, strata.stratum_of(index), u64(point.u) >> (32 - u_bits), u64(point.v) >> (32 - v_bits));
      numbers.insert(strata.stratum_of(index));
    }
    EXPECT_EQ(boxes.size(), 1U << (run_bits - 5));
    EXPECT_EQ(numbers.size(), boxes.size());
  }
}

TEST(Sobol, OnePointIsUniformAndItsPairsIndependentOverScrambles) {
  constexpr int kKeys = 200'000;
  std::vector<int> counts(4096);
  for (u64 key = 0; key < kKeys; ++key) {
    const Bits2 a = sobol_pair(3, key, 0);
    const Bits2 b = sobol_pair(3, key, 1);
    counts[a.u >> 29 << 9 | a.v >> 29 << 6 | b.u >> 29 << 3 | b.v >> 29] += 1;
  }
  EXPECT_LT(unevenness(counts, kKeys), 4);
}

TEST(Random, NeighboursInATreeAreIndependent) {
  constexpr int kDepth = 200'000;
  std::vector<int> counts(4096);
  std::set<u64> keys;
  u64 key = 0;
  for (int depth = 0; depth < kDepth; ++depth) {
    counts[draw(key, 0) >> 60 << 8 | draw(branch_key(key, 0), 0) >> 60 << 4 | draw(branch_key(key, 1), 0) >> 60] += 1;
    key = branch_key(key, 2);
    keys.insert(key);
  }
  EXPECT_LT(unevenness(counts, kDepth), 4);
  EXPECT_EQ(keys.size(), std::size_t{kDepth});
}

TEST(Random, UnitNumbersNeverReachTheEnds) {
  EXPECT_GT(to_unit<float>(0), 0);
  EXPECT_LT(to_unit<float>(~0U), 1);
  EXPECT_LT(to_unit<double>(~0U), 1);
}

}  // namespace
}  // namespace fulgor
