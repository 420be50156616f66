// explain, and backward tracing.
#include <numbers>

#include "core/format.hpp"
#include "support/paths.hpp"

namespace fulgor::optics {
namespace {

class Asking : public OnDevice {
 protected:
  Result run(const Scene& scene) { return trace_into(scratch_.path(), scene, {.device = GetParam()}); }
  Explanation ask(const Question& question) {
    return explain(scratch_.path(), question, {.device = GetParam()}).value();
  }
  static Surroundings look(const Scene& scene, const Lookback& lookback) {
    return look_back(scene, lookback, {.device = GetParam()}).value();
  }

  Scratch scratch_;
};
FOR_EVERY_DEVICE(Questions, Asking);

TEST_P(Questions, GhostSixOneIsTheTripletsBrightest) {
  SKIP_WITHOUT_DATA();
  run(cooke_triplet({"trace={rays=16384,min_power=1e-4,below_min='drop',paths=false,polarization=false}"}));
  const Explanation all = ask({.region = Region{-7, -7, 7, 7}, .filter = "stray", .ranking = Ranking::peak_irradiance});
  ASSERT_EQ(all.table.paths.size(), 15U);
  const LightPath& first = all.table.paths[0];
  EXPECT_TRUE(mentions(outline_of(first), {"reflected at lens.6, reflected at lens.1"}));
  EXPECT_NEAR(first.power, 1.408709e-3, 1e-6);
  // Its light is spread evenly over a disc of 0.84428 times the beam's radius.
  const double even = 1.408709e-3 / (std::numbers::pi * square(0.5 * 0.84428));
  EXPECT_TRUE(agrees({first.peak_irradiance.value(), first.peak_error}, even, 0.08));
  EXPECT_NEAR(all.image.at(100 * 200 + 100), even, 0.15 * even);
  EXPECT_EQ(all.image.at(100 * 200 + 110), 0);
  EXPECT_NEAR(all.power, 0.02915058, 2e-5);

  const Explanation spot = ask({});
  EXPECT_TRUE(spot.region_was_found);
  EXPECT_EQ(outline_of(spot.table.paths.at(0)), outline_of(first));
  for (const double corner : spot.region) EXPECT_NEAR(std::abs(corner), 0.55, 0.2);
}

/// A beam that lights 51 tiles. One has a gloss, which sends a spot to the sensor.
Scene tiles(const Overrides& overrides) {
  std::string text = R"(
    trace = { rays = 65536, polarization = false }
    source = { type = "beam", size = [102, 2], position = [0, -10, 10], direction = [0, 1, -1] }
    finish.paint.scatter = { reflect = 0.02 }
    finish.gloss.scatter = [{ reflect = 0.02 }, { model = "gaussian", sigma = 0.03, reflect = 0.02 }]
    [[object]]
    name = "sensor"
    shape = "rectangle"
    size = [120, 40]
    position = [0, 40, 40]
    rotation = [-45, 0, 0]
    detector.pixels = [120, 40]
  )";
  for (int tile = 0; tile < 51; ++tile)
    text += formatted(
        "[[object]]\nname = 'tile {}'\nshape = 'rectangle'\nsize = [1.9, 4]\nposition = [{}, 0, 0]\nfinish = '{}'\n",
        tile, 2 * tile - 50, tile == 37 ? "gloss" : "paint");
  return scene_from(text, overrides);
}

TEST_P(Questions, AGlossyPartIsNamedFromItsSpotAndThenSplit) {
  run(tiles({}));
  const Explanation before = ask({});
  EXPECT_EQ(before.faces.at(0).face, "tile 37.surface");
  EXPECT_EQ(before.table.paths.at(0).events.at(0).face, "tile 37.surface");
  EXPECT_NEAR((before.region[0] + before.region[2]) / 2, 24, 1.5);

  run(tiles({"face." + before.faces[0].face + ".children=100"}));
  const Explanation after = ask({.region = before.region});
  EXPECT_TRUE(agree(after, before, 0.05));
  EXPECT_LT(after.error, 0.7 * before.error);
}

TEST_P(Questions, ARegionNeedNotFollowThePixels) {
  const Result whole = run(scene_from("trace.rays = 16384\nsource = { type = 'beam', size = [10, 10] }\n" +
                                      plate("window", 1, 2) + screen("sensor", 3, 10)));
  const Explanation part = ask({.region = Region{4, 9, 1, 0}, .top = 2, .path = 2});
  EXPECT_TRUE(agrees({part.power, part.error}, 0.15 * 12 / 13, 0.01));
  ASSERT_EQ(part.table.paths.size(), 2U);
  EXPECT_NEAR(part.table.paths[0].power + part.table.paths[1].power + part.table.other.power, part.power, 1e-12);
  EXPECT_NEAR(part.image.at(0), part.table.paths[1].power / 100, 1e-12);
  EXPECT_NEAR(ask({.region = Region{-5, -5, 5, 5}}).power, power_on(whole, "sensor"), 1e-6);
}

TEST_P(Questions, ARegionCanCrossAzimuthZero) {
  run(
      scene_from("trace.rays = 16384\nfar_field = { name = 'sky' }\nsource = { type = 'point', half_angle = 8, "
                 "direction = [1, 0, 0] }"));
  for (const Region& region :
       {Region{-10, 0, 10, 180}, Region{350, 0, 10, 180}, Region{350, 0, 370, 180}, Region{-180, 0, 180, 180}})
    EXPECT_NEAR(ask({.region = region}).power, 1, 1e-9);
  EXPECT_EQ(ask({.region = Region{10, 0, 350, 180}}).power, 0);
  EXPECT_NEAR(ask({}).power, 1, 1e-9);
}

TEST_P(Questions, WithNoStrayLightTheDirectLightIsExplained) {
  run(scene_from(exact_ray() + screen("sensor", 3) + screen("dark", 4)));
  const Explanation direct = ask({.detector = "sensor"});
  EXPECT_EQ(direct.power, 1);
  EXPECT_TRUE(any_mentions(direct.replay.notes, {"No stray light"}));
  EXPECT_TRUE(ask({.detector = "dark"}).table.paths.empty());
  EXPECT_TRUE(mentions(refusal([&] { ask({}); }), {"several detectors", "--detector"}));
}

/// A tiny sensor that looks at a disc through a window. The disc fills a projected solid angle of pi / 5.
constexpr std::string_view kFacingDisc = R"(
  trace = { rays = 262144, polarization = false }
  source = [{ type = "beam", radius = 1, position = [0, 0, 9] },
            { name = "heater", type = "thermal", object = "disc", side = "both", temperature = 400, emissivity = 0.5, aim = "sensor" }]
  finish.dim.transmit = 0.8
  object = [{ name = "sensor", shape = "rectangle", size = [0.1, 0.1], finish = "clear", detector = {} },
            { name = "window", shape = "disc", radius = 1, position = [0, 0, 1], finish = "dim" },
            { name = "disc", shape = "disc", radius = 5, position = [0, 0, 10] },
            { name = "hidden", shape = "disc", radius = 1, position = [0, 0, 11] }]
)";

