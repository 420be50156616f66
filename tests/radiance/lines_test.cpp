// Spectra from real lines, against sums that other codes made.
#include <numeric>
#include <sstream>

#include "core/format.hpp"
#include "fulgor/radiance.hpp"
#include "radiance/spectroscopy/tables/line_sums.hpp"
#include "support/gas.hpp"

namespace fulgor::radiance {
namespace {

class OnRealLines : public OnGasDevice {
 protected:
  void SetUp() override { SKIP_WITHOUT_DATA(); }
};
FOR_EVERY_DEVICE(Lines, OnRealLines);

constexpr std::string_view kCo = "co_hitran_2000-2300";
constexpr std::string_view kBandHead = "co2_hitran_bandhead_2380-2400";
constexpr std::string_view kWater = "h2o_hitran2016_2000-2100";

std::string lines_of(std::string_view species, std::string_view file) {
  return formatted("\nspecies.{}.lines = 'lines/{}.par'\n", species, file);
}

std::string gas_of(std::string_view species, double kelvin, double fraction, double pressure = 1) {
  return formatted("temperature = {}\npressure = {}\nmole_fractions.{} = {}", kelvin, pressure, species, fraction);
}

/// Per cm3.
double molecules_at(double kelvin, double pressure) { return pressure * 101325 / (1.380649e-23 * kelvin) * 1e-6; }

/// In cm2, at the scene's points.
std::vector<double> cross_sections_on(const std::string& device, const Scene& scene, LineConditions gas) {
  const Model model = make_model(scene);
  ItemRunner runner(device_named(device), 50);
  std::vector<double> values;
  for (const float value : line_sums(model.absorbers[0], model.axis, model.settings, runner)({&gas, 1}))
    values.push_back(value * kCrossSectionUnit);
  return values;
}

void keep_lines(Scene& scene, const std::function<bool(const SpectralLine&)>& keep) {
  LineList list = *scene.species.begin()->second.lines;
  std::erase_if(list.lines, std::not_fn(keep));
  scene.species.begin()->second.lines = std::make_shared<LineList>(list);
}

TEST_P(Lines, OneLine) {
  constexpr double kCentre = 2172.756485;
  Scene scene = gas_scene(formatted("spectrum.points = [{}, {}, {}]", kCentre - 0.01, kCentre, kCentre + 0.01) +
                          lines_of("CO", kCo) + slab(0, 0.01, gas_of("CO", 1500, 0.1)) + std::string(kProbe));
  keep_lines(scene, [](const SpectralLine& line) { return line.wavenumber == 2172.758825; });
  in_both_precisions(scene, 1e-5, [](const SensorResult& seen, double tolerance) {
    EXPECT_TRUE(is_near(-std::log(seen.transmittance_spectrum[1]), 0.8497185, tolerance));
    EXPECT_TRUE(is_near(seen.transmittance_spectrum[0], seen.transmittance_spectrum[2], tolerance));
    EXPECT_TRUE(is_near(seen.columns.at("CO").mean, 0.1 * 4.8926266e18, tolerance));
  });
}

// At a very low pressure the lines are Gaussians, and the trapezoid rule gives their areas exactly.
TEST_P(Lines, StrengthsBelowTheSmallestFloat) {
  for (const Precision precision : {Precision::float64, Precision::float32}) {
    Scene scene = gas_scene("spectrum = { range = [4249.5, 4300.5], step = 0.0025, wing = 0.25 }" +
                            lines_of("CO", "co_hitemp_4250-4300") + std::string(kProbe));
    scene.spectrum.precision = precision;
    const auto strength = [&](double kelvin) {
      const std::vector<double> values = cross_sections_on(GetParam(), scene, {kelvin, 1e-8, 0.1});
      return 0.0025 * std::accumulate(values.begin(), values.end(), 0.0);
    };
    EXPECT_TRUE(is_near(strength(296), 3.1330982e-20, 1e-5));
    EXPECT_TRUE(is_near(strength(3000), 2.3219473e-20, 1e-5));
    keep_lines(scene, [](const SpectralLine& line) { return line.strength < 1.17549e-38; });
    EXPECT_NEAR(strength(3000) / 2.3219473e-20, 0.0814, 5e-5);
  }
}

struct StoredSlab {
  std::string_view name, species;
  double transmittance, radiance;
};

void expect_stored_slab(const std::string& device, const StoredSlab& stored) {
  const std::string text = contents(data_file(formatted("radiance/spectra/{}.csv", stored.name)));
  const auto after = [&](std::string_view label) { return text.substr(text.find(label) + label.size(), 80); };
  const LineConditions gas{std::stod(after("T_K=")), std::stod(after("p_atm=")), std::stod(after("mole_fraction="))};
  std::vector<double> absorption;
  std::istringstream rows(text.substr(text.find("k_exact,radiance\n") + 17));
  for (std::string row; std::getline(rows, row);)
    absorption.push_back(std::stod(row.substr(row.find(',', row.find(',') + 1) + 1)));
  const std::string file = after("lines: lines/").substr(0, after("lines: lines/").find(".par"));
  Scene scene = gas_scene(
      formatted("spectrum = {{ range = [{}, {}], step = {} }}", std::stod(after("grid_cm-1: ")),
                std::stod(after(" to ")), std::stod(after(" step "))) +
      lines_of(stored.species, file) +
      slab(0, std::stod(after("path_cm=")) / 100, gas_of(stored.species, gas.temperature, gas.fraction, gas.pressure)) +
      std::string(kProbe));
  for (const auto& [precision, tolerance] : {std::pair{Precision::float64, 1e-5}, {Precision::float32, 1e-4}}) {
    scene.spectrum.precision = precision;
    const std::vector<double> found = cross_sections_on(device, scene, gas);
    ASSERT_EQ(found.size(), absorption.size());
    double worst = 0;
    for (std::size_t i = 0; i < found.size(); ++i)
      worst = max(worst,
                  std::abs(found[i] * gas.fraction * molecules_at(gas.temperature, gas.pressure) / absorption[i] - 1));
    EXPECT_LT(worst, tolerance);
    const SensorResult seen = solve_on(device, scene).sensors.at("probe");
    EXPECT_TRUE(is_near(seen.transmittance.mean, stored.transmittance, tolerance));
    EXPECT_TRUE(is_near(seen.radiance.mean, stored.radiance, tolerance));
  }
}

TEST_P(Lines, SevenStoredSlabsAtEveryPoint) {
  for (const StoredSlab& stored : {StoredSlab{"co_1500K_1atm", "CO", 0.9344230, 338.5504},
                                   {"co_220K_0.01atm", "CO", 0.9989556, 1.290531e-7},
                                   {"co_hitemp_3000K_5atm", "CO", 0.9816257, 75.79245},
                                   {"co2_bandhead_1500K_1atm", "CO2", 0.3812382, 226.0334},
                                   {"co2_296K_1atm", "CO2", 0.9958587, 3.801298e-4},
                                   {"co2_12iso_1000K_1atm", "CO2", 0.9766387, 7.733039},
                                   {"h2o_1200K_1atm", "H2O", 0.8395611, 77.05196}}) {
    SCOPED_TRACE(stored.name);
    expect_stored_slab(GetParam(), stored);
  }
}

/// Sampled at the middles of bins of 0.0025 cm-1.
Scene binned_scene(double from, double to, const std::string& rest) {
  Scene scene = gas_scene(formatted("spectrum.points = [{}, {}]{}{}", from, to, rest, kProbe));
  scene.spectrum.points.clear();
  for (int i = 0; i < std::lround((to - from) / 0.0025); ++i)
    scene.spectrum.points.push_back(from + (i + 0.5) * 0.0025);
  scene.spectrum.widths.assign(scene.spectrum.points.size(), 0.0025);
  return scene;
}

Scene uniform_co() { return binned_scene(2150, 2175, lines_of("CO", kCo) + slab(0, 1, gas_of("CO", 1500, 0.1))); }

std::vector<std::pair<Scene, double>> band_cases() {
  return {{uniform_co(), 120.61291},
          {binned_scene(2380, 2400,
                        lines_of("CO2", kBandHead) + slab(0, 100, gas_of("CO2", 296, 4e-4)) +
                            slab(100, 0.5, gas_of("CO2", 1500, 0.1))),
           121.97281},
          {binned_scene(2025, 2075,
                        lines_of("H2O", kWater) + slab(0, 200, gas_of("H2O", 296, 0.01)) +
                            slab(200, 1, gas_of("H2O", 1200, 0.3))),
           51.419825}};
}

TEST_P(Lines, HotGasBehindColdGas) {
  for (const auto& [scene, radiance] : band_cases())
    in_both_precisions(scene, 1e-5, [&](const SensorResult& seen, double tolerance) {
      EXPECT_TRUE(is_near(seen.radiance.mean, radiance, tolerance));
    });
  EXPECT_TRUE(is_near(probe(uniform_co()).transmittance.mean, 0.72128229, 1e-5));
  EXPECT_TRUE(is_near(probe(load_scene(data_file("../scenes/hot_gas.toml"))).radiance.mean, 51.42, 1e-4));
}

Scene mixture_before_a_wall() {
  return gas_scene("spectrum = { range = [2225, 2275], step = 0.01 }" + lines_of("CO", kCo) +
                   lines_of("CO2", "co2_hitran_2200-2300") + lines_of("H2O", "h2o_hitran_2000-2500") +
                   slab(0, 0.1, "temperature = 1000\nmole_fractions = { CO = 0.05, CO2 = 0.1, H2O = 0.15 }") +
                   "[[wall]]\nshape = 'disc'\nradius = 1\nposition = [0, 0, 0.1]\ntemperature = 500" +
                   std::string(kProbe) + "slit = { width = 2, points = [2240, 2250, 2260] }");
}

TEST_P(Lines, MixtureBeforeAWallThroughASlit) {
  in_both_precisions(mixture_before_a_wall(), 1e-5, [](const SensorResult& seen, double tolerance) {
    EXPECT_TRUE(is_near(seen.radiance.mean, 185.50534, tolerance));
    EXPECT_TRUE(is_near(seen.transmittance.mean, 0.34369965, tolerance));
    const std::array known{3.0436932, 3.916004, 4.3832586};
    for (std::size_t i = 0; i < 3; ++i) EXPECT_TRUE(is_near(seen.spectrum.at(i), known.at(i), tolerance));
  });
}

TEST_P(Lines, GroupsAreCloseAndKnowHowClose) {
  std::vector<std::pair<Scene, double>> cases = band_cases();
  cases.emplace_back(mixture_before_a_wall(), 185.50534);
  for (auto& [scene, radiance] : cases) {
    scene.spectrum.method = Method::groups;
    const Result result = solve(scene);
    const SensorResult& seen = result.sensors.at("probe");
    EXPECT_EQ(result.groups, 32);
    EXPECT_TRUE(is_near(seen.radiance.mean, radiance, scene.species.size() == 1 ? 0.015 : 0.03));
    EXPECT_NEAR(seen.group_error.value().radiance, seen.radiance.mean / radiance - 1, 1e-4);
  }
}

TEST_P(Lines, SkyFromTheGround) {
  const Scene scene =
      gas_scene("spectrum = { range = [2140, 2180], step = 0.001 }" + lines_of("CO", kCo) +
                "[[volume]]\natmosphere = 'atmosphere/afgl1986_table_1f.csv'\ntop = 50" + std::string(kProbe));
  in_both_precisions(scene, 1e-5, [](const SensorResult& seen, double tolerance) {
    EXPECT_TRUE(is_near(seen.columns.at("CO").mean, 2.3799651e18, tolerance));
    EXPECT_TRUE(is_near(seen.transmittance.mean, 0.91212616, tolerance));
    EXPECT_TRUE(is_near(seen.radiance.mean, 0.0048091486, tolerance));
  });
}

// One hexahedron with gradients in temperature, pressure and fraction is tabulated. Thin uniform slabs are not.
TEST_P(Lines, ATableKeepsToItsStatedError) {
  const std::string head =
      "spectrum = { range = [2041, 2042], step = 0.02, wing = 2, table_error = 0.004, step_error = 1e-5 }" +
      lines_of("H2O", kWater);
  std::string slabs;
  constexpr int kSlabs = 200;
  for (int i = 0; i < kSlabs; ++i) {
    const double z = (i + 0.5) / kSlabs;
    slabs += slab(double(i) / kSlabs, 1.0 / kSlabs, gas_of("H2O", 600 + 600 * z, 0.05 + 0.2 * z, 1.5 - 0.5 * z));
  }
  const SensorResult exact = probe(gas_scene(head + slabs + std::string(kProbe)));

  Scene scene = gas_scene(head + std::string(kProbe));
  const CellMesh cube{{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}, {-1, -1, 1}, {1, -1, 1}, {1, 1, 1}, {-1, 1, 1}},
                      {CellKind::hexahedron},
                      {0, 1, 2, 3, 4, 5, 6, 7},
                      {{"z", {0, 0, 0, 0, 1, 1, 1, 1}}}};
  scene.volumes = {{.cells = std::make_shared<CellMesh>(cube),
                    .temperature = Quantity("z", 600, 600),
                    .pressure = Quantity("z", -0.5, 1.5),
                    .mole_fractions{{"H2O", Quantity("z", 0.2, 0.05)}}}};
  MemoryStore cache;
  const Result result = solve_on(GetParam(), scene, {}, {.tables = &cache});
  const TableResult& table = result.tables.at("H2O");
  EXPECT_GT(std::ranges::min(table.nodes), 2);
  EXPECT_LE(table.error, 0.004);
  for (std::size_t i = 0; i < exact.spectrum.size(); ++i)
    EXPECT_TRUE(is_near(result.sensors.at("probe").spectrum[i], exact.spectrum[i], 0.004));

