// Solids whose faces, edges and axes line up, and details that are small beside their scene.
#include <algorithm>
#include <cmath>
#include <random>

#include "core/format.hpp"
#include "core/units.hpp"
#include "geometry/pose.hpp"
#include "support/on_device.hpp"

namespace fulgor::optics {
namespace {

ON_EVERY_DEVICE(Touching);

/// A box, a sphere or a cylinder along z, in whole numbers. It has an index of 1, and absorbs.
struct WholeSolid {
  int round_axes;  ///< 0, 3 or 2: how many of the first axes `half[0]` is a radius in.
  Vector center, half;
  double absorption;

  [[nodiscard]] std::string text(std::size_t number) const {
    const std::string shape =
        round_axes == 0   ? formatted("'box'\nsize = [{}, {}, {}]", 2 * half[0], 2 * half[1], 2 * half[2])
        : round_axes == 3 ? formatted("'sphere'\nradius = {}", half[0])
                          : formatted("'cylinder'\nradius = {}\nlength = {}", half[0], 2 * half[2]);
    return formatted(
        "[material.m{0}]\nindex = 1\nabsorption = {1}\n[[object]]\nname = 's{0}'\nmaterial = 'm{0}'\nposition = [{2}, "
        "{3}, {4}]\nshape = {5}\n",
        number, absorption, center[0], center[1], center[2], shape);
  }

  /// Where a line enters and leaves it. The first is not less than the second if it misses.
  [[nodiscard]] std::pair<double, double> chord(const Vector& start, const Vector& direction) const {
    double from = -1e9, to = 1e9, a = 0, b = 0, c = -square(half[0]);
    for (int axis = 0; axis < 3; ++axis) {
      const double offset = start.at(axis) - center.at(axis), step = direction.at(axis);
      if (axis < round_axes) {
        a += step * step, b += step * offset, c += offset * offset;
        continue;
      }
      const double one = (-half.at(axis) - offset) / step, other = (half.at(axis) - offset) / step;
      from = std::max(from, std::min(one, other)), to = std::min(to, std::max(one, other));
    }
    if (a == 0) return {from, round_axes == 0 || c < 0 ? to : from};
    const double root = std::sqrt(std::max(b * b - a * c, 0.0));
    return {std::max(from, (-b - root) / a), std::min(to, (-b + root) / a)};
  }
};

/// By Beer and Lambert's law, with the last of the solids that hold a point as the medium there.
std::vector<double> absorbed_along(const std::vector<WholeSolid>& solids, const Vector& start,
                                   const Vector& direction) {
  std::vector<double> ends, absorbed(solids.size());
  for (const WholeSolid& solid : solids)
    if (const auto [from, to] = solid.chord(start, direction); from < to) ends.insert(ends.end(), {from, to});
  std::ranges::sort(ends);
  double power = 1;
  for (std::size_t i = 1; i < ends.size(); ++i) {
    const double middle = (ends[i - 1] + ends[i]) / 2;
    for (std::size_t solid = solids.size(); solid-- > 0;) {
      const auto [from, to] = solids[solid].chord(start, direction);
      if (middle <= from || middle >= to) continue;
      const double taken =
          -power * std::expm1(-solids[solid].absorption * (ends[i] - ends[i - 1]) * length(to_point(direction)));
      absorbed[solid] += taken;
      power -= taken;
      break;
    }
  }
  return absorbed;
}

TEST_P(Touching, SolidsInWholeNumbersAbsorbWhatTheirChordsDo) {
  constexpr int kRays = 16;
  std::mt19937 random(18);
  const auto whole = [&](int least, int most) { return double(least + int(random() % (most - least + 1))); };
  for (int trial = 0; trial < 300; ++trial) {
    std::vector<WholeSolid> solids(2 + trial % 4);
    std::string text = formatted("trace.rays = {}\n", 32 * kRays);
    for (std::size_t i = 0; i < solids.size(); ++i) {
      solids[i] = {std::array{0, 0, 2, 3}.at(random() % 4),
                   {whole(-2, 2), whole(-2, 2), whole(-2, 2)},
                   {whole(1, 3), whole(1, 3), whole(1, 3)},
                   whole(1, 9) / 32};
      text += solids[i].text(i);
    }
    std::vector<double> due(solids.size());
    for (int ray = 0; ray < kRays; ++ray) {
      Vector direction{whole(-2, 2), whole(-2, 2), whole(-2, 2)}, start{};
      if (direction == Vector{}) direction[0] = 1;
      for (int axis = 0; axis < 3; ++axis)
        start.at(axis) = whole(-2, 1) + whole(50, 950) / 1009 - 12 * direction.at(axis);
      text += formatted("[[source]]\ntype = 'ray'\nposition = [{}, {}, {}]\ndirection = [{}, {}, {}]\n", start[0],
                        start[1], start[2], direction[0], direction[1], direction[2]);
      std::ranges::transform(due, absorbed_along(solids, start, direction), due.begin(), std::plus());
    }
    const Result result = trace(text);
    for (std::size_t i = 0; i < solids.size(); ++i)
      ASSERT_NEAR(result.absorbed.at(formatted("s{}", i)), due[i], 2e-4) << "solid " << i << " of\n" << text;
  }
}

TEST_P(Touching, APointSourceOnASolidShinesIntoItThroughItsFaces) {
  const std::string scene = R"(
    trace.rays = 65536
    source = { type = "point" }
    material.dark = { index = 1, absorption = 0.05 }
    object = [{ name = "block", shape = "box", size = [2000, 2000, 2000], material = "dark" }])";
  // A face, an edge and a corner fill a half, a quarter and an eighth of the directions.
  for (const auto& [position, share] :
       {std::pair{"[-1000,300,370]", 0.5}, {"[1000,200,1000]", 0.25}, {"[1000,-1000,1000]", 0.125}}) {
    const Result result = trace(scene, {formatted("source.position={}", position)});
    EXPECT_NEAR(result.power.absorbed, share, 3e-4) << position;
    EXPECT_EQ(result.power.lost + result.power.cut, 0) << position;
  }
  // Half of the mean of Fresnel's transmittance over the cosine of incidence, for an index of 1.5.
  EXPECT_NEAR(trace(scene, {"source.position=[-1000,300,370]", "material.dark.index=1.5"}).power.absorbed, 0.39940,
              3e-4);
  const Result grazing =
      trace(scene, {"source={type='ray',position=[-1000,300,370],direction=[-0.01,1,0]}", "trace.rays=1"});
  EXPECT_EQ(grazing.power.escaped, 1);
}

TEST_P(Touching, ASourceThatFillsTheEndOfALongThinRodLosesNothingAtItsRim) {
  const Result result = trace(R"(
    trace = { rays = 2e5, precision = "single", min_power = 0.5, below_min = "drop" }
    source = { type = "lambertian", size = [0.1, 0.1], half_angle = 20 }
    finish.ideal.transmit = 1
    material.grey = { index = 1.5, absorption = 10 }
    [[object]]
    name = "rod"
    shape = "box"
    size = [0.1, 0.1, 1000]
    position = [0, 0, 500]
    material = "grey"
    [face.rod.z_min]
    finish = "ideal"
  )");
  // All that enters is guided by total reflection.
  EXPECT_LT(result.power.escaped, 2e-4);
}

TEST_P(Touching, APointSourceAmongEightCubesShinesAsInOne) {
  const Result result = trace(R"(
    trace = { rays = 8192, max_hits = 200, mode = "monte-carlo" }
    source = { type = "point" }
    [[object]]
    name = "cube"
    shape = "box"
    size = [1, 1, 1]
    material = 1.5
    array = { count = [2, 2, 2], spacing = [1, 1, 1] })");
  // The six escape cones, each of which holds (1 - cos c) / 2 of the light, where c is the critical angle.
  EXPECT_NEAR(result.power.escaped, 3 * (1 - std::sqrt(1 - 1 / 2.25)), 0.01);
  EXPECT_EQ(result.power.lost, 0);
}

TEST_P(Touching, AQuarterCutFromARodLosesNoLight) {
  const std::string rod = R"(
    trace.rays = 16384
    source = { type = "beam", radius = 4, position = [-20, -20, 0], direction = [1, 1, 0] }
    object = [{ name = "rod", shape = "cylinder", radius = 5, length = 20, material = 1.5 },
              { name = "cut", shape = "box", size = [10, 10, 30], position = [5, -5, 0], material = 1 },
              { name = "screen", shape = "disc", radius = 30, position = [20, 20, 0], rotation = [0, 90, 45], detector.pixels = [1, 1] }])";
  // A cut whose edge is a little off the axis is no special case.
  const Result beside = trace(rod, {"object.cut.position=[5.002,-5.001,0]", "trace.precision=double"});
  EXPECT_NEAR(power_on(trace(rod), "screen"), power_on(beside, "screen"), 1e-3);
}

