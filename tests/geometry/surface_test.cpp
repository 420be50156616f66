#include <gtest/gtest.h>

#include <random>

#include "geometry/kernel/bounding_tube.hpp"
#include "geometry/surface_rows.hpp"

namespace fulgor {
namespace {

/// The first crossing from side 0 of a cap, by small steps and bisection.
double marched_distance(const Patch& cap, Line<double> line) {
  const auto height = [&](double t) {
    const Point p = line.at(t);
    return cap.profile.at(p.x * p.x + p.y * p.y).z - p.z;
  };
  constexpr double kStep = 1e-3;
  for (int step = 0; step < 12'000; ++step) {
    double before = step * kStep;
    double after = before + kStep;
    if (height(before) <= 0 || height(after) > 0) continue;
    for (int halving = 0; halving < 50; ++halving)
      (height((before + after) / 2) > 0 ? before : after) = (before + after) / 2;
    if (std::hypot(line.at(after).x, line.at(after).y) <= cap.radius) return after;
  }
  return kFar<double>;
}

template <class Real>
void expect_marched_distances(const Patch& cap, double tolerance) {
  SurfaceRows<Real> rows;
  rows.add(cap);
  std::mt19937 random(3);
  std::uniform_real_distribution<double> unit(-1, 1);
  int hits = 0;
  for (int i = 0; i < 1500; ++i) {
    const Point from{3 * unit(random), 3 * unit(random), unit(random)};
    const Line<double> line{from, normalized(Point{2 * unit(random), 2 * unit(random), 0.3 * unit(random)} - from)};
    const double expected = marched_distance(cap, line);
    const Line<Real> rounded_line{rounded<Real>(line.origin), rounded<Real>(line.direction)};
    const Real found =
        distance_to(rows.features(), rows.tables(), rows.surfaces[0], rounded_line, Start::apart, Real(0));
    ASSERT_NEAR(min(double(found), 99.0), min(expected, 99.0), tolerance) << "line " << i;
    hits += int(expected < 99);
  }
  EXPECT_GT(hits, 300);
}

TEST(Surface, AWavyAsphereIsMetAtItsFirstCrossingFromAnyDirection) {
  Patch cap = disc_patch({}, 2);
  cap.profile = {.curvature = 0.3, .conic = -0.5, .per_r0_squared = 0.25, .term_count = 4, .terms{1, -7, 9, -3.4}};
  expect_marched_distances<double>(cap, 1e-10);
  expect_marched_distances<float>(cap, 1e-3);  // Rounding is divided by the slope at which a line grazes the face.
}

TEST(Surface, ConicsAreMetOnTheirOwnSheetOnly) {
  for (const double conic : {-4.0, -1.0, -0.3, 0.0, 0.5}) {
    for (const double curvature : {-0.4, 0.0, 0.4}) {
      Patch cap = disc_patch({}, 2);
      cap.profile = {.curvature = curvature, .conic = conic};
      expect_marched_distances<double>(cap, 1e-10);
    }
  }
}

TEST(BoundingTube, NeverCullsALineThroughItFromAnyDistanceButCullsOneThroughItsHole) {
  std::mt19937 random(3);
  float first = 0;
  const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
  for (int trial = 0; trial < 100'000; ++trial) {
    const Pose pose = placed_at({between(-9, 9), 0, 0}, {between(0, 360), between(0, 360), 0});
    const Point rim = about_z(trial % 2 == 0 ? 4.0 : 5.0, between(0, 1), trial % 3 == 0 ? 0.1 : between(-0.1, 0.1));
    // A third of the lines are nearly along the axis, and a third nearly across it.
    const double versine = std::array{between(0, 1e-8), between(1 - 1e-7, 1 + 1e-7), between(0, 2)}[trial % 7 % 3];
    const Point direction = pose.axes.to_parent(at_versine(versine, between(0, 1)));
    const double distance = std::pow(10, between(-2, 4)), pad = 32 * kEpsilon<float> * (distance + 15);
    const BoundingTube<float> tube{rounded<float>(pose.origin), float(square(4 - pad)), rounded<float>(pose.axes.z),
                                   float(square(5 + pad)), float(0.1 + pad)};
    const Line<float> line{rounded<float>(pose.to_parent(rim) - direction * distance), rounded<float>(direction)};
    ASSERT_TRUE(tube.may_meet(line, trial % 5 == 0 ? float(distance) : kFar<float>, first)) << trial;
  }
  const BoundingTube<float> ring{{}, 16, {0, 0, 1}, 25, 0.1F};
  EXPECT_FALSE(ring.may_meet(Line<float>{{0, 0, -4}, {0.6F, 0, 0.8F}}, kFar<float>, first));
  EXPECT_FALSE(ring.may_meet(Line<float>{{0, 0, -8}, {0.6F, 0, 0.8F}}, kFar<float>, first));
  EXPECT_FALSE(ring.may_meet(Line<float>{{0, 0, -6}, {0.6F, 0, 0.8F}}, 7.0F, first));
}

TEST(Pose, TurnsAboutTheFixedXAxisThenYThenZ) {
  const Pose pose = placed_at({1, 2, 3}, {90, 90, 0});
  EXPECT_EQ(to_vector(pose.to_parent({0, 1, 0})), (Vector{2, 2, 3}));  // y goes to z, which goes to x.
  EXPECT_EQ(to_vector(placed_at({}, {0, 90, 90}).to_parent({0, 0, 1})), (Vector{0, 1, 0}));
}

TEST(Box, TwoRodsThatOnlyTheirEdgesSeparateDoNotOverlap) {
  const Box first{placed_at({}, {45, 0, 0}), {10, 1, 1}};
  const auto second_at = [](double z) { return Box{placed_at({0, 0, z}, {0, 45, 0}), {1, 10, 1}}; };
  EXPECT_TRUE(overlap(first, second_at(2.82)));  // They touch at 2 sqrt(2).
  EXPECT_FALSE(overlap(first, second_at(2.84)));
}

}  // namespace
}  // namespace fulgor
