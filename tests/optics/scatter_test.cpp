// Scatter, child counts, and whether the reported errors are the real ones.
#include <cmath>

#include "core/format.hpp"
#include "optics/kernel/lambertian.hpp"
#include "support/on_device.hpp"

namespace fulgor {
namespace {

ON_EVERY_DEVICE(Scatter);

constexpr double kOnLargeSensor = 0.07418981692;
constexpr double kOnSmallSensor = 4.40079382e-5;

std::string diffuser() { return contents(example("diffuser.toml")); }

TEST_P(Scatter, TheDiffuserGivesItsValueInBothModesAndPrecisions) {
  for (const char* mode : {"trace.mode=split", "trace.mode=monte-carlo"}) {
    for (const char* precision : {"trace.precision=single", "trace.precision=double"})
      EXPECT_TRUE(agrees(trace(diffuser(), {mode, precision}).detectors.at("sensor"), kOnLargeSensor, 4e-3))
          << mode << precision;
  }
}

TEST_P(Scatter, TheDiffuserGivesItsValueOnASmallSensor) {
  const auto result = trace(diffuser(), {"object.sensor.size=[2,2]", "trace.rays=32768",
                                         "object.diffuser.children=2000", "object.diffuser.detector={}"});
  EXPECT_TRUE(agrees(result.detectors.at("sensor"), kOnSmallSensor, 0.025));
  EXPECT_TRUE(agrees(result.detectors.at("diffuser"), 1.0 / 6, 5e-3));
}

TEST_P(Scatter, AFaceOverridesTheChildrenOfItsObjectAndThatOfItsFinish) {
  const auto children = [&](Overrides overrides) {
    overrides.insert(overrides.end(), {"source.lamp.type=ray", "trace.rays=1"});
    return trace(diffuser(), overrides).segments - 1;
  };
  EXPECT_EQ(children({}), 10U);
  EXPECT_EQ(children({"object.diffuser.children=7"}), 7U);
  EXPECT_EQ(children({"object.diffuser.children=7", "face.diffuser.surface.children=1000000"}), 1'000'000U);
  EXPECT_EQ(children({"trace.split_orders=0"}), 1U);
  EXPECT_EQ(children({"trace.max_splits=0"}), 1U);
}

TEST_P(Scatter, ChildrenApplyToTheFirstOrdersOnly) {
  for (const auto& [orders, segments] : {std::pair{1, 1 + 5 + 5 + 5}, {2, 1 + 5 + 25 + 25}, {3, 1 + 5 + 25 + 125}}) {
    const Overrides overrides{"trace.rays=1", "finish.frosted.scatter.children=5",
                              formatted("trace.split_orders={}", orders)};
    EXPECT_EQ(trace(contents(example("wide.toml")), overrides).segments, unsigned(segments));
  }
}

TEST_P(Scatter, SpecularAndScatteredPartsAllGetTheirShares) {
  const std::string scene = exact_ray() + screen("sheet", 1, 1, "finish = 'mixed'") + screen("behind", 1.001, 1e4) +
                            screen("before", -0.001, 1e4) + R"(
    [finish.mixed]
    reflect = 0.1
    transmit = 0.2
    scatter = [{ reflect = 0.15, transmit = 0.05, children = 4 }, { transmit = 0.4, children = 3 }])";
  const auto split = trace(scene);
  EXPECT_NEAR(power_on(split, "before"), 0.25, 1e-12);
  EXPECT_NEAR(power_on(split, "behind"), 0.65, 1e-12);
  EXPECT_NEAR(split.absorbed.at("sheet"), 0.1, 1e-12);
  for (const char* change : {"trace.mode=monte-carlo", "trace.split_orders=0"}) {
    const auto sampled = trace(scene, {change, "trace.rays=1e5"});
    EXPECT_TRUE(agrees(sampled.detectors.at("before"), 0.25, 0.01));
    EXPECT_TRUE(agrees(sampled.detectors.at("behind"), 0.65, 0.01));
  }
}

TEST_P(Scatter, TakesItsPowerFromACoatingsRays) {
  const auto result = trace(exact_ray() + plate("glass", 1, 2, "material = 1.5\nfinish = 'dusty'") +
                            screen("within", 1.5, 400) + "[finish.dusty]\ncoating = []\nscatter.reflect = 0.1");
  EXPECT_NEAR(power_on(result, "within"), 0.9 * 0.96, 1e-12);
}

TEST_P(Scatter, AnIntegratingSphereHasItsMultiplier) {
  // A cap of 1 % of the area is 1 mm deep. A disc that closes it catches all that would reach it.
  const std::string scene = R"(
    trace.rays = 65536
    source = [{ type = "beam", radius = 0.5, position = [0, 0, -48] }]
    finish.white.scatter.reflect = 0.98
    object = [{ name = "sphere", shape = "sphere", radius = 50, finish = "white" },
              { name = "entrance", shape = "disc", radius = 9.949874371, position = [0, 0, -49], detector = {} },
              { name = "exit", shape = "disc", radius = 9.949874371, position = [49, 0, 0], rotation = [0, 90, 0], detector = {} }])";
  const auto result = trace(scene);
  for (const char* port : {"entrance", "exit"}) EXPECT_TRUE(agrees(result.detectors.at(port), 0.2474747475, 0.01));
  EXPECT_NEAR(result.absorbed.at("sphere"), 0.5050505051, 8 * result.detectors.at("exit").error);
  EXPECT_EQ(result.power.escaped, 0);
  for (const int reflections : {5, 31}) {
    const double kept = 1 - std::pow(0.98 * 0.98, reflections);
    EXPECT_TRUE(agrees(trace(scene, {formatted("trace.max_hits={}", reflections + 1)}).detectors.at("exit"),
                       0.2474747475 * kept, 0.03));
  }
}

