#include "core/kernel/tally.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

namespace fulgor {
namespace {

TEST(Tally, HoldsAnyFloatAbove1eMinus14Exactly) {
  std::mt19937 random(1);
  for (int i = 0; i < 10'000; ++i) {
    const float x = std::pow(10.0F, std::uniform_real_distribution(-14.0F, 16.0F)(random));
    ASSERT_EQ(value_of<double>(to_tally(x)), double(x));
    ASSERT_EQ(value_of<double>(to_tally(double(x))), double(x));
  }
  EXPECT_TRUE(to_tally(0.0F).empty());
  EXPECT_TRUE(to_tally(1e-300).empty());
}

TEST(Tally, PutsEachPowerOfTwoInItsBit) {
  for (int exponent = -126; exponent < 56; ++exponent) {
    const int bit = exponent + Tally::kFractionBits;
    for (const Tally tally : {to_tally(std::ldexp(1.0F, exponent)), to_tally(std::ldexp(1.0, exponent))}) {
      EXPECT_EQ(tally.low, bit >= 0 && bit < 64 ? 1ULL << bit : 0) << exponent;
      EXPECT_EQ(tally.high, bit >= 64 ? 1ULL << (bit - 64) : 0) << exponent;
    }
  }
}

TEST(Tally, KeepsSixDigitsOf1eMinus15BesideATrillionRays) {
  Tally sum = to_tally(0x1p40);
  sum += to_tally(1e-15);
  EXPECT_EQ(sum.high, 1ULL << 48);
  EXPECT_NEAR(value_of<double>({sum.low, 0}), 1e-15, 1e-21);
}

TEST(Tally, CarriesTheSameInAnyOrder) {
  std::mt19937 random(2);
  std::vector<double> values(10'000);
  std::uint64_t exact = 0;  // In units of 2^-40.
  for (double& value : values) {
    const std::uint64_t units = random();
    exact += units;
    value = double(units) * 0x1p-40;
  }
  for (int order = 0; order < 3; ++order) {
    std::ranges::shuffle(values, random);
    Tally own;
    Tally shared;
    for (const double value : values) {
      own += to_tally(value);
      atomic_add(shared, to_tally(value));
    }
    EXPECT_EQ(value_of<double>(own), double(exact) * 0x1p-40);
    EXPECT_EQ(std::tie(shared.low, shared.high), std::tie(own.low, own.high));
  }
}

}  // namespace
}  // namespace fulgor
