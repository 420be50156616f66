// Arcs and conics that are revolved, and met on their true surfaces.
#include <cmath>
#include <random>

#include "core/units.hpp"
#include "optics/trace/model.hpp"
#include "support/on_device.hpp"

namespace fulgor::optics {
namespace {

ON_EVERY_DEVICE(Revolved);

std::string revolved_part(std::string_view profile, std::string_view more) {
  return formatted("[[object]]\nname = 'part'\nshape = 'revolution'\nprofile = [{}]\n{}\n", profile, more);
}

/// A solid with an index of 1, which absorbs.
std::string tinted(std::string_view profile) {
  return "[material.tint]\nindex = 1\nabsorption = 0.05\n" + revolved_part(profile, "material = 'tint'");
}

constexpr std::string_view kTorus =
    "[25, 0], { to = [15, 0], through = [20, 5] }, { to = [25, 0], through = [20, -5] }";

TEST_P(Revolved, AHyperboloidHasNoSphericalAberration) {
  // With a conic constant of -n^2, all optical paths to z = R / (1 - n) are equal. The tangent at the rim meets the
  // vertex plane at the control point, and an arc from the vertex has the weight cosh(u / 2), where cosh u = 1 + sag /
  // a.
  const double a = 20 / 1.25, b2 = 20 * a, rim = 12;
  const double sag = a * (std::sqrt(1 + rim * rim / b2) - 1), slope = a * a * rim / (b2 * (a + sag));
  const std::string lens =
      "source = [{ type = 'beam', radius = 11, position = [0, 0, -9] }]\ntrace.rays = 4096\n" +
      revolved_part(formatted("[0, 0], {{ to = [12, {}], control = [{}, 0], weight = {} }}, [12, -5], [0, -5]", -sag,
                              rim - sag / slope, std::sqrt(1 + sag / (2 * a))),
                    "material = 1.5\nfinish = 'clear'") +
      "[finish.clear]\ntransmit = 1\n";
  EXPECT_NEAR(power_on(trace(lens + target({0, 0, 40}, 1e-9), {"trace.precision=double"}), "target"), 1, 1e-12);
  EXPECT_NEAR(power_on(trace(lens + target({0, 0, 40}, 3e-5), {"trace.precision=single"}), "target"), 1, 1e-6);
}

TEST_P(Revolved, ABallTurnsARayByTwiceItsRefraction) {
  for (const double height : {1.0, 3.0, 4.5}) {
    const double incidence = std::asin(height / 5), turn = 2 * (incidence - std::asin(height / 7.5));
    const auto result = trace(exact_ray(formatted("position = [0, {}, -9]", height)) +
                              revolved_part("[0, -5], { to = [0, 5], through = [5, 0] }", "material = 1.5") +
                              target({0, 0, height / std::sin(turn)}, 1e-9));
    EXPECT_GT(power_on(result, "target"), 0.7) << height;
  }
}

TEST_P(Revolved, ARayCrossesATorusFourTimes) {
  // The roots of the quartic are 15.388926135, 25.406307618, 54.195837474 and 63.900295331.
  const std::string scene = exact_ray("position = [-40, 2, 1]\ndirection = [40, 3, 0.5]") + tinted(kTorus);
  EXPECT_NEAR(trace(scene).power.escaped, 0.3730316662, 1e-10);
  EXPECT_NEAR(trace(scene, {"trace.precision=single"}).power.escaped, 0.3730316662, 1e-6);
}

TEST_P(Revolved, AGrazingRayGoesRoundWithinATorusByEqualChords) {
  // In the plane of the ring, each chord of the outer wall spans 2 acos(0.99).
  const double span = 2 * std::acos(0.99), azimuth = 100 * span - span / 4;
  const double radius = 24.75 / std::cos(span / 4);
  const std::string scene =
      exact_ray("position = [24.75, 0, 0]\ndirection = [0, 1, 0]") + revolved_part(kTorus, "finish = 'wall'") +
      "[finish.wall]\nreflect = 0.99\n" +
      target({radius * std::cos(azimuth), radius * std::sin(azimuth), 0}, 1e-3, {90, 0, degrees(azimuth)});
  EXPECT_NEAR(power_on(trace(scene), "target"), std::pow(0.99, 100), 1e-12);
  EXPECT_NEAR(power_on(trace(scene, {"trace.precision=single"}), "target"), std::pow(0.99, 100), 1e-5);
}

TEST_P(Revolved, ARayThatLeavesOneSideOfAFaceCanMeetTheOther) {
  // Three quarters of a torus. From (14, 3) on its hollow side, the ray crosses the axis to (-6, -3) on its outside.
  const std::string scene = exact_ray("position = [12.864, 0, 1.248]\ndirection = [11.36, 0, 17.52]") +
                            revolved_part("[10, 5], { to = [5, 0], through = [15, 0] }", "finish = 'mirror'") +
                            target({-6.16, 0, -23.88}, 1e-3);
  for (const char* precision : {"trace.precision=single", "trace.precision=double"})
    EXPECT_NEAR(power_on(trace(scene, {precision}), "target"), 1, 1e-6) << precision;
}

TEST_P(Revolved, AMirrorIsTightAtTheSeamsOfItsFaces) {
  // Each has a seam at r = 5 and z = 0, at which all the light arrives. It must go back to the side that it came from.
  for (const char* profile : {"[4, -3], { to = [5, 0], control = [5, -2] }, { to = [4, 3], control = [5, 2] }",
                              "[5, -3], [5, 0], { to = [4, 3], control = [5, 2] }", "[5, 3], [5, 0], [5.1, -3]"}) {
    const auto result = trace(
        "trace.rays = 2000\nsource = [{ type = 'beam', size = [1e-9, 1], position = [3, 0, 0], direction = [1, 0, 0] "
        "}]\n" +
        revolved_part(profile, "finish = 'mirror'") +
        "[[object]]\nname = 'post'\nshape = 'tube'\nradius = 2.9\nlength = 2\n");
    EXPECT_NEAR(result.absorbed.at("post"), 1, 1e-6) << profile;
  }
}

TEST_P(Revolved, InEvenLightAFaintlyTintedTorusAbsorbsByItsVolume) {
  // A sphere of area A that emits 1 W inwards fills itself with a fluence rate of 4 / A.
  const auto result = trace("trace.rays = 400000\nsource = [{ type = 'surface', object = 'sky', side = 'inside' }]\n" +
                                tinted(kTorus) + "[[object]]\nname = 'sky'\nshape = 'sphere'\nradius = 26\n",
                            {"material.tint.absorption=1e-5"});
  const double volume = 2 * square(kPi<double>) * 20 * 25, expected = 1e-5 * 4 * volume / (4 * kPi<double> * 26 * 26);
  EXPECT_NEAR(result.absorbed.at("part"), expected, 0.005 * expected);
}

TEST_P(Revolved, RandomSolidsLoseNoRay) {
  std::mt19937 random(11);
  const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
  for (int trial = 0; trial < 12; ++trial) {
    // A star-shaped outline about a centre that is on the axis, or up to 100 times its size away.
    const double center = trial % 3 == 0 ? 0 : 2 * std::pow(50, between(0, 1)), sweep = center == 0 ? 0.5 : 1;
    const auto point = [&](double share, double radius) {
      const Point p = about_z(radius, sweep * share - 0.25, 0.0);
      return formatted("[{}, {}]", center + (center == 0 && (share == 0 || share == 1) ? 0 : p.x), p.y);
    };
    std::string profile = point(0, 1);
    for (int span = 1; span <= 5; ++span) {
      const std::string end = span < 5 ? point(span / 5.0, between(0.9, 1.1)) : point(center == 0 ? 1 : 0, 1);
      const std::string middle = point((span - between(0.45, 0.55)) / 5, between(0.75, 1.15));
      profile += span % 2 == 0 ? formatted(", {{ to = {}, through = {} }}", end, middle)
                               : formatted(", {{ to = {}, control = {}, weight = {} }}", end, middle, between(0.2, 5));
    }
    const auto result = trace(
        "trace = { rays = 10000, mode = 'monte-carlo', max_hits = 40 }\nsource = [{ type = 'volume', object = 'part' "
        "}]\n" +
        revolved_part(profile, "material = 1.8\nrotation = [20, 30, 0]"));
    EXPECT_EQ(result.power.lost, 0) << profile;
  }
}

TEST_P(Revolved, CementedCurvesShareOneFace) {
  const auto half = [](std::string_view name, double end, double index) {
    return formatted(
        "[[object]]\nname = '{0}'\nshape = 'revolution'\nmaterial = {2}\n"
        "profile = [[0, 0], {{ to = [5, 1], control = [2, 0], weight = 0.8 }}, [5, {1}], [0, {1}]]\n",
        name, end, index);
  };
  // The two are one plate, which passes 2 n / (n^2 + 1).
  const auto result = trace(
      "trace = { rays = 1000, min_power = 1e-9 }\nsource = [{ type = 'beam', radius = 4.9, position = [0, 0, -9] }]\n" +
      half("front", -2, 1.5) + half("back", 3, 1.5) + screen("behind", 9));
  EXPECT_NEAR(power_on(result, "behind"), 3 / 3.25, 1e-6);
}

TEST_P(Revolved, AnEllipsoidSendsAllFromOneFocusToTheOther) {
  const auto result = trace("trace.rays = 20000\nsource = [{ type = 'point', position = [0, 0, -4] }]\n" +
                                revolved_part(formatted("[0, -5], {{ to = [3, 0], control = [3, -5], weight = {0} }}, "
                                                        "{{ to = [0, 5], control = [3, 5], weight = {0} }}",
                                                        std::sqrt(0.5)),
                                              "finish = 'mirror'") +
                                "[[object]]\nname = 'bead'\nshape = 'sphere'\nradius = 1e-4\nposition = [0, 0, "
                                "4]\ndetector.pixels = [1, 1]\n",
                            {"trace.max_hits=2"});
  EXPECT_NEAR(power_on(result, "bead"), 1, 1e-6);
}

TEST_P(Revolved, ALampInAHollowIsInAirAndOneInTheWallIsInGlass) {
  const auto scene_at = [](double x) {
    return scene_from(exact_ray(formatted("position = [{}, 0, 0]", x)) + tinted(kTorus));
  };
  EXPECT_FALSE(make_model(scene_at(3)).features.contacts);
  EXPECT_EQ(trace(scene_at(3)).power.escaped, 1);
  EXPECT_NEAR(trace(scene_at(23)).power.escaped, std::exp(-0.05 * 4), 1e-9);
}

TEST(RevolvedPrecision, AKnifeEdgeThatSingleCannotResolveIsTracedInDouble) {
  const auto precision_with = [](double radius) {
    const std::string profile = formatted(
        "[120, {0}], [100, {0}], {{ to = [100, {1}], through = [{2}, 0] }}, [120, -1]", radius, -radius, 100 - radius);
    return trace_on("cpu", scene_from("source = [{ type = 'ray' }]\ntrace.rays = 1\n" +
                                      revolved_part(profile, "closed = true")))
        .precision;
  };
  EXPECT_EQ(precision_with(0.1), Precision::float32);
  EXPECT_EQ(precision_with(0.001), Precision::float64);
}

}  // namespace
}  // namespace fulgor::optics
