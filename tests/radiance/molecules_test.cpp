#include "radiance/spectroscopy/molecules.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include "radiance/io/spectroscopy_files.hpp"
#include "radiance/scene/keys/spectrum.hpp"
#include "schema/range_checker.hpp"
#include "support/files.hpp"

namespace fulgor::radiance {
namespace {

Species species_with_sums(PartitionSums sums, double molar_mass = 16, int number = 1) {
  return {.origin{"gas.toml:3"},
          .isotopologues{{.origin{"gas.toml:5"},
                          .number = number,
                          .molar_mass = molar_mass,
                          .partition_sums = std::make_shared<PartitionSums>(std::move(sums))}}};
}

TEST(Molecules, HaveHitransNumbersInAnyLetterCase) {
  EXPECT_EQ(molecule_number("h2o"), 1);
  EXPECT_EQ(molecule_number("Co"), 5);
  EXPECT_EQ(molecule_number("HCL"), 15);
  EXPECT_EQ(molecule_number("N2"), 22);
  EXPECT_EQ(molecule_number("SO3"), 47);
  EXPECT_EQ(molecule_number("fuel"), std::nullopt);
  EXPECT_EQ(molecule_name(2), "CO2");
  EXPECT_EQ(molecule_name(99), "molecule 99");
  for (int number = 1; number <= 55; ++number) {
    EXPECT_EQ(molecule_number(molecule_name(number)), number);
    EXPECT_GT(usual_molar_mass(molecule_name(number)), 2);
  }
}

TEST(Molecules, HaveTheirUsualMasses) {
  for (const auto& [name, mass] : std::map<std::string, double>{
           {"co2", 44.01}, {"H2O", 18.015}, {"N2", 28.013}, {"AR", 39.948}, {"ch3cl", 50.488}, {"Air", 28.965}})
    EXPECT_NEAR(usual_molar_mass(name).value_or(0), mass, 6e-4) << name;
  EXPECT_EQ(usual_molar_mass("fuel"), std::nullopt);
  for (const char* name : {"n2", "O2", "H2", "he", "Xe", "AIR"}) EXPECT_TRUE(is_transparent(name)) << name;
  for (const char* name : {"CO", "CH4", "fuel", ""}) EXPECT_FALSE(is_transparent(name)) << name;
}

TEST(BuiltInSums, AreThoseOfTheWorkedLine) {
  const IsotopologueData data = isotopologue_data("CO", {}, 5, 1);
  EXPECT_NEAR(data.partition_sum(296) / 107.42051, 1, 1e-6);
  EXPECT_NEAR(data.partition_sum(1500) / 625.6341, 1, 1e-6);
  EXPECT_EQ(data.molar_mass, 27.994915);
}

TEST(BuiltInSums, FollowThePublishedTables) {
  SKIP_WITHOUT_DATA();
  Diagnostics diagnostics;
  for (const auto& [name, count] : std::map<std::string, int>{{"h2o", 7}, {"co2", 12}, {"co", 6}}) {
    const NamedFile file{data_file("radiance/molecules/q_tips2025_" + name + ".csv"), "", diagnostics, 1};
    for (int number = 1; number <= count; ++number) {
      const Species own = species_with_sums(read_partition_sums(file, number), 0, number);
      const IsotopologueData table = isotopologue_data(name, own, *molecule_number(name), number);
      const IsotopologueData fit = isotopologue_data(name, {}, *molecule_number(name), number);
      ASSERT_EQ(fit.hottest, table.hottest);
      const auto ratio = [&](double kelvin) { return fit.partition_sum(kelvin) / table.partition_sum(kelvin); };
      double worst = 0;
      for (int kelvin = 70; kelvin <= fit.hottest; kelvin += kelvin < 300 ? 1 : 5)
        worst = std::max(worst, std::abs(ratio(kelvin) / ratio(296) - 1));
      // Below 80 K, the cubics through the tables of heavy water stray from any smooth curve.
      EXPECT_LT(worst, name == "h2o" && number > 3 ? 2.3e-6 : 1.1e-6) << name << number;
      EXPECT_NEAR(ratio(296), 1, 1e-6) << name << number;
    }
  }
  EXPECT_TRUE(diagnostics.empty());
}

TEST(OwnSums, AreExactForACubicAndLocalForAQuartic) {
  PartitionSums cubic{{100, 150, 290, 300, 700, 1000}, {}}, quartic{{100, 200, 300, 400, 500, 600}, {}};
  const auto exact = [](double t) { return 2 + t * (0.3 + t * t * 1e-6); };
  for (const double t : cubic.temperatures) cubic.sums.push_back(exact(t));
  const IsotopologueData data = isotopologue_data("CH4", species_with_sums(cubic), 6, 1);
  EXPECT_EQ(std::tie(data.molar_mass, data.coldest, data.hottest), std::tuple(16, 100, 1000));
  for (const double t : {100.0, 120.0, 296.0, 300.0, 999.0, 1000.0})
    EXPECT_NEAR(data.partition_sum(t) / exact(t), 1, 1e-12);
  // The error in t^4 is the product of the distances to the four nodes.
  for (const double t : quartic.temperatures) quartic.sums.push_back(std::pow(t, 4));
  EXPECT_NEAR(isotopologue_data("CH4", species_with_sums(quartic), 6, 1).partition_sum(350),
              std::pow(350, 4) - 150.0 * 50 * 50 * 150, 1e-3);
}

TEST(OwnSums, ReplaceOnlyWhatTheyGive) {
  const Species species = species_with_sums({{100, 200, 300, 400}, {1, 2, 3, 4}}, 0);
  EXPECT_NEAR(isotopologue_data("CO", species, 5, 1).partition_sum(250), 2.5, 1e-12);
  EXPECT_EQ(isotopologue_data("CO", species, 5, 1).molar_mass, 27.994915);
  EXPECT_EQ(isotopologue_data("CO", species, 5, 2).hottest, 9000);
}

TEST(OwnSums, AreRefusedIfUnfit) {
  const auto said = [](const Species& species, int number = 1) {
    return refusal([&] { isotopologue_data("CH4", species, 6, number); });
  };
  const PartitionSums fit{{100, 200, 300, 400}, {1, 2, 3, 4}};
  EXPECT_TRUE(mentions(said(species_with_sums(fit), 2), {"gas.toml:3", "isotopologue 2 of CH4", "number = 2"}));
  EXPECT_TRUE(mentions(said(species_with_sums(fit, 0)), {"gas.toml:5", "molar mass is not built in"}));
  EXPECT_TRUE(
      mentions(refusal([&] { check_ranges(species_with_sums(fit, -4).isotopologues[0]); }), {"molar_mass is -4"}));
  EXPECT_TRUE(mentions(said(species_with_sums({{300, 400, 500, 600}, fit.sums})), {"300 to 600 K", "296 K"}));
  EXPECT_TRUE(mentions(said(species_with_sums({{100, 300}, {1, 2}})), {"2 entries"}));
  EXPECT_TRUE(mentions(said(species_with_sums({fit.temperatures, {1, 2, 3}})), {"3 entries"}));
  EXPECT_TRUE(mentions(said(species_with_sums({{100, 300, 200, 400}, fit.sums})), {"200 after 300"}));
  EXPECT_TRUE(mentions(said(species_with_sums({fit.temperatures, {1, 2, 3, 400}})), {"too far apart"}));
  Species twice = species_with_sums(fit);
  twice.isotopologues.push_back(twice.isotopologues[0]);
  EXPECT_TRUE(mentions(said(twice), {"given twice"}));
}

TEST(ComputedLines, FillTheirWindowAndSaySo) {
  const LineList all = computed_co_lines(0, 1e5), some = computed_co_lines(2172.7, 2172.8);
  EXPECT_EQ(all.lines.size(), 3 * 21 * 2 * 241);
  EXPECT_TRUE(std::ranges::all_of(all.lines, [](const SpectralLine& line) {
    return line.strength > 0 && line.strength < 1e-18 && line.lower_energy >= 0 && line.molecule == 5;
  }));
  EXPECT_EQ(some.file, "computed CO lines");
  ASSERT_FALSE(some.lines.empty());
  for (const SpectralLine& line : some.lines) EXPECT_NEAR(line.wavenumber, 2172.75, 0.05);
  EXPECT_NEAR(std::ranges::max(some.lines, {}, &SpectralLine::strength).wavenumber, 2172.758825, 5e-4);
}

/// The moments, in debye, are from the same potential and dipole, by a dense eigenproblem in 150 sinc functions.
TEST(ComputedLines, HaveTheMomentsOfAnotherMethodInHighBands) {
  const std::vector<SpectralLine> lines = computed_co_lines(0, 1e5).lines;
  for (const auto& [wavenumber, m, moment] : {std::tuple{1885.0972, 1, 0.342192},
                                              {1103.8841, -110, 0.484794},
                                              {3114.9732, 110, 0.156023},
                                              {3413.7378, -45, 0.0661679}}) {
    const SpectralLine& line = *std::ranges::lower_bound(lines, wavenumber - 1e-4, {}, &SpectralLine::wavenumber);
    const double per_wavenumber = 1.438776878 / 296;
    const double population = 0.9865444 * std::exp(-per_wavenumber * line.lower_energy) / 107.42051;
    const double strength = 4.16238e-19 * moment * moment * std::abs(m) * wavenumber * population *
                            -std::expm1(-per_wavenumber * wavenumber);
    EXPECT_NEAR(line.strength / strength, 1, 1e-3) << wavenumber;
  }
}

TEST(ComputedLines, AgreeWithHitranAndHitemp) {
  SKIP_WITHOUT_DATA();
  const std::vector<SpectralLine> computed = computed_co_lines(1900, 4400).lines;
  for (const auto& [name, count, position, strength] :
       {std::tuple{"co_hitran_2000-2300.par", 573, 0.001, 0.04}, {"co_hitemp_4250-4300.par", 157, 0.02, 0.02}}) {
    std::istringstream text(contents(data_file("radiance/lines") / name));
    int compared = 0;
    for (std::string record; std::getline(text, record);) {
      const auto field = [&](int start, int size) { return std::stod(record.substr(start, size)); };
      if (field(2, 1) > 3 || field(67, 15) - field(82, 15) > 2 || field(82, 15) > 20 || field(118, 3) > 120) continue;
      const double wavenumber = field(3, 12), energy = field(45, 10), isotopologue = field(2, 1);
      auto line = std::ranges::lower_bound(computed, wavenumber - position, {}, &SpectralLine::wavenumber);
      line = std::find_if(line, computed.end(), [&](const SpectralLine& any) {
        return any.isotopologue == isotopologue && std::abs(any.lower_energy - energy) < 0.2;
      });
      ASSERT_NE(line, computed.end()) << record;
      EXPECT_NEAR(line->wavenumber, wavenumber, position) << record;
      EXPECT_NEAR(line->strength / field(15, 10), 1, strength) << record;
      EXPECT_NEAR(line->air_width / field(35, 5), 1, 0.04) << record;
      EXPECT_NEAR(line->self_width / field(40, 5), 1, 0.04) << record;
      EXPECT_NEAR(line->width_exponent, field(55, 4), 0.06) << record;
      EXPECT_NEAR(line->air_shift, field(59, 8), 0.002) << record;
      ++compared;
    }
    EXPECT_EQ(compared, count);
  }
}

}  // namespace
}  // namespace fulgor::radiance
