// `fulgor trace --sweep`, and the function behind it.
#include "fulgor/sweep.hpp"

#include <csignal>
#include <thread>

#include "core/format.hpp"
#include "core/units.hpp"
#include "optics/job/sweep_values.hpp"
#include "support/command.hpp"
#include "support/on_device.hpp"

namespace fulgor {
namespace {

/// The beam is wider than the ring from every direction.
constexpr std::string_view kLitRing = R"(
  trace.rays = 65536
  source = [{ name = "sun", type = "beam", fill = "=ring", irradiance = 1000, angles = { y = 0 } }]
  object = [{ name = "=ring", shape = "disc", radius = 10, inner_radius = 4, detector.pixels = [4, 4] }]
)";

class Sweeps : public Command {
 protected:
  Sweeps() { folder_.write("ring.toml", kLitRing); }

  [[nodiscard]] Outcome sweep(const std::string& words) const {
    return run("trace ring.toml --device cpu -o out --sweep " + words);
  }
  [[nodiscard]] bool has(const std::string& name) const { return std::filesystem::exists(folder_ / name); }
  [[nodiscard]] nlohmann::json saved() const { return nlohmann::json::parse(contents(folder_ / "out/summary.json")); }
};

TEST_F(Sweeps, ThePointSourceTransmittanceOfABarePlateIsTheCosine) {
  const Outcome outcome = sweep("source.sun.angles.y=0:80:5 --json");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const auto steps = outcome.json()["steps"];
  ASSERT_EQ(steps.size(), 5);
  for (int i = 0; i < 5; ++i) {
    const auto& ring = steps[i]["detectors"]["=ring"];
    const double cosine = std::cos(radians(20 * i));
    EXPECT_EQ(steps[i]["value"], 20 * i);
    EXPECT_TRUE(agrees({ring["pst"], ring["pst_error"]}, cosine, 0.02));
    EXPECT_TRUE(agrees({ring["power"], ring["error"]}, 1000e-6 * std::numbers::pi * 84 * cosine, 0.02));
    EXPECT_DOUBLE_EQ(ring["of_emitted"].get<double>() * steps[i]["emitted"].get<double>(), ring["power"]);
  }
  EXPECT_EQ(outcome.json(), saved());
  EXPECT_EQ(saved()["command"], "sweep");
  for (const char* key : {"/format", "/device", "/digest", "/longest_launch_ms", "/warnings", "/seconds/compile",
                          "/seconds/solve", "/seconds/total", "/steps/4/seconds/compile"})
    EXPECT_TRUE(saved().flatten().contains(key)) << key;
}

TEST_F(Sweeps, TheTransmittanceIsExactForABeamThatAllArrives) {
  const auto file = folder_.write("ball.toml", R"(
    trace.rays = 64
    source = [{ name = "b", type = "beam", size = [2, 3], position = [0, 0, -50] }]
    object = [{ name = "ball", shape = "sphere", radius = 5, detector.pixels = [4, 4] }])");
  const auto result = optics::sweep_into(folder_ / "out", file, {"object.ball.radius", 5, 10, 2}, {.device = "cpu"});
  ASSERT_EQ(result.steps.size(), 2);
  for (const optics::SweepStep& step : result.steps)
    EXPECT_NEAR(step.detectors.at("ball").transmittance.value().value * 4 * std::numbers::pi * step.value * step.value,
                6, 1e-5);
  EXPECT_EQ(saved()["digest"], result.digest);
}

TEST_F(Sweeps, AWholeNumberCanBeSweptAndAPointSourceHasNoTransmittance) {
  const Outcome outcome = run("trace diffuser.toml --device cpu --sweep trace.rays=3e3:1e3:3");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_TRUE(mentions(outcome.out, {"sensor against trace.rays", "step-003", "fulgor-out/diffuser-sweep"}));
  const auto steps = nlohmann::json::parse(contents(folder_ / "fulgor-out/diffuser-sweep/summary.json"))["steps"];
  for (int i = 0; i < 3; ++i) EXPECT_EQ(steps[i]["rays"], 3000 - 1000 * i);
  EXPECT_FALSE(steps[0]["detectors"]["sensor"].contains("pst"));
}

/// At 60 degrees the source comes to touch the tube, which is a feature that the first step lacks.
TEST_F(Sweeps, StepsShareAKernelAndAreTheJobsThatTraceWouldRun) {
  const std::string job = "trace telescope.toml --device cpu --json --rays 500 ";
  const auto steps = run(job + "-o out --sweep source.sun.angles.y=10:60:2").json()["steps"];
  EXPECT_EQ(steps[1]["kernel"], 1);
  EXPECT_EQ(steps[0]["digest"], run(job + "--set source.sun.angles.y=10").json()["digest"]);
  EXPECT_FALSE(has("out/step-001/report.html"));
  EXPECT_EQ(run("resume out/step-001 --device cpu --json").json()["digest"], steps[0]["digest"]);
  EXPECT_TRUE(has("out/step-001/report.html"));

  ASSERT_EQ(run(job + "-o out --sweep source.sun.angles.y=20:60:2").status, 0);
  EXPECT_FALSE(has("out/step-001/report.html"));  // It would show the earlier sweep.
}

TEST_F(Sweeps, ALensFileCanBeSwept) {
  const Outcome outcome =
      run("trace double_gauss.zmx --device cpu --json --rays 32 --sweep source.1.power=1:2:2 "
          "--set object.lens.image.pixels=[4,4]");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const auto steps = outcome.json()["steps"];
  EXPECT_DOUBLE_EQ(steps[1]["detectors"]["image"]["power"], 2 * steps[0]["detectors"]["image"]["power"].get<double>());
}

TEST_F(Sweeps, TheSpreadsheetHasARowForEachStepAndKeepsNamesAsText) {
  ASSERT_EQ(sweep("source.sun.angles.y=-1:1:2 --rays 64").status, 0);
  const std::string csv = contents(folder_ / "out/sweep.csv");
  EXPECT_TRUE(csv.starts_with("\uFEFFname,step,value,power (W),error (W),of_emitted,of_emitted_error,pst,pst_error,"));
  const double power = saved()["steps"][1]["detectors"]["=ring"]["power"];
  EXPECT_TRUE(mentions(csv, {"\n\"detector =ring\",1,-1,", formatted("\n\"detector =ring\",2,1,{:.12g},", power)}));
  EXPECT_EQ(std::ranges::count(csv, '\n'), 3);
}

TEST_F(Sweeps, BadOnesAreRefusedBeforeAnythingIsTraced) {
  for (const auto& [words, message] : std::initializer_list<std::pair<const char*, const char*>>{
           {"''", "KEY=FROM:TO:STEPS"},
           {"trace.seed=1:2", "KEY=FROM:TO:STEPS"},
           {"trace.seed=1,5:2:3", "KEY=FROM:TO:STEPS"},
           {"trace.seed=1:2:0.5", "a whole number"},
           {"trace.seed=1:2:1", "2 to 1000"},
           {"trace.seed=1:2:1001", "2 to 1000"},
           {"trace.seed=1:nan:2", "finite"},
           {"trace.seed=1:1:2", "two steps have the value 1"},
           {"trace.seed=1:2:3", "step 2 of 3: --set trace.seed=1.5"},
           {"trace.sead=1:2:2", "Did you mean \"seed\"?"},
           {"object.1.radius=10:2:3", "step 3 of 3"},
           {"trace.seed=1:2:2 --set trace.seed=4", "swept too"},
           {"trace.seed=1:2:2 --shard 0/2", "--shard cannot"},
           {"trace.seed=1:2:2 --write-scene x.toml", "--write-scene cannot"}}) {
    const Outcome outcome = sweep(words);
    EXPECT_EQ(outcome.status, 2) << words;
    EXPECT_TRUE(mentions(outcome.err, {message}));
    EXPECT_FALSE(has("out")) << words;
  }
}

TEST_F(Sweeps, ARunInTheFolderIsNotReplaced) {
  ASSERT_EQ(run("trace ring.toml --device cpu --rays 64 -o out").status, 0);
  EXPECT_EQ(sweep("trace.seed=1:2:2").status, 2);
  EXPECT_EQ(saved()["command"], "trace");
}

TEST_F(Sweeps, CtrlCKeepsTheFinishedStepsAndTheirTable) {
  const int process = start("trace ring.toml --device cpu -o out --sweep trace.rays=64:1e12:2");
  for (int wait = 0; wait < 100'000 && !has("out/step-002/checkpoint.zst"); ++wait)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  EXPECT_TRUE(mentions(sweep("trace.seed=1:2:2").err, {"out: another job is running"}));
  EXPECT_TRUE(mentions(run("trace ring.toml --device cpu -o out").err, {"out: another job is running"}));
  kill(process, SIGINT);
  const Outcome outcome = finish(process);
  EXPECT_EQ(outcome.status, 130);
  EXPECT_TRUE(mentions(outcome.out, {"1 of 2 steps", "fulgor resume out/step-002"}));
  EXPECT_EQ(saved()["ending"], "interrupted");
  EXPECT_EQ(saved()["steps"].size(), 1);
  EXPECT_TRUE(has("out/sweep.csv") && has("out/report.html"));
}

TEST_F(Sweeps, AStepThatCannotBeSavedLeavesTheTableOfThoseBefore) {
  std::filesystem::create_directories(folder_ / "out/step-002/result.h5");
  EXPECT_EQ(sweep("trace.rays=64:128:2").status, 2);
  EXPECT_EQ(saved()["steps"].size(), 1);
  EXPECT_TRUE(any_mentions(saved()["warnings"], {"trace.rays=128 failed"}));
}

TEST(SweepValues, AreTheNumbersThatOneWouldType) {
  EXPECT_EQ(optics::values_of(optics::parse_sweep("a.b=-0.3:+0.6:4")), (std::vector{-0.3, 0.0, 0.3, 0.6}));
  EXPECT_EQ(optics::values_of({"a", 0, 1, 11}).at(3), 0.3);
}

}  // namespace
}  // namespace fulgor
