// What a dynamics scene file says, and what is refused.
#include <cmath>
#include <numbers>

#include "core/format.hpp"
#include "core/stopwatch.hpp"
#include "dynamics/io/scene_file.hpp"
#include "fulgor/dynamics.hpp"
#include "fulgor/optics.hpp"
#include "fulgor/radiance.hpp"
#include "job/job_folder.hpp"
#include "support/damage.hpp"

namespace fulgor::dynamics {
namespace {

class DynamicsScenes : public testing::Test {
 protected:
  static constexpr std::string_view kBall = "[[body]]\nshape = 'sphere'\nradius = 1\n";
  static constexpr std::string_view kCubes = "[[fill]]\nshape = 'box'\nsize = [1, 1, 1]\n";

  /// `tables` start at line 2.
  Scene read(const std::string& tables, const std::vector<std::string>& overrides = {}) const {
    return load_scene(folder_.write("scene.toml", "world.duration = 0\n" + tables), overrides);
  }
  Result run(const std::string& tables, const std::vector<std::string>& overrides = {}) const {
    return simulate(read(tables, overrides), {.device = "cpu"});
  }
  static std::string ball(const std::string& keys = "") { return std::string(kBall) + keys + "\n"; }
  static std::string cubes(const std::string& keys) { return std::string(kCubes) + keys + "\n"; }

  /// A body that moves at 1 m/s has half its mass for its energy.
  double mass_of(const std::string& keys, const std::string& units = "m", double metre = 1) const {
    return 2 * run(formatted("units = '{}'\n[[body]]\nvelocity = [{}, 0, 0]\n{}", units, metre, keys))
                   .at_end.kinetic_energy;
  }

