// Users' tables, band models and mass fractions; and what is refused.
#include "core/format.hpp"
#include "fulgor/radiance.hpp"
#include "support/gas.hpp"
#include "support/plume.hpp"

namespace fulgor::radiance {
namespace {

FOR_EVERY_DEVICE(GasData, OnGasDevice);

/// Per cm2, in a metre of pure gas.
double column_of_a_metre(double kelvin, double pressure) { return pressure * 101325 / (1.380649e-23 * kelvin) * 1e-4; }

Scene scene_with_table(const AbsorptionTable& table, const std::string& slabs) {
  Scene scene = gas_scene("spectrum.points = [2162.5]" + slabs + std::string(kProbe));
  scene.species["X"].table = std::make_shared<AbsorptionTable>(table);
  return scene;
}

TEST_P(GasData, ATableIsLinearAlongEachOfItsAxes) {
  const auto cross_section = [](double point, double kelvin, double pressure) {
    return 1e-27 * point * (kelvin + 50) * (pressure + 1) / 100;
  };
  AbsorptionTable table{{2100, 2150, 2200}, {300, 500, 1200, 2000}, {0.5, 1, 4}};
  for (const double pressure : table.pressures)
    for (const double kelvin : table.temperatures)
      for (const double point : table.points) table.cross_sections.push_back(cross_section(point, kelvin, pressure));
  for (const auto& [kelvin, pressure] : {std::pair{300.0, 0.5}, {2000, 4}, {777, 2.5}}) {
    const Scene scene = scene_with_table(
        table, slab(0, 1, formatted("temperature = {}\npressure = {}\nmole_fractions.x = 0.5", kelvin, pressure)));
    in_both_precisions(scene, 1e-6, [&](const SensorResult& seen, double tolerance) {
      EXPECT_TRUE(is_near(
          seen.transmittance.mean,
          std::exp(-0.5 * column_of_a_metre(kelvin, pressure) * cross_section(2162.5, kelvin, pressure)), tolerance));
    });
  }
}

double malkmus_transmittance(double weak, double overlap) {
  return std::exp(-2 * overlap * (std::sqrt(1 + weak / overlap) - 1));
}

TEST_P(GasData, AMalkmusBandWithCurtisGodsonSums) {
  const double hot_column = 0.1 * column_of_a_metre(1500, 1);
  const AbsorptionTable band{{2162.5}, {300, 1500}, {}, {2e-19, 1.5586195 / hot_column}, {0.05, 0.018122092}};
  const std::string hot = "temperature = 1500\nmole_fractions.X = 0.1";
  in_both_precisions(scene_with_table(band, slab(0, 0.3, hot) + slab(2, 0.7, hot)), 1e-6,
                     [](const SensorResult& seen, double tolerance) {
                       EXPECT_TRUE(is_near(seen.transmittance.mean, 0.73946237, tolerance));
                       EXPECT_TRUE(is_near(seen.radiance.mean, black_body(2162.5, 1500) * (1 - 0.73946237), tolerance));
                     });

  // Behind cold gas at half an atmosphere, which also holds a plain absorber.
  Scene scene = scene_with_table(
      band, slab(0, 1, "temperature = 300\npressure = 0.5\nmole_fractions = { X = 0.01, Y = 0.01 }") + slab(1, 1, hot));
  scene.species["Y"].table = std::make_shared<AbsorptionTable>(AbsorptionTable{{2162.5}, {300}, {}, {1e-20}});
  const double cold = 2e-19 * 0.01 * column_of_a_metre(300, 0.5);
  const double plain = std::exp(-cold / 20);
  const double first = plain * malkmus_transmittance(cold, 0.025);
  const double both =
      plain * malkmus_transmittance(cold + 1.5586195, (cold * 0.025 + 1.5586195 * 0.018122092) / (cold + 1.5586195));
  in_both_precisions(scene, 1e-6, [&](const SensorResult& seen, double tolerance) {
    EXPECT_TRUE(is_near(seen.radiance.mean,
                        black_body(2162.5, 300) * (1 - first) + black_body(2162.5, 1500) * (first - both), tolerance));
  });
}

TEST_P(GasData, MassFractionsCountTransparentGasesToo) {
  Scene scene = gas_scene(
      "spectrum.points = [2000]\nspecies = { CO2.molar_mass = 44.01, H2O.molar_mass = 18.015, N2.molar_mass = 28.013 "
      "}" +
      slab(0, 1, "temperature = 1000\nmass_fractions = { CO2 = 0.1, H2O = 0.08, N2 = 0.82 }") + std::string(kProbe));
  for (const char* name : {"CO2", "H2O"})
    scene.species[name].table = std::make_shared<AbsorptionTable>(AbsorptionTable{{2000}, {1000}, {}, {0}});
  const SensorResult seen = probe(scene);
  EXPECT_NEAR(seen.columns.at("CO2").mean / column_of_a_metre(1000, 1), 0.063143, 1e-6);
  EXPECT_NEAR(seen.columns.at("H2O").mean / column_of_a_metre(1000, 1), 0.123405, 1e-6);
}

TEST_P(GasData, AnyCountOfPointsAndSpeciesAgreesWithTheCpuInDouble) {
  for (const auto& [points, species] : {std::pair{1, 0}, {8, 1}, {33, 4}, {133, 12}}) {
    Scene scene = plume_scene(4, points, species, 6);
    scene.volumes[0].absorption = 0.1;
    const std::vector<float> single = probe(scene).cube;
    scene.spectrum.precision = Precision::float64;
    const std::vector<float> exact = solve_on("cpu", scene).sensors.at("camera").cube;
    ASSERT_EQ(single.size(), 36 * points);
    for (std::size_t i = 0; i < exact.size(); ++i)
      ASSERT_TRUE(is_near(single[i], exact[i], 1e-4)) << points << " points, value " << i;
  }
}

std::string refusal_of(const std::string& text) {
  return refusal([&] {
    make_model(gas_scene("spectrum = { range = [2100, 2101], step = 0.01 }\nspecies.CO.computed = true" + text +
                         std::string(kProbe)));
  });
}

TEST(GasRefusals, NameThePlaceTheValueAndTheCure) {
  EXPECT_TRUE(mentions(refusal_of(slab(0, 1, "temperature = -40")), {"scene.toml:7", "temperature is -40", "273.15"}));
  EXPECT_TRUE(mentions(refusal_of(slab(0, 1, "pressure = 1")), {"scene.toml:3", "no temperature"}));
  EXPECT_TRUE(
      mentions(refusal_of(slab(0, 1, "temperature = 300\npressure = 101325")), {"scene.toml:8", "101325", "atm"}));
  EXPECT_TRUE(mentions(refusal_of(slab(0, 1, "temperature = 300\nmole_fractions.CO = 10")),
                       {"scene.toml:8", "fraction of CO is 10", "percentage"}));
  EXPECT_TRUE(mentions(refusal_of(slab(0, 1, "temperature = 300\nmole_fractions = { CO = 0.6, N2 = 0.7 }")),
                       {"scene.toml:8", "add up to 1.3"}));
  EXPECT_TRUE(mentions(refusal_of(slab(0, 1, "temperature = 300\nmole_fractions.CO2 = 0.1")),
                       {"no species \"CO2\"", "[species.CO2]"}));
  EXPECT_TRUE(mentions(refusal_of(slab(0, 1, "temperature = 20000\nmole_fractions.CO = 0.1")),
                       {"scene.toml:7", "20000 K", "partition sum", "never"}));
  EXPECT_EQ(refusal_of(slab(0, 1, "temperature = 20000")), "(accepted)");
  EXPECT_TRUE(mentions(refusal_of("\n[[volume]]\nshape = 'disc'\nradius = 1\ntemperature = 300"),
                       {"scene.toml:4", "encloses no gas"}));
}

TEST(GasRefusals, OfFieldsAndTables) {
  const auto refused = [](const std::function<void(Scene&)>& spoil) {
    Scene scene = plume_scene(2, 4, 1, 1);
    spoil(scene);
    return refusal([&] { make_model(scene); });
  };
  EXPECT_TRUE(
      mentions(refused([](Scene& scene) { scene.volumes[0].temperature = Quantity("t"); }), {"no field \"t\"", "T"}));
  EXPECT_TRUE(mentions(refused([](Scene& scene) { scene.volumes[0].temperature = Quantity("T", 1, -400); }),
                       {"temperature (field \"T\") is -", "at point 0"}));
  EXPECT_TRUE(mentions(refused([](Scene& scene) { scene.volumes[0].temperature = 299; }),
                       {"299 K", "covers only 300 to 1800 K"}));
  EXPECT_TRUE(mentions(refused([](Scene& scene) { scene.volumes[0].pressure = 2.5; }),
                       {"2.5 atm", "covers only 0.5 to 2 atm"}));
  EXPECT_TRUE(mentions(refused([](Scene& scene) { scene.spectrum.points.push_back(2500); }),
                       {"the spectrum reaches 2500 cm-1"}));
  EXPECT_TRUE(mentions(refused([](Scene& scene) {
                         scene.species["CO"].lines =
                             std::make_shared<LineList>(LineList{{{.wavenumber = 2200, .molecule = 2}}});
                       }),
                       {"\"CO\" has a line of CO2"}));
}

TEST(GasWarnings, SayWhatIsDoubtful) {
  SKIP_WITHOUT_DATA();
  const auto warnings = [](const std::string& spectrum, double kelvin) {
    return make_model(
               gas_scene(
                   formatted("spectrum = {{ {} }}\nspecies.CO.lines = 'lines/co_hitran_2000-2300.par'", spectrum) +
                   slab(0, 1, formatted("temperature = {}\nmole_fractions.CO = 0.1", kelvin)) + std::string(kProbe)))
        .diagnostics.lines(Severity::warning);
  };
  EXPECT_EQ(warnings("range = [2100, 2110], step = 0.01", 300), std::vector<std::string>{});
  EXPECT_TRUE(any_mentions(warnings("range = [3000, 3010], step = 0.01", 300), {"no line within 25 cm-1"}));
  EXPECT_TRUE(any_mentions(warnings("range = [2100, 2110], step = 0.01", 1500), {"1500 K", "HITEMP"}));
  EXPECT_TRUE(any_mentions(warnings("range = [2100, 2110], step = 1", 300), {"1 cm-1 apart", "as narrow as"}));
}

}  // namespace
}  // namespace fulgor::radiance
