// The last poses of a simulation as the copies of an optics object.

#include "support/command.hpp"

#include "core/format.hpp"

namespace fulgor {
namespace {

class SimulatedCopies : public Command {
 protected:
  /// Two plates, in metres, that are turned and then drift 1 m along x.
  void simulate_plates() const {
    folder_.write(
        "plates.toml",
        "world = { duration = 1, gravity = [0, 0, 0] }\n[[body]]\nname = 'far'\nshape = 'sphere'\nradius = 1\n"
        "position = [0, 50, 0]\n[[fill]]\nname = 'plates'\nshape = 'box'\nsize = [0.4, 0.2, 0.01]\n"
        "count = [2, 1, 1]\nspacing = 1\nrotation = [20, 30, 40]\nvelocity = [1, 0, 0]");
    ASSERT_EQ(run("simulate plates.toml -o moved --device cpu").status, 0);
  }

  /// In mm. The beam is slanted and covers a part of each plate, so that a wrong pose changes what they absorb.
  Outcome trace_plates(const std::string& copies, const std::string& flags = "") const {
    folder_.write("lit.toml",
                  "[[source]]\nname = 'sun'\ntype = 'beam'\nradius = 550\nposition = [900, -200, -1000]\n"
                  "direction = [0.1, 0.3, 1]\n[[object]]\nname = 'plates'\nshape = 'rectangle'\nsize = [400, 200]\n" +
                      copies);
    return run("trace lit.toml -o lit --json --device cpu --set trace.rays=20000 " + flags);
  }

  static constexpr const char* kFromMoved = "instances_from = { result = 'moved', fill = 'plates' }\n";
};

TEST_F(SimulatedCopies, StandWhereTheBodiesEndedInTheOpticsUnits) {
  simulate_plates();
  const Outcome outcome = trace_plates(kFromMoved);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const double typed = trace_plates(
                           "instances = [{ position = [500, 0, 0], rotation = [20, 30, 40] }, "
                           "{ position = [1500, 0, 0], rotation = [20, 30, 40] }]")
                           .json()["objects"]["plates"]["absorbed"];
  EXPECT_GT(typed, 0.02);
  EXPECT_NEAR(outcome.json()["objects"]["plates"]["absorbed"], typed, 1e-4);  // Two rays at an edge.
}

TEST_F(SimulatedCopies, AreKeptWithTheOpticsJob) {
  simulate_plates();
  const nlohmann::json whole = trace_plates(kFromMoved, "--set trace.rays=40000").json();
  ASSERT_EQ(trace_plates(kFromMoved, "--write-scene kept/scene.toml").status, 0);
  std::filesystem::remove_all(folder_ / "moved");
  EXPECT_EQ(run("resume lit --rays 40000 --json --device cpu").json()["digest"], whole["digest"]);
  EXPECT_EQ(run("trace kept/scene.toml --rays 40000 --json --device cpu").json()["digest"], whole["digest"]);
}

TEST_F(SimulatedCopies, BadInputIsRefusedAndAStoppedSimulationIsDoubted) {
  EXPECT_TRUE(mentions(trace_plates(kFromMoved).err, {"lit.toml:11", "Run fulgor simulate first"}));
  simulate_plates();
  EXPECT_TRUE(mentions(trace_plates(replaced(kFromMoved, "plates", "plate")).err, {"no fill or body", "plates"}));
  EXPECT_TRUE(mentions(trace_plates("instances_from = { fill = 'plates' }").err, {"has no result"}));
  EXPECT_TRUE(mentions(trace_plates(kFromMoved + std::string("instances = [[0, 0, 0]]")).err, {"Keep one"}));
  ASSERT_EQ(run("resume moved --device cpu --set world.duration=1e7 --time-limit 0.01").status, 0);
  EXPECT_TRUE(mentions(trace_plates(kFromMoved).out, {"a simulation that was stopped"}));
  folder_.write("moved/last.poses.zst", contents(folder_ / "moved/last.poses.zst").substr(0, 60));
  const Outcome damaged = trace_plates(kFromMoved);
  EXPECT_EQ(damaged.status, 2);
  EXPECT_TRUE(mentions(damaged.err, {"last.poses.zst"}));
}

TEST_F(SimulatedCopies, TheExamplePoursBeadsThatLightGoesThrough) {
  std::filesystem::create_directories(folder_ / "examples");
  std::filesystem::copy(example("beads"), folder_ / "examples/beads");
  // 300 beads, in a tray that is narrowed to 90 mm.
  std::string pour =
      "simulate examples/beads/pour.toml --device cpu --set fill.beads.count=[5,5,12] "
      "--set fill.beads.position=[0,0,80] --set world.duration=0.6";
  for (const auto& [part, place] : {std::pair{2, "-95,0"}, {3, "95,0"}, {4, "0,-95"}, {5, "0,95"}})
    pour += formatted(" --set body.tray.parts.{}.position=[{},400]", part, place);
  const Outcome poured = run(pour);
  ASSERT_EQ(poured.status, 0) << poured.err;
  const std::string light = "trace examples/beads/light.toml --json --device cpu --rays 20000";
  const nlohmann::json apart = run(light).json();
  EXPECT_EQ(apart["warnings"].size(), 0) << apart["warnings"];
  EXPECT_GT(apart["detectors"]["floor"]["power"], 0.2);
  EXPECT_LT(apart["detectors"]["floor"]["power"], 0.8);
  EXPECT_EQ(apart["power"]["lost"], 0);
  const Outcome fused = run(light + " --set object.beads.radius=5");
  EXPECT_TRUE(mentions(fused.out, {"are fused there", "A radius under 4.9"}));
  EXPECT_LT(fused.json()["power"]["lost"], 1e-3);
  EXPECT_TRUE(mentions(run(light + " --set object.beads.radius=5000").err, {"in this scene's units"}));
}

}  // namespace
}  // namespace fulgor
