// Solids that touch, nest and overlap, and light that they guide or trap.
#include <cmath>
#include <random>

#include "core/format.hpp"
#include "core/kernel/scalar.hpp"
#include "support/on_device.hpp"

namespace fulgor {
namespace {

ON_EVERY_DEVICE(Solids);

/// What passes a row of clear media at normal incidence, with all its reflections: 1 / (1 + sum of R / (1 - R)).
double passed_by(std::initializer_list<double> indices) {
  double sum = 1;
  for (const double* n = indices.begin(); n + 1 != indices.end(); ++n) sum += square(n[0] - n[1]) / (4 * n[0] * n[1]);
  return 1 / sum;
}

void expect_behind(const std::string& device, const std::string& objects, double expected,
                   const std::string& source = "") {
  for (const auto& [precision, tolerance] :
       {std::pair{"trace.precision=double", 1e-9}, {"trace.precision=single", 2e-6}}) {
    const auto result = trace_on(device, scene_from(exact_ray(source) + objects + screen("behind", 50), {precision}));
    // What was dropped below min_power may or may not have been on its way there.
    EXPECT_NEAR(power_on(result, "behind") + result.power.cut / 2, expected, tolerance + result.power.cut / 2)
        << precision << '\n'
        << objects;
    EXPECT_LT(result.power.cut, 1e-7);
  }
}

TEST_P(Solids, ThatTouchShareOneInterfaceInEitherOrder) {
  const std::string crown = plate("crown", 1, 2.1);
  const std::string flint = plate("flint", 2.1, 3.3, "material = 1.9");
  expect_behind(GetParam(), crown + flint, passed_by({1, 1.5, 1.9, 1}));
  expect_behind(GetParam(), flint + crown, passed_by({1, 1.5, 1.9, 1}));
  expect_behind(GetParam(), crown + plate("flint", 2.11, 3.3, "material = 1.9"), passed_by({1, 1.5, 1, 1.9, 1}));
}

TEST_P(Solids, AGapTooNarrowForSinglePrecisionIsTracedInDouble) {
  const std::string plates = exact_ray() + plate("first", 1, 2) + plate("second", 2.0005, 3) + screen("behind", 50);
  EXPECT_NEAR(power_on(trace(plates), "behind"), passed_by({1, 1.5, 1, 1.5, 1}), 1e-9);
  EXPECT_TRUE(any_mentions(trace(plates, {"trace.precision=single"}).warnings,
                           {"gap of 0.0005 between first and second", "double"}));
  const auto automatic = trace(plates, {"trace.precision=auto"});
  EXPECT_EQ(automatic.precision, Precision::float64);
  EXPECT_NEAR(power_on(automatic, "behind"), passed_by({1, 1.5, 1, 1.5, 1}), 1e-9);
}

TEST_P(Solids, AFinishOnEitherOfTwoTouchingFacesActs) {
  const std::string first = plate("first", 1, 2, "material = 1");
  const std::string second = plate("second", 2, 3, "material = 1");
  for (const char* face : {"first.z_max", "second.z_min"}) {
    const std::string finish = formatted("[finish.dim]\ntransmit = 0.3\n[face.{}]\nfinish = 'dim'\n", face);
    expect_behind(GetParam(), first + second + finish, 0.3);
    expect_behind(GetParam(), second + first + finish, 0.3);
  }
}

TEST_P(Solids, TheLaterOfTwoThatOverlapWins) {
  const std::string tank = plate("tank", 1, 10, "material = 1.33");
  const std::string ball =
      "[[object]]\nname = 'ball'\nshape = 'sphere'\nradius = 2\nposition = [0, 0, 5]\nmaterial = 1.8\n";
  expect_behind(GetParam(), tank + ball, passed_by({1, 1.33, 1.8, 1.33, 1}));
  expect_behind(GetParam(), ball + tank, passed_by({1, 1.33, 1}));
  expect_behind(GetParam(), tank + plate("lid", 8, 12, "material = 1.8"), passed_by({1, 1.33, 1.8, 1}));
  expect_behind(GetParam(), plate("lid", 8, 12, "material = 1.8") + tank, passed_by({1, 1.33, 1.8, 1}));
  const std::string window =
      "[[object]]\nname = 'window'\nshape = 'cylinder'\nradius = 2\nlength = 9\nposition = [0, 0, 5.5]\nmaterial = "
      "1.5\n";
  expect_behind(GetParam(), plate("wall", 1, 10, "material = 2\nfinish = 'black'") + window, passed_by({1, 1.5, 1}));
}

TEST_P(Solids, ALensInWaterHasWaterBetweenItsElements) {
  const std::string lens = R"(
    [[object]]
    name = "lens"
    shape = "prescription"
    position = [0, 0, 3]
    surfaces = [{ radius = 20, thickness = 2, material = 1.7, diameter = 8 }, { radius = -20, thickness = 2, diameter = 8 },
                { thickness = 1, material = 1.6, diameter = 8 }, { diameter = 8 }]
  )";
  expect_behind(GetParam(), plate("tank", 1, 20, "material = 1.33") + lens,
                passed_by({1, 1.33, 1.7, 1.33, 1.6, 1.33, 1}));
  expect_behind(
      GetParam(),
      "[[object]]\nname = 'filter'\nshape = 'box'\nsize = [1, 1, 0.5]\nposition = [0, 0, 6]\nmaterial = 2\n" + lens,
      passed_by({1, 1.7, 1, 2, 1, 1.6, 1}));
}

TEST_P(Solids, ASourceStartsInTheMediumWhereItIs) {
  const std::string glass = plate("glass", 0, 4) + "[face.glass.z_min]\nfinish = 'black'\n";
  expect_behind(GetParam(), glass, 0.96, "position = [0, 0, 2]");
  expect_behind(GetParam(), glass, 1, "position = [0, 0, 4]");
  expect_behind(GetParam(), plate("glass", 0, 4), passed_by({1, 1.5, 1}));  // On the face, it shines through it.
  expect_behind(GetParam(), screen("backing", 0), 1);
}

TEST_P(Solids, ADetectorOnAFaceIsInOpticalContact) {
  for (const char* precision : {"trace.precision=double", "trace.precision=single"}) {
    const auto result = trace(exact_ray() + screen("glued", 2.3, 10) + plate("glass", 1, 2.3), {precision});
    EXPECT_NEAR(power_on(result, "glued"), 0.96, 1e-6);
  }
}

TEST_P(Solids, OfTwoThinSurfacesInOnePlaceTheLaterActsWithAWarning) {
  const auto result =
      trace(exact_ray() + screen("first", 1) + screen("second", 1, 10, "finish = 'clear'") + screen("behind", 2));
  EXPECT_EQ(power_on(result, "first"), 0);
  EXPECT_EQ(power_on(result, "behind"), 1);
  EXPECT_TRUE(any_mentions(result.warnings, {"first and second lie on one another"}));
}

constexpr std::string_view kRod =
    "[[object]]\nname = 'rod'\nshape = 'box'\nsize = [2, 2, 1000]\nposition = [0, 0, 500]\nmaterial = 1.5\n";

TEST_P(Solids, ALightPipeGuidesByTotalReflection) {
  for (const auto& [field, expected] : {std::pair{"[0, 1, 0]", 0.8877482}, {"[1, 0, 0]", 0.9501392}}) {
    const std::string ray = exact_ray(formatted("angles.x = 30\npolarization = {}", field));
    const auto result = trace(ray + std::string(kRod) + target({0.4466094 - std::tan(kPi<double> / 6), 0, 1001}, 1e-6),
                              {"trace.min_power=0.1"});
    EXPECT_NEAR(power_on(result, "target"), expected, 1e-7);
    EXPECT_EQ(result.deepest_path, 1 + 177 + 1 + 1U);
  }
  const std::string lamp = "trace.rays = 4096\nsource = [{ type = 'lambertian', size = [2, 2] }]\n" +
                           std::string(kRod) + screen("exit", 1000.001, 3) +
                           "[face.rod]\nz_min.finish = 'clear'\nz_max.finish = 'clear'\n";
  EXPECT_NEAR(power_on(trace(lamp), "exit"), 1, 1e-3);
  const std::string cladding =
      "[[object]]\nname = 'cladding'\nshape = 'box'\nsize = [4, 4, 999]\nposition = [0, 0, 500]\n"
      "material = 1.4\nfinish = 'black'\n";
  const auto clad = trace(replaced(lamp, std::string(kRod), cladding + std::string(kRod)),
                          {"trace.rays=16384", "object.rod.finish=clear"});
  EXPECT_TRUE(agrees(clad.detectors.at("exit"), 0.3692395, 0.01));
}

TEST_P(Solids, TrappedLightIsCutWithAWarning) {
  // In a cube of index 1.5, light along a diagonal meets every face at 54.7 degrees.
  const auto result = trace(R"(
    trace.rays = 4
    source = [{ type = "beam", radius = 0.1, position = [0.1, 0.2, 0.3], direction = [1, 1.1, 0.9] }]
    object = [{ name = "cube", shape = "box", size = [2, 2, 2], material = 1.5 }])");
  EXPECT_NEAR(result.power.cut, 1, 1e-6);
  EXPECT_EQ(result.deepest_path, 100'000U);
  EXPECT_TRUE(any_mentions(result.warnings, {"cut at max_hits = 100000", "total reflection"}));
}

TEST_P(Solids, ClosedShapesLetNothingOut) {
  for (const char* shape : {"shape = 'box'\nsize = [3, 5, 70]", "shape = 'cylinder'\nradius = 3\nlength = 2",
                            "shape = 'sphere'\nradius = 3"}) {
    const auto result =
        trace(formatted("trace = {{ rays = 2000, max_hits = 1000 }}\nsource = [{{ type = 'point', position = [0.1, "
                        "0, 0] }}]\nfinish.white.scatter.reflect = 1\n"
                        "[[object]]\nname = 'room'\nfinish = 'white'\nrotation = [10, 20, 30]\n{}",
                        shape));
    EXPECT_NEAR(result.power.cut, 1, 1e-6) << shape;
  }
}

TEST_P(Solids, AMirrorTubePassesAllOfACone) {
  const auto result = trace(
      "trace.rays = 32768\nsource = [{ type = 'point', half_angle = 80 }]\n"
      "[[object]]\nname = 'tube'\nshape = 'tube'\nradius = 1\nlength = 20\nfinish = 'mirror'\n" +
      target({0, 0, 10}, 1.001));
  EXPECT_NEAR(power_on(result, "target"), 1, 1e-6);
}

TEST_P(Solids, GrazingLightKeepsItsAngleAlongAConcaveMirrorInSinglePrecision) {
  // At 0.6 to 1.4 mrad, the at most 1.1 rad of wall to the rim take under 1000 reflections.
  for (const char* mirror :
       {"shape = 'tube', radius = 10, length = 20, position = [0, 0, -10], rotation = [90, 0, 0]",
        "shape = 'prescription', surfaces = [{ radius = -10, material = 'mirror', diameter = 12 }]",
        "shape = 'prescription', surfaces = [{ radius = -10, asphere = [0, -1e-5], material = 'mirror', diameter = 12 "
        "}]"}) {
    const auto result = trace(formatted(R"(trace = {{ rays = 1000, max_hits = 20000, polarization = false }}
      source = [{{ type = 'beam', radius = 4e-6, position = [0, 0, -6e-6], direction = [1, 1, 0] }}]
      object = [{{ name = 'wall', finish = 'mirror', {} }}])",
                                        mirror));
    EXPECT_NEAR(result.power.escaped, 1, 1e-6) << mirror;
    EXPECT_GT(result.deepest_path, 300U) << mirror;
    EXPECT_LT(result.deepest_path, 4000U) << mirror;
  }
}

TEST_P(Solids, RandomHeapsOfClearSolidsLoseNothingInEitherPrecision) {
  std::mt19937 random(5);
  const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
  for (int heap = 0; heap < 8; ++heap) {
    std::string scene =
        "trace = { rays = 20000, mode = 'monte-carlo', max_hits = 200 }\nsource = [{ type = 'beam', radius = 3, "
        "position = [0, 0, -9] }]\n";
    for (int i = 0; i < 6; ++i) {
      const std::array shapes{"'sphere'\nradius = 2", "'box'\nsize = [2, 3, 4]",
                              "'cylinder'\nradius = 1.5\nlength = 4"};
      scene += formatted(
          "[[object]]\nname = 's{}'\nshape = {}\nposition = [{}, {}, {}]\nrotation = [{}, {}, 0]\nmaterial = {}\n", i,
          shapes.at(i % 3), between(-2, 2), between(-2, 2), between(-2, 2), between(0, 90), between(0, 90),
          between(1.2, 2));
    }
    scene += screen("behind", 9);
    // Both precisions draw the same numbers, so only the few rays that rounding sends another way can differ.
    EXPECT_NEAR(power_on(trace(scene), "behind"), power_on(trace(scene, {"trace.precision=double"}), "behind"), 1e-3)
        << scene;
  }
}

}  // namespace
}  // namespace fulgor