  Scratch folder_;
};

TEST_F(DynamicsScenes, EverySolidWeighsWhatItsVolumeSaysInAnyUnits) {
  folder_.write("corner.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
  constexpr double kPi = std::numbers::pi;
  for (const auto& [keys, volume] : std::map<std::string, double>{
           {"shape = 'sphere'\nradius = 3", 36 * kPi},
           {"shape = 'box'\nsize = [1, 2, 3]", 6},
           {"shape = 'cylinder'\nradius = 2\nlength = 3", 12 * kPi},
           {"shape = 'capsule'\nradius = 3\nlength = 1", 45 * kPi},
           {"shape = 'hull'\npoints = [[0, 0, 0], [1, 0, 0], [0, 2, 0], [0, 0, 3]]", 1},
           {"shape = 'hull'\nfile = 'corner.obj'\nscale = 6", 36},
           {"shape = 'mesh'\nfile = 'corner.obj'\nscale = 6", 36},
           {"parts = [{ shape = 'box', size = [1, 1, 1] }, { shape = 'box', size = [1, 1, 2], position = [2, 0, 0] }]",
            3}}) {
    EXPECT_NEAR(mass_of(keys) / (1000 * volume), 1, 1e-5) << keys;
    EXPECT_NEAR(mass_of(keys + "\ndensity = 500", "cm", 100) / (500e-6 * volume), 1, 1e-5) << keys;
  }
  EXPECT_NEAR(mass_of("shape = 'sphere'\nradius = 3\nmass = 7", "in", 1 / 0.0254), 7, 1e-5);
}

TEST_F(DynamicsScenes, AMeshWithAUnitOfItsOwnKeepsItsSize) {
  const Mesh corner{.vertices{{0, 0, 0}, {60, 0, 0}, {0, 10, 0}, {0, 0, 10}},
                    .triangles{{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}},
                    .unit_mm = 10};
  write_stored(corner, folder_ / "corner.mesh.zst");
  EXPECT_NEAR(mass_of("shape = 'mesh'\nfile = 'corner.mesh.zst'"), 1, 1e-5);
  EXPECT_NEAR(mass_of("shape = 'hull'\nfile = 'corner.mesh.zst'", "mm", 1000), 1, 1e-5);
}

TEST_F(DynamicsScenes, UnitsScaleWhatIsGivenAndReportedButNotTheDefaultGravity) {
  const std::string thrown =
      "units = 'mm'\n" + ball("name = 'b'\nmass = 2\nposition = [5, 0, 7]\nvelocity = [300, 0, 0]");
  const Result result = run(thrown, {"world.duration=1"});
  const NamedBody& body = result.bodies.at("b");
  EXPECT_NEAR(body.position[0], 305, 0.01);
  EXPECT_NEAR(body.velocity[1], -9810, 0.1);
  EXPECT_NEAR(result.at_end.momentum[0], 600, 0.01);
  EXPECT_NEAR(result.at_start.angular_momentum[1], 7 * 600, 0.01);
  EXPECT_NEAR(run(thrown, {"world.duration=1", "world.gravity=[0,0,-20]"}).bodies.at("b").velocity[2], -20, 1e-3);
}

TEST_F(DynamicsScenes, ARotationIsTheOrientationThatItGives) {
  const Quaternion turned = run(ball("rotation = [90, 0, 90]")).states[0].orientation;
  const Quaternion given = run(ball("orientation = [1, 1, 1, 1]")).states[0].orientation;
  for (std::size_t i = 0; i < 4; ++i) {
    EXPECT_NEAR(turned.at(i), 0.5, 1e-6);
    EXPECT_NEAR(given.at(i), 0.5, 1e-6);
  }
}

TEST_F(DynamicsScenes, DampingSlowsByItsExponential) {
  const BodyState state =
      run(ball("velocity = [1, 0, 0]\nspin = [0, 0, 1]\ndamping = 1\nspin_damping = 2"), {"world.duration=1"})
          .states[0];
  EXPECT_NEAR(state.velocity[0], std::exp(-1), 2e-3);
  EXPECT_NEAR(state.spin[2], std::exp(-2), 2e-3);
}

TEST_F(DynamicsScenes, AFillIsALatticeAboutItsPositionAndComesAfterTheBodies) {
  const Result result =
      run(cubes("name = 'f'\ncount = [2, 3, 1]\nspacing = [2, 4, 0]\nposition = [10, 0, 1]") + ball());
  EXPECT_EQ(result.fills.at("f").first, 1);
  ASSERT_EQ(result.states.size(), 7);
  EXPECT_EQ(result.states[1].position, (Vector{9, -4, 1}));
  EXPECT_EQ(result.states[2].position, (Vector{11, -4, 1}));
  EXPECT_EQ(result.states[6].position, (Vector{11, 4, 1}));
  EXPECT_TRUE(result.warnings.empty());
  EXPECT_TRUE(any_mentions(run(cubes("count = [2, 1, 1]\nspacing = 0.5")).warnings, {"scene.toml:6", "overlap"}));
  EXPECT_TRUE(run(cubes("count = [20, 20, 20]\nspacing = 0.001\njitter = 100")).warnings.empty());
}

TEST_F(DynamicsScenes, JitterAndRandomRotationsAreUniformAndFollowTheSeed) {
  const std::string text = cubes("count = [1, 4000, 1]\nspacing = 2\njitter = [0.3, 0, 0]\nrandom_rotation = true");
  const Result result = run(text);
  double squares = 0, fourth_powers = 0;
  for (const BodyState& state : result.states) {
    ASSERT_LE(std::abs(state.position[0]), 0.3);
    ASSERT_EQ(state.position[2], 0);
    squares += state.position[0] * state.position[0] / 4000;
    fourth_powers += std::pow(state.orientation[3], 4) / 4000;
  }
  // Four standard errors. On the unit sphere in four dimensions, the mean of w^4 is 1/8.
  EXPECT_NEAR(squares, 0.03, 0.0017);
  EXPECT_NEAR(fourth_powers, 0.125, 0.0125);
  EXPECT_EQ(run(text).digest, result.digest);
  EXPECT_NE(run(text, {"fill.1.seed=1"}).digest, result.digest);
}

TEST_F(DynamicsScenes, LayersSayWhatCollides) {
  const std::string text =
      "[[body]]\nshape = 'box'\nsize = [50, 2, 50]\nposition = [0, -2, 0]\nmotion = 'static'\nlayers = 'ground'\n" +
      ball("name = 'solid'") + ball("name = 'ghost'\nposition = [5, 0, 0]\ncollides_with = ['default']");
  const Result result = run(text, {"world.duration=1"});
  EXPECT_NEAR(result.bodies.at("solid").position[1], 0, 0.01);
  EXPECT_LT(result.bodies.at("ghost").position[1], -4);
}

constexpr std::string_view kTerraces = "[[body]]\nshape = 'height_field'\nsize = [40, 20]\nmotion = 'static'\n";
constexpr std::string_view kTerraceTable = "1.5,1.5,0,3,3\n1.5,1.5,0,3,3\n0,0,0,0,0\n";

TEST_F(DynamicsScenes, AHeightFieldHasItsColumnsAlongXAndItsRowsAlongZ) {
  folder_.write("heights.csv", kTerraceTable);
  for (const char* heights :
       {"file = 'heights.csv'", "heights = [[1.5, 1.5, 0, 3, 3], [1.5, 1.5, 0, 3, 3], [0, 0, 0, 0, 0]]"}) {
    const Result result = run(formatted("{}scale = 2\n{}\n", kTerraces, heights) + ball("position = [-15, 7, -5]") +
                                  ball("position = [15, 7, -5]"),
                              {"world.duration=2"});
    EXPECT_NEAR(result.states[1].position[1], 4, 0.02);
    EXPECT_NEAR(result.states[2].position[1], 7, 0.02);
  }
}

TEST_F(DynamicsScenes, TablesOfHeightsReadAlikeHoweverSavedAndListsOfPointsAreRefused) {
  const auto heights_in = [&](const std::string& table) {
    folder_.write("heights.csv", table);
    return read(std::string(kTerraces) + "file = 'heights.csv'").bodies[0].parts[0].heights->heights;
  };
  const std::vector<double> plain = heights_in(std::string(kTerraceTable));
  for (const std::string& table : saved_otherwise(std::string(kTerraceTable))) EXPECT_EQ(heights_in(table), plain);
  EXPECT_TRUE(mentions(refusal([&] { heights_in("x,y,z\n0,1,0\n1,1,0\n"); }), {"heights.csv:1", "coordinates"}));
  EXPECT_TRUE(mentions(refusal([&] { heights_in("0,1,0\n1,1\n"); }), {"heights.csv:2", "2 numbers"}));
}

TEST_F(DynamicsScenes, AWrittenSceneReadsBackAsTheSame) {
  const Scene scene = load_scene(example("crates.toml"), {"world.duration=0.1", "record.names=['wall']",
                                                          "body.hammer.parts.2.rotation=[10,20,30]", "units=cm"});
  const WrittenScene written = written_scene(scene);
  keep_scene_data(written.data, folder_.path());
  const Scene again = parse_scene(written.text, folder_ / "written.toml");
  EXPECT_EQ(written_scene(again).text, written.text);
  EXPECT_EQ(simulate(again, {.device = "cpu"}).digest, simulate(scene, {.device = "cpu"}).digest);
}

TEST_F(DynamicsScenes, WhatIsWrongIsRefusedAtItsLineAndQuickly) {
  std::string layers;
  for (int i = 0; i < 33; ++i) layers += formatted("'layer {}', ", i);
  const std::vector<std::array<std::string, 3>> cases{
      {"", ":1", "no bodies"},
      {"world.rate = 0\n" + ball(), ":2", "rate is 0"},
      {ball("mass = 1\ndensity = 2"), ":5", "both mass and density"},
      {ball("name = 'a'") + ball("name = 'a'"), ":9", "scene.toml:5 too"},
      {ball("name = 'world'"), ":5", "world itself"},
      {ball("name = 'a.b'"), ":5", "has a dot"},
      {ball("fricton = 1"), ":5", "Did you mean \"friction\""},
      {ball("restitution = 2"), ":5", "restitution is 2"},
      {ball("size = [1, 1, 1]"), ":5", "not a key of the shape \"sphere\""},
      {ball("rotation = [nan, 0, 0]"), ":5", "rotation is nan"},
      {ball("rotation = [1, 0, 0]\norientation = [0, 0, 0, 1]"), ":5", "both rotation and orientation"},
      {ball("velocity = [1, 0, 0]\nmotion = 'static'"), ":5", "kinematic"},
      {ball("collides_with = 'defualt'"), ":5", "Did you mean \"default\""},
      {ball("layers = [" + layers + "]"), ":5", "Keep to 32"},
      {ball("[record]\nnames = ['a']"), ":6", "no body or fill is named \"a\""},
      {ball("[record]\nevery = 0"), ":6", "every is 0"},
      {"[[body]]\nshape = 'disc'\nradius = 1", ":3", "static or kinematic"},
      {"[[body]]\nshape = 'hull'", ":2", "no points"},
      {"[[body]]\nparts = []", ":3", "no parts"},
      {"[[body]]\nparts = [\n{ shape = 'sphere', radius = -1 }]", ":4", "radius is -1"},
      {"units = 'mm'\n[[body]]\nshape = 'sphere'\nradius = -1", ":5", "is in m, and not in the scene's mm"},
      {std::string(kTerraces) + "heights = [[0, 1], [0]]", ":6", "row 2 of heights has 1"},
      {cubes("count = [1e3, 1e3, 1e3]\nspacing = 2"), ":5", "1000000000 bodies"},
      {cubes("count = [9e18, 9e18, 2]\nspacing = 2"), ":5", "count is 9000000000000000000"},
      {cubes("count = [2, 2, 2]\nspacing = [2, 0, 2]"), ":6", "spacing is 0"},
      {cubes("count = [2, 2, 2]\nspacing = [2, 2]"), ":6", "2 numbers"},
      {cubes("count = [100, 100, 100]\nspacing = 0.001"), ":6", "overlap over 1000"},
      {"[[fill]]\nshape = 'hull'\npoints = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]\ncount = [50, 50, 50]\n"
       "spacing = 0.01",
       ":6", "overlap over 1000"},
      {cubes("count = [1, 1, 1]\nspacing = 1\nrandom_rotation = true\nrotation = [1, 0, 0]"), ":7", "both"}};
  for (const auto& [tables, line, words] : cases) {
    const Stopwatch watch;
    EXPECT_TRUE(mentions(refusal([&] { run(tables); }), {"scene.toml" + line + ": ", words})) << tables;
    EXPECT_LT(watch.seconds(), 2) << tables;
  }
  for (const std::string duration : {"-1", "1e300", "nan"})
    EXPECT_TRUE(mentions(refusal([&] { run(ball(), {"world.duration=" + duration}); }), {"--set", "duration is"}));
}

TEST_F(DynamicsScenes, EachSolverNamesTheCommandForAnothersScene) {
  EXPECT_TRUE(mentions(refusal([] { optics::load_scene(example("crates.toml")); }), {"fulgor simulate"}));
  EXPECT_TRUE(mentions(refusal([] { radiance::load_scene(example("crates.toml")); }), {"fulgor simulate"}));
  EXPECT_TRUE(mentions(refusal([] { load_scene(example("diffuser.toml")); }), {"fulgor trace"}));
  EXPECT_TRUE(mentions(refusal([] { load_scene(example("flame.toml")); }), {"fulgor radiance"}));
}

TEST_F(DynamicsScenes, ADamagedSceneIsRefusedOrRuns) {
  expect_safe_with_damage("crates.toml", contents(example("crates.toml")), 0, [](const std::filesystem::path& file) {
    Scene scene = load_scene(file);
    scene.world.duration = 0;
    const Result result = simulate(scene, {.device = "cpu"});
    EXPECT_EQ(result.states.size(), result.counts.all());
  });
}

}  // namespace
}  // namespace fulgor::dynamics
