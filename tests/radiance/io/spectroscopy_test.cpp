#include <algorithm>

#include "core/format.hpp"
#include "radiance/io/spectroscopy_files.hpp"
#include "support/damage.hpp"

namespace fulgor::radiance {
namespace {

/// An invented line, with every field touching the next.
std::string par_record(std::string_view kind = " 51", double wavenumber = 2100.5,
                       std::string_view strength = "1.250E-020", std::string_view energy = "12345.6789") {
  return formatted("{}{:12.6f}{} 1.000E+01.06250.125{}-.50-.003906{:>79}{:7.1f}{:7.1f}\n", kind, wavenumber, strength,
                   energy, "R  7      ", 17.0, 15.0);
}

auto fields_of(const SpectralLine& l) {
  return std::tuple(l.molecule, l.isotopologue, l.wavenumber, l.strength, l.air_width, l.self_width, l.lower_energy,
                    l.width_exponent, l.air_shift);
}

class SpectroscopyFile : public testing::Test {
 protected:
  NamedFile named(const std::filesystem::path& file) { return {file, "gas.toml:4", diagnostics, 1}; }
  NamedFile saved(const std::string& text) { return named(scratch.write("data.txt", text)); }

  std::vector<SpectralLine> lines(const std::string& text, const std::string& species = "CO",
                                  std::array<double, 2> window = {0, 1e5}) {
    return read_lines(saved(text), species, window).lines;
  }
  std::string line_refusal(const std::string& text, const std::string& species = "CO") {
    return refusal([&] { lines(text, species); });
  }
  AbsorptionTable table(const std::string& text, SpectralUnit unit = SpectralUnit::per_cm) {
    return read_absorption_table(saved(text), unit);
  }
  std::string table_refusal(const std::string& text) {
    return refusal([&] { table(text); });
  }

