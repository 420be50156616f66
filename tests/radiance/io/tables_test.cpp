// The text tables of a radiance scene: regions, atmospheres, rays and curves.
#include "radiance/io/gas_tables.hpp"
#include "radiance/io/sensor_tables.hpp"
#include "support/damage.hpp"

namespace fulgor::radiance {
namespace {

/// For a scene in metres and cm-1.
class RadianceTables : public testing::Test {
 protected:
  NamedFile named(const std::filesystem::path& path) { return {path, "scene.toml:3", diagnostics, 1000}; }
  NamedFile saved(const std::string& text, const std::string& name = "t.csv") {
    return named(scratch.write(name, text));
  }
  AtmosphereProfile air(const std::string& text) { return read_atmosphere({saved(text)}); }

  /// Converted values are within a few roundings.
  static void expect_values(const std::vector<double>& values, const std::vector<double>& expected) {
    ASSERT_EQ(values.size(), expected.size());
    for (std::size_t i = 0; i < values.size(); ++i) EXPECT_DOUBLE_EQ(values[i], expected[i]);
  }

  using Faults = std::initializer_list<std::pair<const char*, const char*>>;
  void expect_refused(const auto& read, Faults faults) {
    for (const auto& fault : faults) EXPECT_TRUE(mentions(refusal([&] { read(saved(fault.first)); }), {fault.second}));
  }

