// Booleans of solids, and holes in sheets.
#include <cmath>

#include "core/kernel/scalar.hpp"
#include "support/on_device.hpp"

namespace fulgor::optics {
namespace {

ON_EVERY_DEVICE(BooleanShapes);

std::string made_part(std::string_view keys) { return formatted("[[object]]\nname = 'part'\n{}\n", keys); }

/// A faint absorber takes from a beam in proportion to its volume.
testing::AssertionResult has_volume(const std::string& device, std::string_view keys, double volume) {
  const std::string scene = R"(trace = { rays = 65536, precision = "double" }
    source = [{ type = "beam", fill = "part", direction = [1, 2, 3], irradiance = 1e6 }]
    material.tint = { index = 1, absorption = 1e-7 }
    )" + made_part(keys) + "material = 'tint'";
  const double found = trace_on(device, scene_from(scene)).absorbed.at("part") / 1e-7;
  if (std::abs(found / volume - 1) < 3e-3) return testing::AssertionSuccess();
  return testing::AssertionFailure() << found << " for " << volume;
}

TEST_P(BooleanShapes, HaveTheVolumesOfTheirClosedForms) {
  constexpr std::string_view kRod = "shape = 'cylinder'\nradius = 2\nlength = 10\n";
  constexpr std::string_view kAcross =
      "[{ name = 'cross', shape = 'cylinder', radius = 2, length = 10, rotation = [90, 0, 0] }]";
  const double rod = 40 * kPi<double>, shared = 16 * 8 / 3.0;  // The solid of Steinmetz.
  EXPECT_TRUE(has_volume(GetParam(), formatted("{}intersect = {}", kRod, kAcross), shared));
  EXPECT_TRUE(has_volume(GetParam(), formatted("{}unite = {}", kRod, kAcross), 2 * rod - shared));
  EXPECT_TRUE(has_volume(GetParam(), formatted("{}subtract = {}", kRod, kAcross), rod - shared));
  // A paraboloid has half the volume of its cylinder.
  EXPECT_TRUE(has_volume(
      GetParam(),
      "shape = 'box'\nsize = [10, 10, 8]\nsubtract = [{ name = 'bowl', shape = 'revolution', profile = [[0, 0], "
      "{ to = [4, 4], control = [2, 0] }, [0, 4]] }]",
      800 - 32 * kPi<double>));
}

TEST_P(BooleanShapes, ASheetPassesLightThroughItsHoles) {
  const std::string scene = R"(units = "in"
    trace.rays = 65536
    source = [{ type = "beam", size = [8, 8], position = [0, 0, -1] }]
    )" + made_part(R"(shape = "rectangle"
    size = [10, 10]
    subtract = [{ name = "hole", shape = "cylinder", radius = 0.5, length = 1, array = { count = [3, 2, 1], spacing = [2, 3, 0] } }])");
  EXPECT_NEAR(trace(scene).power.escaped, 6 * kPi<double> / 4 / 64, 3e-4);
}

TEST_P(BooleanShapes, ACornerCubeSendsLightBack) {
  // The diagonal of the cube is turned onto the z axis.
  const std::string scene =
      "trace.rays = 4096\nsource = [{ type = 'beam', radius = 3, position = [0, 0, -5], angles.y = 4 }]\n"
      "far_field = [{ name = 'back', direction = [0, -0.0697564737, -0.9975640503], half_angle = 1e-3 }]\n"
      "finish.clear.transmit = 1\nface.part.z_min.finish = 'clear'\n" +
      made_part(R"(shape = "cylinder"
    radius = 5
    length = 8
    material = 1.7
    intersect = [{ name = "roof", shape = "box", size = [20, 20, 20], rotation = [45, -35.264389682754654, 0], position = [0, 0, -13.4] }])");
  EXPECT_NEAR(power_on(trace(scene, {"source.1.position=[0, -0.3, -5]"}), "back"), 1, 1e-5);
}

TEST_P(BooleanShapes, APinholeAndASlitHaveTheirAreas) {
  const auto passed = [](std::string_view keys) {
    return trace("trace.rays = 65536\nsource = [{ type = 'beam', size = [0.02, 0.02], position = [0, 0, -1] }]\n" +
                 made_part(keys))
        .power.escaped;
  };
  EXPECT_NEAR(passed("shape = 'cylinder'\nradius = 12.5\nlength = 0.05\nsubtract = [{ name = 'hole', shape = 'cone', "
                     "radius = 0.005, end_radius = 0.03, length = 0.05 }]"),
              kPi<double> / 16, 5e-4);
  EXPECT_NEAR(
      passed("shape = 'disc'\nradius = 12.5\nsubtract = [{ name = 'slit', shape = 'box', size = [0.01, 3, 1] }]"), 0.5,
      1e-4);
}