/// Root mean squares over seeds.
struct Spread {
  double real = 0;
  double reported = 0;
  int count = 0;

  void add(double deviation, double error) {
    real = std::sqrt((real * real * count + deviation * deviation) / (count + 1));
    reported = std::sqrt((reported * reported * count + error * error) / (count + 1));
    count += 1;
  }
};

TEST_P(Scatter, ReportedErrorsMatchTheScatterOverSeeds) {
  constexpr int kSeeds = 300;  // The real spread is then known to 4 %, and four times that is allowed.
  for (const char* sampler : {"trace.sampler=sobol", "trace.sampler=random"}) {
    Spread total;
    Spread pixel;
    for (int seed = 0; seed < kSeeds; ++seed) {
      const auto sensor = trace(diffuser(), {sampler, formatted("trace.seed={}", seed), "trace.rays=3001",
                                             "object.sensor.detector.pixels=[2,2]"})
                              .detectors.at("sensor");
      total.add(sensor.power - kOnLargeSensor, sensor.error);
      pixel.add(sensor.irradiance[1] - kOnLargeSensor / 1e4, sensor.irradiance_error[1]);  // The quadrants are alike.
    }
    EXPECT_NEAR(total.real / total.reported, 1, 0.16) << sampler;
    EXPECT_NEAR(pixel.real / pixel.reported, 1, 0.16) << sampler;
  }
}

TEST_P(Scatter, AFourPercentDiffuserFollowsTheErrorTable) {
  struct Row {
    int children, rays;
    double large, small;
  };
  const std::string scene =
      replaced(diffuser(), "[128, 128]", "[1, 1]") + screen("small", 99.999, 2, "finish = 'clear'");
  constexpr int kSeeds =
      40;  // Each error is known to 13 %, or to 17 % where hits are rare. So their mean is to 2 or 3 %.
  for (const Row& row :
       {Row{1, 1 << 19, 3.533, 150.7}, Row{100, 1 << 13, 2.292, 15.28}, Row{1000, 1 << 11, 2.278, 5.379}}) {
    Spread large;
    Spread small;
    for (int seed = 0; seed < kSeeds; ++seed) {
      const auto result = trace(
          scene, {"trace.sampler=random", "finish.frosted.scatter.transmit=0.04", formatted("trace.seed={}", seed),
                  formatted("trace.rays={}", row.rays), formatted("finish.frosted.scatter.children={}", row.children)});
      large.add(0, result.detectors.at("sensor").error / (0.04 * kOnLargeSensor) * std::sqrt(row.rays));
      small.add(0, result.detectors.at("small").error / (0.04 * kOnSmallSensor) * std::sqrt(row.rays));
    }
    EXPECT_NEAR(large.reported / row.large, 1, 0.08) << row.children;
    EXPECT_NEAR(small.reported / row.small, 1, 0.12) << row.children;
  }
}

TEST(Lambertian, SamplesFollowItsDensityWhichHoldsAllThePower) {
  using Lobe = optics::Lambertian<double>;
  constexpr int kSamples = 100'000;
  constexpr int kRings = 10;
  std::array<int, kRings> counts{};
  for (u64 key = 0; key < kSamples; ++key)
    counts.at(int(Lobe::sample(Sample2<double>::of(uniform_pair(key, 0))).z * kRings)) += 1;
  double albedo = 0;
  for (int ring = 0; ring < kRings; ++ring) {
    const Vec3<double> middle{0, 0, (ring + 0.5) / kRings};
    const double solid_angle = 2 * kPi<double> / kRings;
    const double due = kSamples * Lobe::pdf(middle) * solid_angle;
    EXPECT_NEAR(counts.at(ring), due, 4 * std::sqrt(due));
    albedo += Lobe::value(middle) * middle.z * solid_angle;
  }
  EXPECT_NEAR(albedo, 1, 1e-12);
}

}  // namespace
}  // namespace fulgor
