#include "job/scheduler/pacer.hpp"

#include <gtest/gtest.h>

namespace fulgor {
namespace {

TEST(Pacer, RestsAtLeastAsLongAsTheShareAsks) {
  const RunOptions options{.gpu_share = 0.25};
  Pacer pacer(options, true);
  for (int launch = 0; launch < 4; ++launch) EXPECT_TRUE(pacer.after_launch(5, {}));
  EXPECT_GE(pacer.seconds(), 3 * 0.020);
}

TEST(Pacer, StopsRestingWhenItIsInterrupted) {
  int questions = 0;
  const RunOptions options{.gpu_share = 0.001, .interrupted = [&] { return ++questions > 1; }};
  EXPECT_FALSE(Pacer(options, true).after_launch(1e9, {}));
}

}  // namespace
}  // namespace fulgor