TEST_P(BooleanShapes, ASheetKeepsItsOutside) {
  // A screen lies on the outside of the first two, and a pipe round the others.
  const std::string around =
      "trace.rays = 1024\nsource = [{ type = 'surface', object = 'part', half_angle = 1 }]\n" + screen("screen", 50) +
      "[[object]]\nname = 'pipe'\nshape = 'tube'\nradius = 40\nlength = 40\ndetector.pixels = [1, 1]\n";
  for (const auto& [keys, outside] :
       {std::pair{"shape = 'disc'\nradius = 5", "screen"},
        {"shape = 'rectangle'\nsize = [12, 12]", "screen"},
        {"shape = 'tube'\nradius = 4\nlength = 5", "pipe"},
        {"shape = 'cone'\nradius = 4\nend_radius = 4.2\nlength = 5", "pipe"},
        {"shape = 'extrusion'\nlength = 5\nprofile = [[4, -4], [4, 4], [-4, 4], [-4, -4], [3.9, -4]]", "pipe"}}) {
    const std::string cut = "\nsubtract = [{ name = 'hole', shape = 'sphere', radius = 0.2, position = [4, 0, 0] }]";
    EXPECT_NEAR(power_on(trace(around + made_part(keys + cut)), outside), 1, 1e-6) << keys;
  }
}

TEST_P(BooleanShapes, AFaceKeepsTheAxesOfItsFinish) {
  const std::string scene = exact_ray("position = [3, -15, 0.5]\ndirection = [0, 1, 0]\npolarization = [1, 0, 0]") +
                            "[finish.sheet]\npolarizer.axis = 20\n[face.part.y_min]\nfinish = 'sheet'\n" +
                            made_part("shape = 'box'\nsize = [20, 20, 2]\nfinish = 'clear'");
  const double whole = trace(scene).power.escaped;
  EXPECT_NEAR(std::abs(2 * whole - 1), std::cos(2 * kPi<double> / 9), 1e-12);  // Malus's law.
  EXPECT_NEAR(
      trace(scene + "subtract = [{ name = 'dent', shape = 'sphere', radius = 1, position = [0, 0, 1] }]").power.escaped,
      whole, 1e-12);
}

TEST(BooleanObjects, CutACadModelAndKeepItsNames) {
  const std::string scene =
      exact_ray("direction = [1, 0, 0]\nposition = [0, 0, 10]") +
      made_part(
          formatted("shape = 'mesh'\nfile = '{}'\nfinish_by_part.hood = 'mirror'\nsubtract = [{{ name = 'port', "
                    "shape = 'cylinder', radius = 1, length = 20, position = [15, 0, 10], rotation = [0, 90, 0] }}]",
                    example("barrel.step").string())) +
      "[face.part.port_side]\nfinish = 'mirror'\n[face.part.1]\nfinish = 'black'\n";
  const Result result = trace_on("cpu", scene_from(scene));
  EXPECT_NEAR(result.power.escaped, 1, 1e-12);
  const Scratch folder;
  save_scene(scene_from(scene), folder / "scene.toml");
  EXPECT_EQ(trace_on("cpu", load_scene(folder / "scene.toml")).digest, result.digest);
}

TEST(BooleanObjects, ThatCannotBeMadeAreRefusedByName) {
  const auto outcome = [](std::string_view keys) {
    return trace_on("cpu", scene_from(exact_ray() + made_part(formatted("shape = 'sphere'\nradius = 1\n{}", keys))));
  };
  const auto refusal_of = [&](std::string_view keys) { return refusal([&] { outcome(keys); }); };
  EXPECT_TRUE(mentions(refusal_of("subtract = [{ name = 'all', shape = 'sphere', radius = 2 }]"),
                       {"scene.toml:", "\"part\"", "nothing is left", "\"all\""}));
  EXPECT_TRUE(mentions(refusal_of("intersect = [{ name = 'far', shape = 'sphere', radius = 1, position = [9, 0, 0] }]"),
                       {"nothing is left", "\"far\""}));
  EXPECT_TRUE(
      mentions(refusal_of("subtract = [{ name = 'sheet', shape = 'disc', radius = 2 }]"), {"no single inside"}));
  EXPECT_TRUE(any_mentions(
      outcome("subtract = [{ name = 'far', shape = 'sphere', radius = 1, position = [9, 0, 0] }]").warnings,
      {"\"far\" changes nothing"}));
}

}  // namespace
}  // namespace fulgor::optics