  Scratch scratch;
  Diagnostics diagnostics;
};

TEST_F(RadianceTables, RegionsAreReadHoweverTheyAreSaved) {
  const std::string text = "id,temperature,pressure,CO,gas_b\n4,600.5,2,0.1,0\n\n9,1500,1,0,0.25\n";
  std::vector<std::string> texts = saved_otherwise(text);
  texts.insert(texts.end(), {text, replaced(replaced(text, ",", ";"), ".", ","), replaced(text, ",", "\t"),
                             replaced(text, "id,temperature,pressure", "Region ID,T (K),P [atm]")});
  for (const std::string& variant : texts) {
    const Regions regions = read_regions(saved(variant));
    EXPECT_EQ(regions.ids, (std::vector<std::int64_t>{4, 9}));
    expect_values(regions.temperature, {600.5, 1500});
    expect_values(regions.pressure, {2, 1});
    expect_values(regions.mole_fractions.at("gas_b"), {0, 0.25});
    EXPECT_EQ(regions.mole_fractions.size(), 2U);
    EXPECT_EQ(regions.lines, (std::vector<std::int64_t>{2, 4}));
    EXPECT_EQ(regions.file, (scratch / "t.csv").string());
  }
  EXPECT_TRUE(diagnostics.empty());
}

TEST_F(RadianceTables, UnitsOfRegionsAreHonoured) {
  const Regions regions =
      read_regions(saved("id,Temp (°C),pressure_kPa,absorption (1/cm),soot (ppm),H2O %,CO_ppm,x_CO2,NO,OH (-)\n"
                         "1,26.85,202.65,0.02,3,12,50,0.1,4%,0.5\n"));
  expect_values(regions.temperature, {300});
  expect_values(regions.pressure, {2});
  expect_values(regions.absorption, {2});
  expect_values(regions.soot, {3e-6});
  for (const auto& [gas, fraction] :
       std::map<std::string, double>{{"H2O", 0.12}, {"CO", 5e-5}, {"CO2", 0.1}, {"NO", 0.04}, {"OH", 0.5}})
    expect_values(regions.mole_fractions.at(gas), {fraction});
  expect_values(read_regions(saved("id,T,p\n,K,bar\n1,300,1.01325\n")).pressure, {1});
  expect_values(read_regions(saved("id,T (F)\n1,212\n")).temperature, {373.15});
}

TEST_F(RadianceTables, FaultsOfRegionsAreNamed) {
  expect_refused(read_regions, {{"1,300\n", "t.csv:1: no line above names the 2 columns"},
                                {"id,CO\n1,0.1\n", "t.csv:1: there is no column of temperature"},
                                {"temperature,CO\n300,0.1\n", "there is no column of id"},
                                {"id,T\n1,300\n2.5,300\n", "t.csv:3: the id is 2.5"},
                                {"id,T,Temp\n1,300,300\n", R"("T" and "Temp" name the same thing)"},
                                {"id,T,CO,co\n1,300,0,0\n", "name the same thing"},
                                {"id,T (eV)\n1,3\n", "the unit of \"T (eV)\" is not known"},
                                {"id,T,CO (kg/kg)\n1,300,0.1\n", "is not known"},
                                {"id,T,CO mass fraction\n1,300,0.1\n", "is not known"},
                                {"id,T\n1,30%\n", "percent signs"},
                                {"# Pressures are in bar\nid,T,p\n1,300,2\n", R"("p" has no unit)"},
                                {"id,T,p,CO\n,C,atm,\n1,30,2,0\n", R"("T" has no unit)"}});
}

TEST_F(RadianceTables, AnAtmosphereIsTheSameInAnyUnitsAndOrder) {
  for (const char* text :
       {"z,p,t,n,CO\n0,1013.25,288,2e19,0.15\n1.5,506.625,278,1e19,0.1\n",
        "Altitude (m),Pressure (Pa),Temperature (K),CO (ppb)\n1500,50662.5,278,100\n0,101325,288,150\n",
        "height,pressure,temp,CO\nm,atm,degC,fraction\n0,1,14.85,1.5e-7\n1500,0.5,4.85,1e-7\n",
        "# z [km] p [mbar] T [K] air [cm-3] x_CO\n1.5 506.625 278 1e19 1e-7\n0 1013.25 288 2e19 1.5e-7\n",
        "z (m),p (atm),t,CO (ppm)\nm,atm,K,ppm\n0,1,288,0.15\n1500,0.5,278,0.1\n",
        "t_K,z_km,p_hPa,CO_ppmv\n288,0,1013.25,0.15\n278,1.5,506.625,0.1\n"}) {
    SCOPED_TRACE(text);
    const AtmosphereProfile profile = air(text);
    expect_values(profile.altitudes, {0, 1.5});
    expect_values(profile.pressure, {1, 0.5});
    expect_values(profile.temperature, {288, 278});
    expect_values(profile.mole_fractions.at("CO"), {1.5e-7, 1e-7});
    EXPECT_EQ(profile.mole_fractions.size(), 1U);
  }
  EXPECT_TRUE(diagnostics.empty());
  EXPECT_EQ(air("altitude,pressure,temperature\n1,900,280\n0,1000,290\n").lines, (std::vector<std::int64_t>{3, 2}));
  EXPECT_TRUE(any_mentions(diagnostics, {R"(t.csv:1: No unit is stated for "altitude", "pressure")"}));
}

TEST_F(RadianceTables, FaultsOfAnAtmosphereAreNamed) {
  expect_refused([](const NamedFile& file) { read_atmosphere({file}); },
                 {{"p,t\n1000,280\n", "there is no column of altitude"},
                  {"z,CO\n0,1\n", "there is no column of temperature"},
                  {"z,t\n0,280\n2,270\n1,275\n3,260\n", "t.csv:4: the altitude 1 km follows 2 km"},
                  {"z (mi),t\n0,280\n", "is not known"},
                  {"z,t,H2O_gkg\n0,280,5\n", "is not known"},
                  {"z,t,n_CO (cm-3)\n0,280,5\n", "is not known"},
                  {"Heights in m\nz,t\n0,280\n", R"("z" has no unit)"}});
  const NamedFile first = saved("z,t\n0,280\n1,270\n2,260\n", "a.csv");
  expect_refused([&](const NamedFile& file) { read_atmosphere({first, file}); },
                 {{"z,CO\n0,1\n2,1\n", "a.csv:3: "}, {"z,CO\n0,1\n1,1\n2,1\n3,1\n", "a.csv has no level at 3 km"}});
}

TEST_F(RadianceTables, AfglTablesAreJoinedAndTheFirstWins) {
  SKIP_WITHOUT_DATA();
  const auto afgl = [&](const std::string& table) {
    return named(data_file("radiance/atmosphere/afgl1986_table_" + table + ".csv"));
  };
  const AtmosphereProfile standard = read_atmosphere({afgl("1f")});
  EXPECT_TRUE(diagnostics.empty());
  EXPECT_EQ(standard.altitudes.size(), 50U);
  EXPECT_EQ(standard.altitudes.back(), 120);
  EXPECT_DOUBLE_EQ(standard.pressure[0], 1013 / 1013.25);
  EXPECT_DOUBLE_EQ(standard.mole_fractions.at("CO")[0], 1.5e-7);
  const AtmosphereProfile tropical = read_atmosphere({afgl("1a"), afgl("2a")});
  EXPECT_DOUBLE_EQ(tropical.mole_fractions.at("CO2")[0], 330e-6);
  EXPECT_GT(tropical.mole_fractions.at("H2O")[0], 0.02);
  EXPECT_EQ(tropical.mole_fractions.size(), 7U);
  EXPECT_TRUE(any_mentions(diagnostics, {"table_2a.csv: These columns are left out", "CO, H2O, O3."}));
}

TEST_F(RadianceTables, RaysAreReadWithOrWithoutAHeader) {
  for (const char* text : {"1,2,3,0,0.5,1\n", "x,y,z,dx,dy,dz\n1,2,3,0,0.5,1\n", "1 2 3 0 0.5 1\n",
                           "ray,DX,DY,DZ,X (mm),Y (mm),Z (cm)\n7,0,0.5,1,1000,2000,300\n",
                           "x,y,z,l,m,n\nmm,mm,mm,-,-,-\n1000,2000,3000,0,0.5,1\n"}) {
    const SightLine ray = read_ray_list(saved(text)).rays.at(0);
    EXPECT_EQ(ray.position, (Vector{1, 2, 3})) << text;
    EXPECT_EQ(ray.direction, (Vector{0, 0.5, 1})) << text;
  }
  EXPECT_TRUE(diagnostics.empty());
  expect_refused(read_ray_list, {{"1,2,3,0,1\n", "t.csv:1: the table has 5 columns"},
                                 {"n/a,2,3,0,0,1\n1,2,3,0,0,1\n", "looks like a row"},
                                 {"x,y,z,dx,dy\n1,2,3,0,1\n", "there is no column dz"},
                                 {"x,y,z,dx,dy,dz,weight\n1,2,3,0,0,1,2\n", R"("weight" is not known)"},
                                 {"x,y,z,dx (deg),dy,dz\n1,2,3,0,0,1\n", "is not known"},
                                 {"# positions in mm\n1,2,3,0,0,1\n", "has no unit"},
                                 {"1,2,3,0,0,1\n1,2,3,0,0,0\n", "t.csv:2: the direction is 0, 0, 0"}});
}

TEST_F(RadianceTables, AFilterTakesItsUnitsFromItsHeading) {
  using enum SpectralUnit;
  for (const auto& [text, unit] : std::initializer_list<std::pair<const char*, std::optional<SpectralUnit>>>{
           {"4,0.25\n5,0.5\n", std::nullopt},
           {"Wavelength (µm),Transmission (%)\n5,50\n4,25\n", um},
           {"%T;wavelength/nm\n25;4\n50;5\n", nm},
           {"wavenumber,T\n4,25%\n5,50%\n", per_cm},
           {"nu (cm⁻¹),response (a.u.)\n4,0.25\n5,0.5\n", per_cm},
           {"point,T\n1/cm,%\n4,25\n5,50\n", per_cm}}) {
    SCOPED_TRACE(text);
    const Curve curve = read_filter(saved(text), std::nullopt);
    EXPECT_EQ(curve.unit, unit);
    expect_values(curve.points, {4, 5});
    expect_values(curve.values, {0.25, 0.5});
  }
  EXPECT_TRUE(diagnostics.empty());
  EXPECT_FALSE(read_filter(saved("wavelength,T\n4,0\n5,1\n"), um).unit);
  expect_values(read_filter(saved("4,-0.001\n5,1.01\n"), um).values, {0, 1});
  EXPECT_TRUE(any_mentions(diagnostics, {"by up to 0.01"}));
  expect_refused([](const NamedFile& file) { read_filter(file, std::nullopt); },
                 {{"4,25\n5,50\n", "t.csv:1: the curve is 25"},
                  {"wavelength,T\n4,0\n5,1\n", "it would be taken in cm-1"},
                  {"frequency (THz),T\n4,0\n5,1\n", "is not known"},
                  {"wavelength in air (nm),T\n4,0\n5,1\n", "is in air"},
                  {"nm,OD\n4,0\n5,1\n", "logarithmic"},
                  {"nm,R (A/W)\n4,0\n5,1\n", "is not known"},
                  {"Wavelengths are in nm.\n4,0\n5,1\n", "has no unit"},
                  {"4,0\n4,1\n", "t.csv:2: line 1 has another value at 4"},
                  {"4,0,1\n5,1,1\n", "3 columns"}});
}

TEST_F(RadianceTables, ASlitHasAnyHeight) {
  const Curve slit = read_slit(saved("offset (nm),counts\n2,0\n0,900\n-1,0\n"), std::nullopt);
  expect_values(slit.points, {-1, 0, 2});
  expect_values(slit.values, {0, 900, 0});
}

TEST_F(RadianceTables, DamagedTablesAreReadOrRefused) {
  using Path = const std::filesystem::path&;
  expect_safe_with_damage("r.csv", "id,T (K),CO_ppm\n1,300,5\n2,400,6\n", 0,
                          [&](Path path) { read_regions(named(path)); });
  expect_safe_with_damage("a.csv", "z,p,t,x_CO\n1,900,280,0\n0,1000,290,0\n", 0,
                          [&](Path path) { read_atmosphere({named(path), named(path)}); });
  expect_safe_with_damage("s.csv", "x,y,z,dx,dy,dz\n1,2,3,0,0,1\n", 0, [&](Path path) { read_ray_list(named(path)); });
  expect_safe_with_damage("f.csv", "nm,T (%)\n4,25\n5,50\n", 0,
                          [&](Path path) { read_filter(named(path), std::nullopt); });
}

}  // namespace
}  // namespace fulgor::radiance
