// Detectors on curved faces, far fields, and the rays that they keep.
#include "support/chi_square.hpp"

#include "core/format.hpp"

namespace fulgor {
namespace {

using std::numbers::pi;

ON_EVERY_DEVICE(Detectors);

/// Every pixel is within five of its errors of `due(u, v)`, a mean over it. It leaves out those where that is NaN.
void expect_map(const optics::DetectorResult& map, const std::function<double(double, double)>& due) {
  const std::vector<double> means = pixel_means(map.pixels, due);
  for (std::size_t i = 0; i < means.size(); ++i) {
    if (std::isnan(means[i])) continue;
    EXPECT_NEAR(map.irradiance[i], means[i], 5 * map.irradiance_error[i]) << "pixel " << i;
    EXPECT_LE(map.irradiance_error[i], 0.05 * means[i]);
  }
}

std::string around_a_point(std::string_view object, std::string_view face) {
  return formatted(
      "trace.rays = 262144\nsource = [{{ type = 'point' }}]\n[[object]]\nname = 'o'\n{}\n[face.o.{}]\ndetector.pixels "
      "= [6, 6]",
      object, face);
}

TEST_P(Detectors, IrradianceIsOverTheTrueAreaOfAnyFace) {
  const auto even = [](double /*u*/, double /*v*/) { return 1 / (4 * pi * 25); };
  expect_map(trace(around_a_point("shape = 'sphere'\nradius = 5", "surface")).detectors.at("o.surface"), even);
  expect_map(trace(around_a_point("shape = 'cylinder'\nradius = 2\nlength = 4\nposition = [0, 0, 1]", "side"))
                 .detectors.at("o.side"),
             [](double /*u*/, double v) { return 2 / (4 * pi * std::pow(4 + square(4 * v - 1), 1.5)); });
  expect_map(
      trace(around_a_point("shape = 'box'\nsize = [2, 2, 2]", "x_max")).detectors.at("o.x_max"),
      [](double u, double v) { return 1 / (4 * pi * std::pow(1 + square(2 * u - 1) + square(2 * v - 1), 1.5)); });
  expect_map(trace(around_a_point("shape = 'prescription'\nposition = [0, 0, 5]\nbarrel = false\n"
                                  "surfaces = [{ radius = -5, diameter = 8, material = 'mirror' }]",
                                  "1") +
                   "\nfinish = 'black'")
                 .detectors.at("o.1"),
             [&](double u, double v) { return std::hypot(u - 0.5, v - 0.5) < 0.5 ? even(u, v) : NAN; });
  // A beam along the axis meets a 3-4-5 cone at a cosine of 3/5.
  expect_map(
      trace(around_a_point("shape = 'cone'\nradius = 5\nend_radius = 2\nlength = 4\nposition = [0, 0, 3]", "side"),
            {"source=[{type='beam', radius=5}]"})
          .detectors.at("o.side"),
      [](double /*u*/, double /*v*/) { return 0.6 / (25 * pi); });
}

TEST_P(Detectors, AzimuthRunsFromXTowardsY) {
  const std::string scene =
      exact_ray("direction = [-1, 2, 0.1]") + sky(180) +
      "[[object]]\nname = 'ring'\nshape = 'tube'\nradius = 1\nlength = 1\nfinish = 'clear'\ndetector.pixels = [12, 2]";
  const auto result = trace(scene);
  EXPECT_GT(result.detectors.at("ring").irradiance[12 + 3], 0);
  EXPECT_GT(result.detectors.at("sky").irradiance[8 * 12 + 3], 0);
  EXPECT_GT(trace(scene, {"far_field.sky.roll=30"}).detectors.at("sky").irradiance[8 * 12 + 2], 0);
}

TEST_P(Detectors, AFarFieldHoldsIntensityInWattsAndCandela) {
  const auto result = trace("trace.rays = 262144\nsource = [{ type = 'point', wavelength = 555 }]\n" +
                                sky(60, "color = true\ndirection = [1, 1, 0]"),
                            {"far_field.sky.pixels=[4,4]"});
  const auto& sky = result.detectors.at("sky");
  expect_map(sky, [](double /*u*/, double /*v*/) { return 1 / (4 * pi); });
  EXPECT_TRUE(agrees(sky, 0.25, 0.003));
  EXPECT_NEAR(sky.color.value().peak_illuminance, 683 * sky.peak_irradiance, 1e-4);
}

TEST_P(Detectors, StokesErrorsMatchTheScatterOfTheRays) {
  const auto result = trace(std::string(kCountedRays) +
                            "source = [{ type = 'ray', stokes = [1, 0, 0] }, { type = 'ray', stokes = [-1, 0, 0] }]\n" +
                            screen("sensor", 1, 1, "detector.stokes = true"));
  const auto& stokes = result.detectors.at("sensor").stokes.value();
  EXPECT_NEAR(stokes.error[0] / result.power.emitted * std::sqrt(1e5), 1, 0.4);
  EXPECT_NEAR(stokes.power[0], 0, 4 * stokes.error[0]);
}

TEST_P(Detectors, KeptRaysLightAFarScreenAsTheSourceDid) {
  const std::string far = screen("far", 50, 40);
  const std::string scene =
      "units = 'cm'\ntrace.rays = 65536\nsource = [{ type = 'lambertian', radius = 1, wavelength = [450, 650] }]\n" +
      screen("near", 2, 20, "finish = 'clear'\ndetector.export = ['tm25']\ndetector.most_rays = 30000") + far;
  const auto result = trace(scene);
  const optics::RaySet& kept = result.detectors.at("near").rays.value();
  EXPECT_TRUE(kept.rays.size() <= 30000 && kept.rays.size() > 27000) << kept.rays.size();
  EXPECT_EQ(kept.flux, power_on(result, "near"));
  EXPECT_EQ(trace(scene, {"object.near.detector.export=[]"}).digest, result.digest);
  EXPECT_EQ(trace(scene).detectors.at("near").rays.value().rays[123].position, kept.rays[123].position);

  optics::Scene again =
      scene_from("units = 'cm'\ntrace.rays = 65536\nsource = [{ type = 'ray', position = [0, 0, 2] }]\n" + far);
  again.sources[0].type = optics::SourceType::rays;
  again.sources[0].rays = std::make_shared<optics::RaySet>(kept);
  EXPECT_TRUE(agrees(trace(again).detectors.at("far"), power_on(result, "far"), 0.01));
}

}  // namespace
}  // namespace fulgor