  EXPECT_EQ(solve_on(GetParam(), scene, {}, {.tables = &cache}).digest, result.digest);
  EXPECT_EQ(cache.images.size(), 1);
  scene.spectrum.wing = 1;
  EXPECT_NE(solve_on(GetParam(), scene, {}, {.tables = &cache}).digest, result.digest);
}

TEST_P(Lines, AListTooLongForOnePassGivesTheSumOfItsParts) {
  Scene scene = gas_scene("spectrum = { range = [2200, 2300], step = 2.5 }" + lines_of("CO2", "co2_hitran_2200-2300") +
                          std::string(kProbe));
  const std::vector<double> once = cross_sections_on(GetParam(), scene, {900, 1, 0.1});
  LineList list = *scene.species.at("CO2").lines;
  for (const SpectralLine& line : scene.species.at("CO2").lines->lines) list.lines.insert(list.lines.end(), 3, line);
  scene.species.at("CO2").lines = std::make_shared<LineList>(list);
  const std::vector<double> fourfold = cross_sections_on(GetParam(), scene, {900, 1, 0.1});
  for (std::size_t i = 0; i < once.size(); ++i) EXPECT_TRUE(is_near(fourfold[i], 4 * once[i], 1e-5));
}

}  // namespace
}  // namespace fulgor::radiance