TEST_P(Touching, AThinPlateStaysThinInAWideMedium) {
  const Result result = trace(R"(
    trace.rays = 1024
    source = { type = "beam", radius = 1, position = [0, 0, -20] }
    [[object]]
    name = "air"
    shape = "sphere"
    radius = 1e5
    material = 1.0003
    [[object]]
    name = "glass"
    shape = "box"
    size = [10, 10, 0.15]
    position = [0, 0, -5]
    material = 1.5
  )" + screen("behind", 0, 10));
  const double reflectance = square(0.4997 / 2.5003);
  EXPECT_NEAR(power_on(result, "behind"), (1 - reflectance) / (1 + reflectance), 1e-5);
}

TEST_P(Touching, AGapOfAThirdOfAMicronBetweenWidePlatesStaysOpen) {
  const Result result = trace("trace.rays = 1024\nsource = { type = 'beam', radius = 100 }\n" + plate("first", 1, 2) +
                              plate("second", 2.0003, 3) + screen("behind", 9));
  EXPECT_NEAR(power_on(result, "behind"), 0.96 / (1 + 3 * 0.04), 1e-5);
}

TEST_P(Touching, ANarrowAimIsResolved) {
  const Result result =
      trace("trace.rays = 4096\nsource = { type = 'point', position = [0, -6e5, -8e5], aim = 'far' }\n" +
            screen("far", 0, 10));
  EXPECT_NEAR(power_on(result, "far"), 0.8 * 100 / (4e12 * kPi<double>), 1e-17);
}

}  // namespace
}  // namespace fulgor::optics
