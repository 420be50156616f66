// Sources and detectors, against solid angles and view factors.
#include <cmath>
#include <numbers>

#include "support/on_device.hpp"

namespace fulgor {
namespace {

ON_EVERY_DEVICE(Sources);

TEST_P(Sources, APointLightsARectangleByItsSolidAngle) {
  const auto result = trace(R"(
    trace.rays = 4194304
    source = [{ type = "point" }]
    object = [{ name = "screen", shape = "rectangle", size = [100, 60], position = [0, 0, 100], detector.pixels = [1, 1] },
              { name = "pixel", shape = "rectangle", size = [10, 10], position = [0, 0, -100], detector.pixels = [1, 1] },
              { name = "map", shape = "rectangle", size = [10, 10], position = [100, 0, 0], rotation = [0, 90, 0], detector.pixels = [5, 5] }])");
  EXPECT_TRUE(agrees(result.detectors.at("screen"), 0.04101811903, 1e-3));
  EXPECT_TRUE(agrees(result.detectors.at("pixel"), 7.937910626e-4, 1e-2));
  const auto& map = result.detectors.at("map");
  EXPECT_NEAR(map.irradiance[12], 7.957747155e-6, 4 * map.irradiance_error[12]);
  EXPECT_LT(map.irradiance_error[12], 5e-7);
}

TEST_P(Sources, ALambertianDiscLightsACoaxialDiscByItsViewFactor) {
  const std::string scene =
      "trace.rays = 1048576\nsource = [{ name = 'disc', type = 'lambertian', radius = 10 }]\n" + target({0, 0, 50}, 20);
  EXPECT_TRUE(agrees(trace(scene).detectors.at("target"), 0.1339312527, 2e-3));
  EXPECT_TRUE(agrees(trace(scene, {"source.disc.radius=20", "object.target.radius=10"}).detectors.at("target"),
                     0.1339312527 / 4, 5e-3));
}

TEST_P(Sources, ANarrowConeKeepsItsShapeInSinglePrecision) {
  const std::string scene = "trace.rays = 65536\nsource = [{ type = 'point', half_angle = 0.001 }]\n";
  const double full_radius = 1e5 * std::tan(0.001 * std::numbers::pi / 180);
  EXPECT_NEAR(power_on(trace(scene + target({0, 0, 1e5}, full_radius / 2)), "target"), 0.25, 1e-3);
}

TEST_P(Sources, ABeamHasItsShapeAndLandsInTheRightPixels) {
  const auto result = trace(R"(
    trace.rays = 32768
    source = [{ type = "beam", size = [2, 1], position = [1, -1.5, 0], power = 3 }]
    object = [{ name = "map", shape = "rectangle", size = [4, 4], position = [0, 0, 5], detector.pixels = [2, 4] }])");
  const auto& map = result.detectors.at("map");
  for (int pixel = 0; pixel < 8; ++pixel) EXPECT_NEAR(map.irradiance[pixel], pixel == 1 ? 1.5 : 0, 1e-4) << pixel;
  EXPECT_NEAR(map.peak_irradiance, 1.5, 1e-4);

  const std::string ring = "trace.rays = 65536\nsource = [{ type = 'beam', radius = 4, inner_radius = 2 }]\n";
  EXPECT_NEAR(power_on(trace(ring + target({0, 0, 1}, 3)), "target"), 5.0 / 12, 1e-3);
  const std::string ellipse = "trace.rays = 65536\nsource = [{ type = 'beam', radius = [4, 2] }]\n";
  EXPECT_NEAR(power_on(trace(ellipse + target({0, 0, 1}, 2)), "target"), 0.5, 2e-3);
}

TEST_P(Sources, AFillingBeamCoversItsObjectFromAnyAngleAndCanBeShadowed) {
  const std::string scene =
      "trace.rays = 65536\nsource = [{ name = 'sun', type = 'beam', fill = 'target', angles = { y = 60 } }]\n" +
      target({5, 6, 7}, 3);
  EXPECT_NEAR(power_on(trace(scene), "target"), 0.5, 2e-3);
  EXPECT_NEAR(power_on(trace(scene, {"source.sun.angles.y=180"}), "target"), 1, 1e-6);
  EXPECT_EQ(power_on(trace(scene + screen("shade", -100)), "target"), 0);
}

TEST_P(Sources, ShareTheRaysByPowerAndLeaveSomeForAFaintOne) {
  const auto result = trace(R"(
    trace.rays = 65536
    source = [{ name = "up", type = "ray", power = 3 }, { name = "down", type = "ray", direction = [0, 0, -2] },
              { name = "faint", type = "ray", direction = [1, 0, 0], power = 1e-9 }]
  )" + screen("above", 1) + screen("below", -1) +
                            target({1, 0, 0}, 0.5, {0, 90, 0}));
  EXPECT_TRUE(agrees(result.detectors.at("above"), 3, 1e-3));
  EXPECT_TRUE(agrees(result.detectors.at("below"), 1, 1e-3));
  EXPECT_TRUE(agrees(result.detectors.at("target"), 1e-9, 1e-2));
}

TEST_P(Sources, LinesHaveTheirWeightsAndTheirOwnAbsorption) {
  const auto result = trace(R"(
    trace.rays = 4096
    source = [{ type = "ray", wavelength = [400, 500], weights = [1, 3] }]
    material.filter = { index = 1, absorption_table = [[400, 0], [600, 0.2]] }
  )" + plate("filter", 1, 11, "material = 'filter'") +
                            screen("behind", 20));
  EXPECT_NEAR(power_on(result, "behind"), 0.25 + 0.75 * std::exp(-1), 1e-6);
}

TEST_P(Sources, ADetectorRecordsEveryArrivalOnEitherSide) {
  const auto result = trace(exact_ray() + screen("gauge", 1, 10, "finish = 'clear'") +
                            screen("mirror", 2, 10, "finish = 'half'") + "[finish.half]\nreflect = 0.25");
  EXPECT_NEAR(power_on(result, "gauge"), 1.25, 1e-15);
  EXPECT_NEAR(power_on(result, "mirror"), 1, 1e-15);
  EXPECT_NEAR(result.absorbed.at("mirror"), 0.75, 1e-15);
  EXPECT_NEAR(result.power.escaped, 0.25, 1e-15);
  EXPECT_EQ(result.segments, 4U);
  EXPECT_EQ(result.deepest_path, 3U);
}

}  // namespace
}  // namespace fulgor