  Scratch scratch;
  Diagnostics diagnostics;
  const std::string three = par_record() + par_record(" 52", 2200) + par_record(" 53", 2300);
};

TEST_F(SpectroscopyFile, CutsRecordsByColumn) {
  ASSERT_EQ(par_record().size(), 161);
  EXPECT_EQ(fields_of(lines(par_record()).at(0)),
            std::tuple(5, 1, 2100.5, 1.25e-20, 0.0625F, 0.125F, 12345.6789, -0.5F, -0.003906F));
  EXPECT_EQ(lines(par_record("231", 12345.678901), "hcn").at(0).wavenumber, 12345.678901);
  for (const auto& [kind, number] : {std::pair{" 29", 9}, {" 20", 10}, {" 2A", 11}, {"02B", 12}})
    EXPECT_EQ(lines(par_record(kind), "CO2").at(0).isotopologue, number);
  for (const char* strength : {" 2.700-164", "2.700E-164", "2.700e-164", "2.700D-164"})
    EXPECT_EQ(lines(par_record(" 51", 2000, strength)).at(0).strength, 2.7e-164) << strength;
  EXPECT_TRUE(diagnostics.empty());
}

TEST_F(SpectroscopyFile, ReadsLinesHoweverTheyAreSaved) {
  std::vector<std::string> texts = saved_otherwise(three);
  texts.insert(texts.end(), {replaced(three, "\n", "\r\r\n"), replaced(three, "\n", "\n \n"),
                             "HITRAN 2020, CO from 2000 to 2300\n\n" + three, replaced(three, "\n", "\n# note\n"),
                             three.substr(0, three.size() - 1), replaced(three, "         17.0   15.0", ""),
                             replaced(three, "\n", ",0.0712,#\n"), replaced(three, " 53", "\xEF\xBB\xBF 53")});
  const std::vector<SpectralLine> clean = lines(three);
  for (const std::string& text : texts)
    EXPECT_TRUE(std::ranges::equal(lines(text), clean, {}, fields_of, fields_of)) << text;
  EXPECT_TRUE(diagnostics.empty());
}

TEST_F(SpectroscopyFile, StreamsManyBlocksAndCountsTheirLines) {
  std::string text;
  for (int i = 0; i < 4000; ++i) text += par_record(" 51", 1000 + i);
  for (const std::string& other : saved_otherwise(text)) {
    const std::vector<SpectralLine> kept = lines(other, "CO", {1001, 4998});
    ASSERT_EQ(kept.size(), 3998);
    EXPECT_EQ(kept.back().wavenumber, 4998);
  }
  EXPECT_TRUE(mentions(line_refusal(replaced(text, "\n", "\r\r\n") + " 51 5000.0"), {"data.txt:4001:", "is whole"}));
}

TEST_F(SpectroscopyFile, KeepsTheWantedMolecule) {
  const std::string mixed = par_record(" 11") + three;
  EXPECT_EQ(lines(mixed, "co").size(), 3);
  EXPECT_EQ(lines(mixed, "H2O").size(), 1);
  EXPECT_EQ(lines(three, "exhaust").size(), 3);
  EXPECT_TRUE(mentions(line_refusal(mixed, "CO2"), {"lines of H2O, CO, and none of CO2"}));
  EXPECT_TRUE(mentions(line_refusal(mixed, "exhaust"), {"data.txt:2:", "several molecules", "\"exhaust\""}));
}

TEST_F(SpectroscopyFile, WarnsOfWhatItLeavesOut) {
  EXPECT_TRUE(lines(par_record(" 11", 3050) + three, "CO", {3000, 3100}).empty());
  EXPECT_TRUE(any_mentions(diagnostics, {"No line of CO", "3000 to 3100", "2100.5 to 2300"}));
  EXPECT_EQ(lines(three + par_record(" 51", 2000, " 1.000E-20", "   -1.0000") +
                  par_record(" 51", 2000, " 1.000E-20", "   -0.0000"))
                .size(),
            4);
  EXPECT_TRUE(any_mentions(diagnostics, {"data.txt:4:", "lower energy is unknown", "(1 in all)"}));
  EXPECT_EQ(lines(three + "End of list\n").size(), 3);
  EXPECT_TRUE(any_mentions(diagnostics, {"data.txt:4:", "text after the records"}));
  EXPECT_EQ(lines(three.substr(0, three.size() - 30)).size(), 3);
  EXPECT_TRUE(any_mentions(diagnostics, {"data.txt:3:", "last record is short"}));
  EXPECT_EQ(lines(replaced(three, "0.125", "0.000")).size(), 3);
  EXPECT_TRUE(any_mentions(diagnostics, {"self width of 0", "(3 in all)"}));
}

TEST_F(SpectroscopyFile, RefusesWhatIsNotHitran) {
  for (const std::string& text : {std::string("nu,sw\n2100.5,1e-20\n"), std::string("<!DOCTYPE html>\n<title>Log in"),
                                  std::string(1 << 20, '\0'), three.substr(1), " " + three})
    EXPECT_TRUE(mentions(line_refusal(text), {"data.txt:1:", "not a HITRAN record", ".par"}));
  EXPECT_TRUE(mentions(line_refusal("\n"), {"no HITRAN records"}));
  for (const char* start : {"BZh91AY&SY", "PK\3\4", "\x1F\x8B\x08"})
    EXPECT_TRUE(mentions(line_refusal(start), {"compressed", "Unpack it"}));
  EXPECT_TRUE(mentions(line_refusal(three + "More lines\n" + three), {"data.txt:4:", "\"More lines\""}));
  EXPECT_TRUE(mentions(line_refusal(replaced(three, "\n 53", " 53")), {"data.txt:2:", "more than one record"}));
  for (const char* strength : {"       nan", "-1.000E-20", "          ", "1.000E-20 ", "     2.700"})
    EXPECT_TRUE(mentions(line_refusal(three + par_record(" 51", 2000, strength)), {"data.txt:4:", "columns 16 to 25"}));
  EXPECT_TRUE(mentions(refusal([&] { read_lines(named(scratch / "absent.par"), "CO", {0, 1}); }),
                       {"gas.toml:4", "absent.par"}));
}

TEST_F(SpectroscopyFile, SurvivesDamage) {
  expect_safe_with_damage("a.par", three, 67, [&](const auto& file) {
    for (const SpectralLine& line : read_lines(named(file), "CO", {0, 1e5}).lines)
      EXPECT_TRUE(line.strength >= 0 && line.strength < 1 && line.lower_energy >= 0 && line.air_width >= 0);
  });
  const std::string grid = "point,temperature,cross_section\n1,300,1e-20\n2,300,2e-20\n1,400,3e-20\n2,400,4e-20\n";
  expect_safe_with_damage("a.csv", grid, 36, [&](const auto& file) {
    const AbsorptionTable read = read_absorption_table(named(file), SpectralUnit::um);
    EXPECT_EQ(read.cross_sections.size(), read.points.size() * read.temperatures.size());
  });
}

TEST_F(SpectroscopyFile, ReadsTheStoredLineLists) {
  SKIP_WITHOUT_DATA();
  const auto stored = [&](const std::string& name, const std::string& species) {
    return read_lines(named(data_file("radiance/lines/" + name + ".par")), species, {0, 1e5}).lines;
  };
  EXPECT_EQ(stored("co_hitran_2000-2300", "CO").size(), 573);
  EXPECT_EQ(stored("co2_hitran_2200-2300", "CO2").size(), 11184);
  EXPECT_EQ(stored("co2_hitran_bandhead_2380-2400", "CO2").size(), 332);
  EXPECT_EQ(stored("h2o_hitran2016_2000-2100", "H2O").size(), 864);
  EXPECT_EQ(stored("h2o_hitran_2000-2500", "H2O").size(), 2514);
  const std::vector<SpectralLine> twelve = stored("co2_12iso_thinned_2000-2500", "CO2");
  EXPECT_EQ(twelve.size(), 997);
  for (const auto& [number, count] : {std::pair{10, 6}, {11, 16}, {12, 7}})
    EXPECT_EQ(std::ranges::count(twelve, number, &SpectralLine::isotopologue), count);
  const std::vector<SpectralLine> hot = stored("co_hitemp_4250-4300", "CO");
  EXPECT_EQ(hot.size(), 2067);
  EXPECT_EQ(std::ranges::min(hot, {}, &SpectralLine::strength).strength, 1.574e-200);
  double sum = 0;
  for (const SpectralLine& line : hot) sum += line.strength;
  EXPECT_NEAR(sum / 3.1330982e-20, 1, 1e-7);
  EXPECT_TRUE(diagnostics.empty());
}

TEST_F(SpectroscopyFile, ReadsPartitionSums) {
  using Numbers = std::vector<double>;
  const PartitionSums plain = read_partition_sums(saved("   1      5.00000\r\n   2      5.00190\r\n"), 3);
  EXPECT_EQ(plain.temperatures, Numbers({1, 2}));
  EXPECT_EQ(plain.sums, Numbers({5, 5.0019}));
  EXPECT_EQ(read_partition_sums(saved("Q,T (°C)\n9,100\n8,0\n"), 1).temperatures, Numbers({273.15, 100 + 273.15}));
  const std::string gaps = "T_K,iso1,iso2,iso3\n10,1.5,2.5,3.5\n20,4.5,,6.5\n30,7.5,,\n";
  for (const std::string& text : {gaps, replaced(gaps, ",", "\t"), replaced(replaced(gaps, ",", ";"), ".", ",")}) {
    EXPECT_EQ(read_partition_sums(saved(text), 1).sums, Numbers({1.5, 4.5, 7.5}));
    EXPECT_EQ(read_partition_sums(saved(text), 2).sums, Numbers({2.5}));
    EXPECT_EQ(read_partition_sums(saved(text), 3).temperatures, Numbers({10, 20}));
  }
  const auto said = [&](const std::string& text) { return refusal([&] { read_partition_sums(saved(text), 2); }); };
  EXPECT_TRUE(mentions(said(replaced(gaps, ",", " ")), {"data.txt:3:", "3 numbers"}));
  EXPECT_TRUE(mentions(said("T,iso1\n1,2\n"), {"named iso2"}));
  EXPECT_TRUE(mentions(said("1 2 3\n"), {"named iso2"}));
  EXPECT_TRUE(mentions(said("T (eV),Q\n1,2\n"), {"\"T (eV)\"", "not known"}));
  EXPECT_TRUE(mentions(said("T,ln Q\n1,2\n"), {"logarithmic"}));
  EXPECT_TRUE(mentions(said("1 2\n1 3\n"), {"data.txt:2:", "twice"}));
  EXPECT_TRUE(mentions(said("1 20\n2 3"), {"data.txt:2:", "never fall"}));
}

TEST_F(SpectroscopyFile, PutsRowsInAnyOrderOnTheirGrid) {
  std::vector<std::string> rows(12);
  for (int i = 0; i < 12; ++i)
    rows[i] = formatted("{},{}e-20,{},{}\n", 1 + i / 6, i, 2000 + i % 3, 300 + i / 3 % 2 * 100);
  std::ranges::shuffle(rows, std::mt19937(1));
  std::string text = "Pressure,Cross section,point,TEMPERATURE\n";
  for (const std::string& row : rows) text += row;
  for (const std::string& other : saved_otherwise(text)) {
    const AbsorptionTable read = table(other);
    EXPECT_EQ(read.points, std::vector<double>({2000, 2001, 2002}));
    EXPECT_EQ(read.temperatures, std::vector<double>({300, 400}));
    EXPECT_EQ(read.pressures, std::vector<double>({1, 2}));
    for (int i = 0; i < 12; ++i) EXPECT_DOUBLE_EQ(read.cross_sections.at(i), i * 1e-20);
    EXPECT_TRUE(read.overlaps.empty());
  }
  EXPECT_TRUE(
      mentions(table_refusal(replaced(text, "2,7e-20,2001,300\n", "")), {"no row for 2001 cm-1 at 300 K and 2 atm"}));
  EXPECT_TRUE(mentions(table_refusal(replaced(text, "2,11e-20,2002,400\n", "")), {"no row for 2002 cm-1 at 400 K"}));
  EXPECT_TRUE(mentions(table_refusal(text + rows[0]), {"data.txt:14:", "line 2 has"}));
}

TEST_F(SpectroscopyFile, HonoursUnitsInHeadings) {
  const std::string text =
      "wavelength (nm),T [°C],p_hPa,cross_section (m²/molecule)\n4000,0,1013.25,1e-24\n5000,0,1013.25,2e-24\n";
  const AbsorptionTable read = table(text);
  EXPECT_EQ(read.points, std::vector<double>({2000, 2500}));
  EXPECT_EQ(read.temperatures, std::vector{273.15});
  EXPECT_EQ(read.pressures, std::vector{1.0});
  EXPECT_DOUBLE_EQ(read.cross_sections.at(0), 2e-20);
  EXPECT_EQ(table(text, SpectralUnit::um).points, std::vector<double>({4, 5}));
  for (const std::string header : {"wavenumber,T,sigma", "point (cm⁻¹),T,sigma", "point,T,sigma\n1/cm,K,cm^2"}) {
    const AbsorptionTable other = table(header + "\n2000,300,1e-20\n", SpectralUnit::um);
    EXPECT_EQ(other.points, std::vector{5.0}) << header;
    EXPECT_TRUE(other.pressures.empty());
  }
  for (const std::string header :
       {"point (GHz),T,p,sigma", "wavenumber (nm),T,p,sigma", "point,T (eV),p,sigma", "point,T,p (psi),sigma",
        "point,T,p,sigma (cm2/mol)", "point,T,p,sigma (cm⁻¹)", "point,T,p,sigma (1e-20 cm2)"})
    EXPECT_TRUE(mentions(table_refusal(header + "\n1,2,3,0\n"), {"data.txt:1:", "the unit of"})) << header;
}

TEST_F(SpectroscopyFile, RefusesUnfitTables) {
  EXPECT_TRUE(mentions(table_refusal("wavelength,T,sigma\n1,300,0\n"), {"would be taken in cm-1"}));
  EXPECT_TRUE(mentions(table_refusal("point (nm in air),T,sigma\n1,300,0\n"), {"is in air"}));
  EXPECT_TRUE(mentions(table_refusal("# Pressures in bar\npoint,T,p,sigma\n1,300,1,0\n"), {"\"p\" has no unit"}));
  EXPECT_TRUE(mentions(table_refusal("1,300,0\n"), {"names the 3 columns"}));
  EXPECT_TRUE(mentions(table_refusal("point,T,k\n1,300,0\n"), {"no column of cross_section"}));
  EXPECT_TRUE(mentions(table_refusal("point,T,presure,sigma\n1,300,1,0\n"), {"\"presure\" is not known"}));
  EXPECT_TRUE(mentions(table_refusal("point,T,temp,sigma\n1,300,1,0\n"), {"the same thing"}));
  EXPECT_TRUE(mentions(table_refusal("point,T,sigma\n1,-40,0\n"), {"data.txt:2:", "temperature is -40 K"}));
  EXPECT_TRUE(mentions(table_refusal("point,T,sigma\n1,300,-1e-25\n"), {"cross_section is -1e-25"}));
  table("point,T,sigma,run\n1,300,0,7\n");
  EXPECT_TRUE(any_mentions(diagnostics, {"left out", "\"run\""}));
}

TEST_F(SpectroscopyFile, ReadsMalkmusTables) {
  const std::string text = "point,temperature,cross_section,overlap\n2025,300,2e-20,0.5\n2000,300,0,0\n";
  const auto read = [&](const std::string& any) { return read_malkmus_table(saved(any), SpectralUnit::per_cm); };
  EXPECT_EQ(read(text).cross_sections, std::vector({0.0, 2e-20}));
  EXPECT_EQ(read(text).overlaps, std::vector({0.0, 0.5}));
  EXPECT_TRUE(read(text).pressures.empty());
  EXPECT_TRUE(mentions(table_refusal(text), {"as malkmus"}));
  EXPECT_TRUE(mentions(refusal([&] { read(replaced(text, "0.5", "0")); }), {"data.txt:2:", "overlap is 0"}));
  EXPECT_TRUE(mentions(refusal([&] { read(replaced(text, "overlap", "p")); }), {"no column of pressure"}));
  EXPECT_TRUE(mentions(refusal([&] { read(replaced(text, "overlap", "width")); }), {"no column of overlap"}));
}

}  // namespace
}  // namespace fulgor::radiance
