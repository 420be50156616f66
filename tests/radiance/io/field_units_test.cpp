// The units in the headings of a table over r and z.
#include "core/format.hpp"
#include "fulgor/radiance.hpp"
#include "support/gas.hpp"
#include "support/messages.hpp"

namespace fulgor::radiance {
namespace {

class FieldUnits : public testing::Test {
 protected:
  /// A uniform drum, with `values` in the columns after r and z.
  Scene drum(const std::string& head, const std::string& values, const std::string& keys) {
    folder_.write("a.csv", formatted("{0}\n0,0,{1}\n1,0,{1}\n0,1,{1}\n1,1,{1}\n", head, values));
    const std::string start = "spectrum.points = [2200]\nspecies.CO.computed = true\n[[volume]]\nfile = 'a.csv'\n";
    return parse_scene(start + keys + std::string(kProbe), folder_ / "scene.toml");
  }

  double kelvin(const std::string& heading, const std::string& keys = "") {
    const std::string named = formatted("temperature = {{ field = '{}'{} }}", heading, keys);
    return make_model(drum("r,z," + heading, "400", named)).states[kTemperature];
  }

  Scratch folder_;
};

TEST_F(FieldUnits, AreConvertedOnceHoweverOftenTheSceneIsSaved) {
  const Scene scene = drum("r,z,T (degC),CO (%),p/bar,k [1/cm],fv_ppm,u (m/s)", "400,0.5,2,3,4,5",
                           "temperature = 'T (degC)'\nmole_fractions.CO = 'CO (%)'\npressure = 'p/bar'\n"
                           "absorption = 'k [1/cm]'\nsoot = 'fv_ppm'");
  save(scene, {}, folder_ / "out");
  for (const Scene& each : {scene, load_scene(folder_ / "out/scene.toml")}) {
    const std::vector<double> states = make_model(each).states;
    const std::array expected{673.15, 2 / 1.01325, 300.0, 5.5 * 4e-6, 0.005};
    for (std::size_t i = 0; i < expected.size(); ++i) EXPECT_TRUE(is_near(states[i], expected.at(i), 1e-12)) << i;
    EXPECT_TRUE(each.warnings.empty());
  }
  for (const char* heading : {"T", "T (K)", "T_gas", "T_1"}) EXPECT_EQ(kelvin(heading), 400) << heading;
  for (const char* heading : {"T [°C]", "T_C", "gas temperature in degC"}) EXPECT_DOUBLE_EQ(kelvin(heading), 673.15);
  EXPECT_NEAR(kelvin("T (degF)"), 477.59444, 1e-5);
  for (const auto& [heading, cell] : {std::pair{"CO (%)", "0.5%"}, {"X(CO)", "0.005"}}) {
    const Scene same =
        drum(std::string("r,z,") + heading, cell, formatted("temperature = 400\nmole_fractions.CO = '{}'", heading));
    EXPECT_DOUBLE_EQ(make_model(same).states[kFractions], 0.005);
  }
}

TEST_F(FieldUnits, GiveWayToAScaleOrAnOffset) {
  EXPECT_DOUBLE_EQ(kelvin("T (degC)", ", offset = 273.15"), 673.15);
  EXPECT_DOUBLE_EQ(kelvin("T (degR)", ", scale = 0.5"), 200);
  EXPECT_TRUE(any_mentions(drum("r,z,T (degC)", "400", "temperature = { field = 'T (degC)', scale = 2 }").notes,
                           {"scene.toml:5", "replace those of its unit", "273.15"}));
}

TEST_F(FieldUnits, AreRefusedWhereTheyAreInDoubt) {
  for (const char* heading : {"T (degR)", "T (bar)", "T_f", "T/eV"})
    EXPECT_TRUE(mentions(refusal([&] { kelvin(heading); }), {"scene.toml:5", heading, "K, degC or degF", "scale"}));
  for (const std::string title : {"r and z in mm", "T in degC"})
    EXPECT_TRUE(mentions(refusal([&] { drum(title + "\nr,z,T", "400", "temperature = 'T'"); }),
                         {"a.csv:2", "has no unit", title}));
  EXPECT_TRUE(mentions(refusal([&] { make_model(drum("r,z,T", "-400", "temperature = 'T'")); }),
                       {"a.csv:2", "is -400", "kelvin"}));
}

}  // namespace
}  // namespace fulgor::radiance
