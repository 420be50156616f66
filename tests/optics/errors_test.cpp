// Errors that hold for light that few rays carry, and peaks that are not noise.
#include <cmath>

#include "core/format.hpp"
#include "core/units.hpp"
#include "support/on_device.hpp"

namespace fulgor::optics {
namespace {

ON_EVERY_DEVICE(HonestErrors);

/// A filter at z = 1 that passes `below` up to `edge` nm and `above` from 1 nm on, and a screen behind it.
std::string edge_filter(double edge, double below, double above) {
  return formatted(R"(
    [finish.edge]
    table = {{ wavelengths = [100, {0}, {1}, 1e7], rs = [0, 0, 0, 0], rp = [0, 0, 0, 0], ts = [{2}, {2}, {3}, {3}], tp = [{2}, {2}, {3}, {3}] }}
    [[object]]
    name = "filter"
    shape = "disc"
    radius = 5000
    position = [0, 0, 1]
    finish = "edge"
  )",
                   edge, edge + 1, below, above) +
         screen("behind", 2, 2e4);
}

TEST_P(HonestErrors, ATargetErrorWaitsForASmallBrightPart) {
  const std::string panel = R"(
    trace = { allocate = "auto", target_error = 0.1, rays = 1e10 }
    source = { type = "sun", radius = 100, position = [0, -300, 300], direction = [0, 1, -1] }
    finish = { paint.scatter.reflect = 0.05, steel.reflect = 0.6 }
    object = [{ name = "panel", shape = "rectangle", size = [400, 400], finish = "paint" },
              { name = "screw", shape = "disc", radius = 1, position = [1, 0, 0.5], finish = "steel" },
              { name = "sensor", shape = "rectangle", size = [10, 10], position = [0, 300, 300], rotation = [-45, 0, 0], detector.pixels = [1, 1] }])";
  // The screw mirrors 0.6 of the light on its projected area, and the paint adds a seventh to that.
  const double due = 0.6 * std::sqrt(0.5) / (100 * 100) + 6.3e-6;
  for (int seed = 0; seed < 4; ++seed)
    EXPECT_TRUE(agrees(trace(panel, {formatted("trace.seed={}", seed)}).detectors.at("sensor"), due, 0.15)) << seed;
}

TEST_P(HonestErrors, ATargetErrorWaitsForDirectLightOnASmallSensorOnlyIfThereCanBeAny) {
  const Overrides small{"object.sensor.size=[2,2]", "trace.allocate=manual", "trace.target_error=0.01",
                        "trace.rays=1e10", "object.diffuser.aim={object='sensor'}"};
  const Result shaded = trace(load_scene(example("diffuser.toml"), small));
  EXPECT_TRUE(agrees(shaded.detectors.at("sensor"), 4.400794e-5, 0.011));
  EXPECT_LT(shaded.rays, 100'000U);

  // Moved aside, the diffuser leaves the sensor in the lamp's light, which 1 ray in 31,000 carries.
  Scene open = load_scene(example("diffuser.toml"), small);
  open.objects[0].position[0] = 55;
  open.trace.target_error = 0.2;
  const Result lit = trace(open);
  EXPECT_GT(lit.rays, 500'000U);
  EXPECT_GT(power_on(lit, "sensor"), 4 / (4 * kPi<double> * 100 * 100));
}

TEST_P(HonestErrors, AFaintLineGetsRays) {
  const Result result = trace("source = { type = 'beam', radius = 1, wavelength = [532, 650], weights = [1, 1e-6] }" +
                              edge_filter(600, 1e-8, 1));
  EXPECT_TRUE(agrees(result.detectors.at("behind"), 1.01e-6, 2e-3));
}

TEST_P(HonestErrors, TheTailOfASpectrumGetsRays) {
  // A black body has the share 15 / pi^4 exp(-x) (x^3 + 3 x^2 + 6 x + 6) below a wavelength, for large x = c2 /
  // (wavelength T).
  const double x = 1.438776877e7 / (2000.5 * 300);
  const double share = 15 / std::pow(kPi<double>, 4) * std::exp(-x) * (x * x * x + 3 * x * x + 6 * x + 6);
  const double watts = 5.670374419e-8 * std::pow(300, 4) * kPi<double> * 1e-6;
  const Result result =
      trace("source = { type = 'thermal', temperature = 300, radius = 1 }" + edge_filter(2000, 1, 1e-9));
  EXPECT_TRUE(agrees(result.detectors.at("behind"), watts * (share + 1e-9), 0.05));
}

TEST_P(HonestErrors, APeakIsNotTheNoisiestPixel) {
  const std::string opal = R"(
    source = { type = "lambertian", size = [1, 1], lumens = 100 }
    finish.opal.scatter.transmit = 1
    object = [{ name = "opal", shape = "disc", radius = 1000, position = [0, 0, 0.1], finish = "opal" }]
    far_field = [{ name = "sky", color = true }])";
  for (int seed = 0; seed < 5; ++seed) {
    const ColorExposure light = trace(opal, {formatted("trace.seed={}", seed)}).detectors.at("sky").color.value();
    EXPECT_TRUE(agrees({light.peak_illuminance, light.peak_error}, 100 / kPi<double>, 0.06)) << seed;
  }
}

TEST_P(HonestErrors, AFlatTopHasNoPeakAtAnyCountOfRays) {
  for (const int rays : {4096, 50'000, 65'536, 100'000, 262'144}) {
    for (int seed = 0; seed < 3; ++seed) {
      const DetectorResult wall =
          trace("source = { type = 'beam', radius = 3 }\n" + screen("wall", 1, 10),
                {"object.wall.detector.pixels=[128,128]", formatted("trace={{rays={},seed={}}}", rays, seed)})
              .detectors.at("wall");
      EXPECT_TRUE(agrees({wall.peak_irradiance, wall.peak_error}, 1 / (9 * kPi<double>), 0.1)) << rays << " " << seed;
    }
  }
}

TEST_P(HonestErrors, APixelThatGetsARayInEveryBatchIsNoPeak) {
  // The beam covers 4096 whole pixels, and a batch has 3125 rays, so that a pixel gets one ray of a batch or none.
  for (int seed = 0; seed < 8; ++seed) {
    const DetectorResult wall =
        trace("source = { type = 'beam', size = [5, 5] }\n" + screen("wall", 1, 10),
              {"object.wall.detector.pixels=[128,128]", formatted("trace={{rays=1e5,seed={}}}", seed)})
            .detectors.at("wall");
    EXPECT_NEAR(wall.peak_irradiance, 1 / 25.0, 0.03 / 25) << seed;
  }
}

TEST_P(HonestErrors, ASharpPeakIsNotSmoothedAway) {
  const Result result = trace(R"(
    source = [{ type = "beam", size = [64, 64], power = 1 }, { type = "ray", position = [10.5, 3.5, 0], power = 0.002 }]
    object = [{ name = "wall", shape = "rectangle", size = [64, 64], position = [0, 0, 1], detector.pixels = [64, 64] }])");
  const DetectorResult& wall = result.detectors.at("wall");
  EXPECT_TRUE(agrees({wall.peak_irradiance, wall.peak_error}, 0.002 + 1.0 / 4096, 0.05));
}

}  // namespace
}  // namespace fulgor::optics
