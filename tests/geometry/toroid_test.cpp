// Revolved arcs, against their own parametric form.
#include <gtest/gtest.h>

#include <random>

#include "geometry/facets.hpp"
#include "geometry/surface_rows.hpp"

namespace fulgor {
namespace {

/// Where a line crosses a revolved arc from side 0, in order. At each point of the arc, the line is at the height z
/// once, and a crossing is where its radius there passes the arc's.
std::vector<double> crossings_along_arc(const ConicArc& arc, Line<double> line) {
  const auto distance_at = [&](double t) { return (arc.at(t).origin.y - line.origin.z) / line.direction.z; };
  const auto is_outside = [&](double t) {
    const Point p = line.at(distance_at(t));
    return std::hypot(p.x, p.y) > arc.at(t).origin.x;
  };
  std::vector<double> found;
  constexpr int kSteps = 2000;
  for (int step = 0; step < kSteps; ++step) {
    double from = double(step) / kSteps, to = (step + 1.0) / kSteps;
    const bool at_first = is_outside(from);
    if (at_first == is_outside(to)) continue;
    for (int halving = 0; halving < 45; ++halving)
      (is_outside((from + to) / 2) == at_first ? from : to) = (from + to) / 2;
    const Point p = line.at(distance_at(to)), right = right_of(arc.at(to).direction);
    const double r = std::hypot(p.x, p.y);
    if (dot(Point{right.x * p.x / r, right.x * p.y / r, right.y}, line.direction) < 0) found.push_back(distance_at(to));
  }
  std::ranges::sort(found);
  return found;
}

template <class Real>
void expect_first_crossings(const ConicArc& arc, double tolerance) {
  SurfaceRows<Real> rows;
  rows.add(toroid_patch(arc));
  std::mt19937 random(5);
  std::uniform_real_distribution<double> unit(0, 1);
  int hits = 0;
  for (int i = 0; i < 150; ++i) {
    const Point on_arc = arc.at(unit(random)).origin;
    const Point near = about_z(on_arc.x + 0.2 * unit(random) - 0.1, unit(random), on_arc.y);
    const Point direction = at_versine((i % 2 == 0 ? 0 : 1.1) + 0.9 * unit(random), unit(random));
    const Line<double> line{near - direction * (8 * unit(random)), direction};
    std::vector<double> expected = crossings_along_arc(arc, line);
    std::erase_if(expected, [](double distance) { return distance < 0; });
    const Line<Real> rounded_line{rounded<Real>(line.origin), rounded<Real>(line.direction)};
    const Real found =
        distance_to(rows.features(), rows.tables(), rows.surfaces[0], rounded_line, Start::apart, Real(0));
    ASSERT_NEAR(min(double(found), 99.0), expected.empty() ? 99 : expected[0], tolerance) << "line " << i;
    hits += int(!expected.empty());
  }
  EXPECT_GT(hits, 40);
}

TEST(Toroid, IsMetAtItsFirstCrossingFromAnyDirection) {
  const std::vector<ConicArc> arcs{
      ConicArc::circle({0, -2}, {0, 2}, kPi<double>), ConicArc::circle({3, 0}, {3, -0.2}, 6),
      ConicArc::circle({0, 0}, {4, 1}, -2),           ConicArc::bezier({0, 0}, {1, 0}, {2, 2}, 1),
      ConicArc::bezier({3, -2}, {1, 0}, {2, 3}, 1),   ConicArc::bezier({1, 0}, {4, 0.5}, {0.5, 2}, 0.2),
      ConicArc::bezier({1, -1}, {3, 0}, {1, 1}, 20),  ConicArc::line({0, 0}, {4, 0.05})};
  for (std::size_t i = 0; i < arcs.size(); ++i) {
    SCOPED_TRACE(i);
    expect_first_crossings<double>(arcs[i], 1e-11);
    expect_first_crossings<float>(arcs[i], 2e-4);
  }
}

TEST(Toroid, HasTheAreaAndTheBoundsOfPappusTorus) {
  const Patch outer_half = toroid_patch(ConicArc::circle({5, -1}, {5, 1}, kPi<double>));
  const double area = 2 * kPi<double> * (5 + 2 / kPi<double>)*kPi<double>;
  EXPECT_NEAR(projected_area(outer_half), area, 1e-6 * area);
  EXPECT_NEAR(area_of(outer_half), area, 1e-6 * area);
  EXPECT_NEAR(length(bounds_of(outer_half).half - Point{6, 6, 1}), 0, 1e-12);
  EXPECT_TRUE(is_clear_of(outer_half, {{}, {4, 4, 0.1}}));
  EXPECT_FALSE(is_clear_of(outer_half, {{}, {4.3, 4.3, 0.1}}));
}

}  // namespace
}  // namespace fulgor
