// What the command and the Python module rely on in include/, as a C++ program meets it.
#include "fulgor/dynamics.hpp"
#include "fulgor/dynamics/live_scene.hpp"
#include "fulgor/optics.hpp"
#include "fulgor/scene_document.hpp"
#include "support/files.hpp"

namespace fulgor {
namespace {

constexpr const char* kBallScene = "[world]\nduration = 0.1\n[[body]]\nname = 'ball'\nshape = 'sphere'\nradius = 0.5\n";

TEST(PublicInterface, AJobThatCannotBeSavedHandsBackItsResult) {
  const Scratch scratch;
  const dynamics::Scene scene = dynamics::load_scene(scratch.write("ball.toml", kBallScene));
  const std::filesystem::path gltf = scratch / "film" / "ball.glb";
  // Once the job has checked its files, a plain file takes the name of the animation's folder.
  const RunOptions options{.device = "cpu", .interrupted = [&] { return scratch.write("film", "").empty(); }};
  try {
    simulate_into(scratch / "out", scene, options, {.gltf = gltf});
    ADD_FAILURE() << "The animation was saved.";
  } catch (const SaveError<dynamics::Result>& error) {
    EXPECT_EQ(error.result().steps, 6U);
    EXPECT_EQ(error.result().digest, simulate(scene, {.device = "cpu"}).digest);
  }
  EXPECT_EQ(solver_of_job(scratch / "out"), SolverKind::dynamics);
}

TEST(PublicInterface, ATreeIsReadWithTheChecksAndPlacesOfAFile) {
  using Table = SceneNode::Table;
  const auto scene_with = [](const std::string& key) {
    const Table trace{{key, {"my dialog", std::int64_t{7}}}};
    return SceneDocument(SceneNode{"scene", Table{{"trace", {"", trace}}}}).read<optics::Scene>();
  };
  EXPECT_EQ(scene_with("seed").trace.seed, 7);
  EXPECT_TRUE(mentions(refusal([&] { scene_with("sede"); }), {"my dialog", "sede", "seed"}));
  EXPECT_TRUE(mentions(refusal([] { const SceneDocument number(SceneNode{"here", 1.5}); }), {"here", "not a table"}));
}

TEST(PublicInterface, ALiveSceneTakesJointsInTheWordsOfAScene) {
  const Scratch scratch;
  dynamics::LiveScene live(dynamics::load_scene(scratch.write("ball.toml", kBallScene)), {.device = "cpu"});
  dynamics::World& world = live.world();
  const dynamics::BodyId ball = world.bodies().at(live.bodies().at("ball").index);
  live.add_joint({.type = dynamics::JointKind::fixed}, {}, ball);
  world.step(30);
  EXPECT_NEAR(world.state(ball).position[1], 0, 0.01);  // It would have fallen 1.2 m.
}

}  // namespace
}  // namespace fulgor