TEST_P(Questions, LookingBackFindsWhatIsSeenLitAndWarm) {
  const double stefan = 5.670374419e-8 * 1e-6;  // W / (mm^2 K^4)
  const Scene scene = scene_from(kFacingDisc);
  const Surroundings seen = look(scene, {.rays = 262144, .temperature = 300});
  ASSERT_EQ(seen.faces.size(), 2U);
  const SeenFace& disc = seen.faces[0];
  EXPECT_EQ(disc.face, "disc.surface");
  EXPECT_TRUE(agrees({disc.solid_angle, disc.solid_angle_error}, 0.8 * std::numbers::pi / 5, 5e-3));
  EXPECT_TRUE(agrees({disc.lit.power, disc.lit.error}, 1, 5e-3));

  const auto gets = [](const Estimate& light, double power) { return agrees({light.power, light.error}, power, 6e-3); };
  const double from_heater = 0.5 * stefan * std::pow(400, 4) * 0.01 * 0.8 / 5;
  EXPECT_TRUE(gets(seen.thermal_sources.at(0), from_heater));
  const double black = stefan * std::pow(300, 4) * 0.01;
  ASSERT_EQ(seen.thermal_objects.size(), 2U);
  EXPECT_TRUE(gets(seen.thermal_objects[0], black * 0.8 / 5));
  EXPECT_TRUE(gets(seen.thermal_objects[1], black * 0.2 / 2));
  EXPECT_TRUE(gets(seen.thermal, from_heater + black * 0.26));
  const DetectorResult forward = trace(scene).detectors.at("sensor");
  EXPECT_TRUE(agrees(forward, from_heater, 0.01));
}

TEST_P(Questions, AFaceThatIsLitOnlyFromBehindIsNotLit) {
  const Surroundings seen =
      look(scene_from(kFacingDisc, {"source={type='ray',position=[3,0,12],direction=[0,0,-1]}"}), {.rays = 4096});
  for (const SeenFace& face : seen.faces) EXPECT_EQ(face.lit_all.power, 0) << face.face;
  EXPECT_EQ(seen.faces.size(), 2U);
  EXPECT_EQ(seen.thermal.power, 0);
  EXPECT_TRUE(look(scene_from(kFacingDisc), {.rays = 4096, .side = EmittingSide::inside}).faces.empty());
}

}  // namespace
}  // namespace fulgor::optics
