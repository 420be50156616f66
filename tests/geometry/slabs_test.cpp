#include "geometry/kernel/slabs.hpp"

#include <gtest/gtest.h>

#include <array>
#include <random>

namespace fulgor {
namespace {

auto crossings(Vec3<double> half, Line<double> line) {
  return cross_slabs(half, line, [](int side) { return side; });
}

std::array<double, 3> terms(Vec3<double> v) { return {v.x, v.y, v.z}; }

TEST(Slabs, AgreeWithSixRectangles) {
  std::mt19937 random(7);
  std::uniform_real_distribution<double> any(-1, 1);
  const auto vector = [&] { return Vec3<double>{any(random), any(random), any(random)}; };
  const Vec3<double> half{0.2, 0.9, 0.5};
  int met = 0;
  for (int i = 0; i < 4000; ++i) {
    const Line<double> line{vector(), normalized(vector())};
    const auto found = crossings(half, line);
    int rectangles = 0;
    for (int face = 0; face < 6; ++face) {
      const int axis = face / 2, sign = face % 2 == 0 ? -1 : 1;
      const double speed = terms(line.direction).at(axis);
      const double t = (sign * terms(half).at(axis) - terms(line.origin).at(axis)) / speed;
      const auto is_within = [&](int k) { return std::abs(terms(line.at(t)).at(k % 3)) <= terms(half).at(k % 3); };
      if (!is_within(axis + 1) || !is_within(axis + 2)) continue;
      ++rectangles;
      const bool leaves = sign * speed > 0;
      const int side = leaves ? found.exit_side : found.entry_side;
      EXPECT_NEAR(leaves ? found.exit : found.entry, t, 1e-12);
      EXPECT_EQ(side / 2, face);
      EXPECT_EQ(is_inside_of_box(side), leaves);
    }
    EXPECT_EQ(rectangles, found.meets ? 2 : 0);
    met += int(found.meets);
  }
  EXPECT_GT(met, 1000);
}

TEST(Slabs, ALineAlongAnEdgeMeetsTheEnds) {
  for (const double x : {-1.0, 1.0}) {
    const auto found = crossings({1, 2, 3}, {{x, 2, -10}, {0, 0, 1}});
    EXPECT_TRUE(found.meets);
    EXPECT_EQ(found.entry, 7);
    EXPECT_EQ(found.exit, 13);
    EXPECT_FALSE(crossings({1, 2, 3}, {{1.000001 * x, 0, -10}, {0, 0, 1}}).meets);
  }
}

}  // namespace
}  // namespace fulgor
