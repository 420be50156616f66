// Groups are chosen and checked on the rays that carry the light.
#include <algorithm>

#include "radiance/solve/ray_sample.hpp"
#include "radiance/solve/sensor_warnings.hpp"
#include "support/gas.hpp"
#include "support/messages.hpp"

namespace fulgor::radiance {
namespace {

FOR_EVERY_DEVICE(Grouping, OnGasDevice);

TEST(RayRankings, GiveTheMeanThoughOneRayHasHalfOfTheLight) {
  std::vector<float> radiances(100'000);
  for (std::size_t i = 0; i < radiances.size(); ++i) radiances[i] = float(i % 1001) / 500;
  radiances[777] = 1e5;
  double truth = 0;
  for (const float radiance : radiances) truth += radiance / 1e5;
  const std::vector<SampleRay> sample_rays = RayRanking(radiances).sample_rays(64, 0.7);
  ASSERT_EQ(sample_rays.size(), 64);
  EXPECT_EQ(sample_rays[0].ray, 777);
  double mean = 0;
  double shares = 0;
  for (const SampleRay& each : sample_rays) {
    mean += each.share * radiances[each.ray];
    shares += each.share;
  }
  EXPECT_NEAR(shares, 1, 1e-12);
  EXPECT_TRUE(is_near(mean, truth, 0.005));  // A run spans about a 63rd of the range of the others.
  EXPECT_EQ(RayRanking(std::vector<float>(5)).sample_rays(64, 0.7).size(), 5);
}

// The sphere fills about two pixels of 10,000.
TEST_P(Grouping, ASmallHotSourceTakesPartInTheChoiceAndInTheError) {
  SKIP_WITHOUT_DATA();
  Scene scene = gas_scene(R"(
    spectrum = { range = [2380, 2400], step = 0.01 }
    species.CO2.lines = 'lines/co2_hitran_bandhead_2380-2400.par'
    volume = [
      { shape = 'box', size = [10, 8, 10], temperature = 296, mole_fractions.CO2 = 0.004 },
      { shape = 'sphere', radius = 0.035, position = [0.3, 0, 0.22], temperature = 2000, mole_fractions.CO2 = 0.5 }]
    [[sensor]]
    name = 'camera'
    type = 'camera'
    position = [0, -5, 0]
    direction = [0, 1, 0]
    size = [4, 4]
    pixels = [100, 100]
    cube = 'none')");
  const SensorResult exact = probe(scene);
  scene.spectrum.method = Method::groups;
  const SensorResult fast = probe(scene);
  const GroupError error = fast.group_error.value();
  const double brightest = std::ranges::max(fast.radiance.rays) / std::ranges::max(exact.radiance.rays) - 1;
  EXPECT_TRUE(is_near(fast.radiance.mean, exact.radiance.mean, 0.015));
  EXPECT_LT(std::abs(brightest), 0.03);
  EXPECT_NEAR(error.radiance, fast.radiance.mean / exact.radiance.mean - 1, 1e-4);
  EXPECT_GE(std::abs(error.worst_ray), std::abs(brightest) - 1e-5);
}

TEST(GroupWarnings, ComeWithALargeErrorOrASampleThatMissedTheLight) {
  const auto warnings = [](const GroupError& error, double checked_radiance) {
    Result result;
    result.sensors["eye"].radiance.mean = 1;
    result.sensors["eye"].group_error = error;
    Diagnostics diagnostics;
    warn_of_sensors(Model{}, {.checked_radiances{{"eye", checked_radiance}}}, {}, result, diagnostics);
    return diagnostics.lines(Severity::warning);
  };
  EXPECT_TRUE(warnings({9, 0.01, 0.05, {{"n", -0.01}}, 0.05}, 1.01).empty());
  EXPECT_TRUE(any_mentions(warnings({9, 0.026, 0, {{"n", -0.24}}}, 1),
                           {"\"eye\"", "+2.6 % in its radiance", "-24 % in band \"n\"", "spectrum.groups from 32"}));
  EXPECT_TRUE(any_mentions(warnings({9, 0, -0.3, {}, 0.2}, 1), {"-30 % in its worst ray", "20 % rms"}));
  EXPECT_TRUE(any_mentions(warnings({9}, 0.5), {"\"eye\"", "may be larger", "check_rays"}));
}

}  // namespace
}  // namespace fulgor::radiance
