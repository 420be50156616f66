// Cameras, bands and slits.
#include "core/format.hpp"
#include "support/gas.hpp"
#include "support/plume.hpp"

namespace fulgor::radiance {
namespace {

FOR_EVERY_DEVICE(Sensors, OnGasDevice);

TEST_P(Sensors, ACameraSeesUpAsUpAndRightAsRight) {
  // A hot ball is up and to the right of one who looks along +y. It is on the ray of column 6 and row 1.
  for (const char* lens : {"fov = 90", "size = [8, 4]"}) {
    const SensorResult seen = probe(gas_scene(formatted(
        "spectrum.points = [2000]\nbackground.temperature = 300\n[[wall]]\nshape = 'sphere'\nradius = 0.05\n"
        "position = [2.5, 4, 0.5]\ntemperature = 900{}type = 'camera'\nlook_at = [0, 1, 0]\npixels = [8, 4]\n{}",
        kProbe, lens)));
    for (std::size_t pixel = 0; pixel < 32; ++pixel)
      EXPECT_TRUE(is_near(seen.brightness_temperature.rays[pixel], pixel == 14 ? 900 : 300, 1e-5)) << pixel;
    EXPECT_TRUE(is_near(seen.spectrum[0], (black_body(2000, 900) + 31 * black_body(2000, 300)) / 32, 1e-5));
  }
}

Scene black_sky(const std::string& instrument) {
  return gas_scene(formatted("spectrum = {{ range = [1800, 3600], step = 0.25 }}\nbackground.temperature = 1500{}{}",
                             kProbe, instrument));
}

TEST_P(Sensors, BandsAndFiltersAreInTheirOwnUnits) {
  Scene scene =
      black_sky("bands = [{ name = 'um', range = [3, 5], unit = 'um' }, { name = 'own', range = [2000, 3333.33333] }]");
  scene.sensors[0].bands.push_back(
      {.name = "ramp", .filter = std::make_shared<Curve>(Curve{{3000, 4000, 5000}, {0, 0.8, 0}, SpectralUnit::nm})});
  double through_ramp = 0;
  for (int i = 0; i < 2000; ++i) {
    const double nm = 3000.5 + i;
    through_ramp += 0.8 * (1 - std::abs(nm - 4000) / 1000) * black_body(1e7 / nm, 1500) * 1e7 / (nm * nm);
  }
  const SensorResult seen = probe(scene);
  EXPECT_TRUE(is_near(seen.bands.at("um").radiance.mean, 24676.996, 1e-5));
  EXPECT_TRUE(is_near(seen.bands.at("own").radiance.mean, 24676.996, 1e-5));
  EXPECT_TRUE(is_near(seen.bands.at("ramp").radiance.mean, through_ramp, 1e-5));
  EXPECT_TRUE(is_near(seen.bands.at("ramp").brightness_temperature.mean, 1500, 1e-5));
}

TEST_P(Sensors, ASlitInNanometresGivesRadiancePerNanometre) {
  for (const char* shape :
       {"shape = 'gaussian'", "shape = 'triangle'", "shape = 'rectangle'", "shape = 'trapezoid', top = 4"})
    EXPECT_TRUE(is_near(
        probe(black_sky(formatted("slit = {{ {}, width = 10, unit = 'nm', points = [4300] }}", shape))).spectrum.at(0),
        9.7542082, 1e-4))
        << shape;
  const SensorResult by_peak = probe(black_sky(
      "slit = { shape = 'trapezoid', top = 7.2, width = 11.2, unit = 'nm', normalize = 'peak', step = 100 }"));
  EXPECT_EQ(by_peak.points.front(), 2800);
  EXPECT_EQ(by_peak.points.back(), 5500);
  EXPECT_TRUE(is_near(by_peak.spectrum.at(15), 9.7542082 * 11.2, 1e-4));
  EXPECT_TRUE(is_near(by_peak.brightness_temperature_spectrum.at(15), 1500, 1e-5));
}

TEST_P(Sensors, BinsKeepTheIntegral) {
  const SensorResult seen = probe(black_sky("bins = 7"));
  double integral = 0;
  for (std::size_t i = 0; i < 7; ++i) integral += seen.spectrum.at(i) * seen.widths.at(i);
  EXPECT_TRUE(is_near(integral, seen.radiance.mean, 1e-6));
}

TEST(SensorRefusals, NameTheCause) {
  const auto refused = [](const std::string& keys) { return refusal([&] { make_model(black_sky(keys)); }); };
  EXPECT_TRUE(mentions(refused("bands = [{ name = 'b', range = [3, 5] }]"),
                       {"scene.toml:5", "reaches beyond", "1800 to 3600 cm-1", "unit"}));
  EXPECT_TRUE(mentions(refused("slit = { width = 2, points = [1801] }"), {"reaches from 1796", "covers 1800"}));
  EXPECT_TRUE(mentions(refused("slit = { width = 0.01, points = [2000] }"), {"under two points", "finer step"}));
  EXPECT_TRUE(mentions(refused("type = 'camera'"), {"fov or size"}));
  EXPECT_TRUE(mentions(refused("type = 'camera'\nfov = 9\nup = [0, 0, 1]"), {"up is along"}));
  EXPECT_TRUE(mentions(refused("direction = [0, 0, 0]"), {"direction"}));
  EXPECT_TRUE(mentions(
      refusal([] { empty_records(make_model(black_sky("type = 'camera'\nfov = 9\npixels = [16000, 16000]"))); }),
      {"GB", "bins"}));
}

TEST_P(Sensors, GroupsOverAWideSpectrumReportTheErrorThatTheImageHas) {
  Scene scene = plume_scene(4, 600, 3, 24);
  scene.spectrum.points.clear();
  for (int i = 0; i < 600; ++i) scene.spectrum.points.push_back(1000 + 6 * i);
  for (int i = 0; i < 3; ++i)
    scene.species[jet_species(i)].table = std::make_shared<AbsorptionTable>(jet_table(scene.spectrum.points, i));
  scene.volumes[0].soot = 1e-8;
  scene.sensors[0].bands = {{.name = "short", .range = std::array{3000.0, 4500.0}}};
  const SensorResult exact = probe(scene);
  scene.spectrum.method = Method::groups;
  const SensorResult fast = probe(scene);
  const GroupError error = fast.group_error.value();
  EXPECT_EQ(error.rays, 256);
  EXPECT_EQ(fast.cube.size(), 24 * 24 * 32);
  EXPECT_NEAR(error.radiance, fast.radiance.mean / exact.radiance.mean - 1, 0.003);
  EXPECT_NEAR(error.bands.at("short"), fast.bands.at("short").radiance.mean / exact.bands.at("short").radiance.mean - 1,
              0.003);

  scene.spectrum.groups = 128;
  EXPECT_LT(std::abs(probe(scene).radiance.mean / exact.radiance.mean - 1), std::abs(error.radiance) / 2);
}

}  // namespace
}  // namespace fulgor::radiance
