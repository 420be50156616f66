// fulgor simulate from the command line: kills, signals, full disks and memory.
#include <csignal>
#include <highfive/H5File.hpp>
#include <thread>

#include "core/format.hpp"
#include "core/stopwatch.hpp"
#include "dynamics/job/folder.hpp"
#include "support/command.hpp"
#include "support/devices.hpp"

namespace fulgor {
namespace {

class Simulating : public Command, public testing::WithParamInterface<std::string> {
 protected:
  static std::string device() { return " --json --device " + GetParam(); }

  /// Waits until the checkpoint in `out` holds at least `steps`, and returns how many it holds.
  std::uint64_t wait_for_step(std::uint64_t steps) const {
    const auto file = checkpoint_in(folder_ / "out");
    std::vector<std::byte> snapshot;
    for (const Stopwatch watch; watch.seconds() < 100; std::this_thread::sleep_for(std::chrono::milliseconds(1)))
      if (std::filesystem::exists(file))
        if (const std::uint64_t held = dynamics::read_checkpoint(file, snapshot).steps; held >= steps) return held;
    throw std::runtime_error("no checkpoint came");
  }

  [[nodiscard]] auto positions_in(const std::string& name) const {
    const HighFive::File archive((folder_ / name / "result.h5").string());
    return archive.getDataSet("trajectory/position").read<std::vector<std::vector<std::vector<float>>>>();
  }
};

FOR_EVERY_DEVICE(Simulate, Simulating);

constexpr const char* kEndlessYard = "simulate crates.toml -o out --set world.duration=1e6 --set record.every=3";

TEST_P(Simulate, TheExampleKnocksItsWallDownAndNothingFallsThroughTheYard) {
  const Outcome outcome = run("simulate crates.toml" + device());
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const nlohmann::json summary = outcome.json();
  EXPECT_EQ(summary["steps"], 360);
  EXPECT_EQ(summary["warnings"].size(), 0) << summary["warnings"];
  EXPECT_GT(summary["bodies"]["ball"]["position"][0], 1);
  EXPECT_LT(summary["energy"]["potential"], summary["energy"]["at_start"]["potential"].get<double>() / 2);
  const auto positions = positions_in("fulgor-out/crates");
  for (std::size_t body = 1; body < positions.back().size(); ++body)
    EXPECT_GT(positions.back()[body][1], -0.02) << body;
}

TEST_P(Simulate, ARunKilledTenTimesEndsWithTheDigestAndTrajectoryOfAnUnbrokenOne) {
  const std::string often = device() + " --checkpoint-seconds 0.01 --slice-ms 2";
  std::uint64_t steps = 0;
  for (int kills = 0; kills < 10; ++kills) {
    const int process = start((kills == 0 ? kEndlessYard : "resume out") + often);
    if (kills % 4 != 3) steps = wait_for_step(kills == 0 ? 0 : steps + 1);  // The others die as they start.
    std::this_thread::sleep_for(std::chrono::milliseconds(3 * kills));
    kill(process, SIGKILL);
    ASSERT_EQ(finish(process).status, 128 + SIGKILL);
  }
  const std::string end = formatted(" --set world.duration={}", wait_for_step(0) / 60 + 2);
  const Outcome resumed = run("resume out" + end + device());
  ASSERT_EQ(resumed.status, 0) << resumed.err;
  EXPECT_EQ(resumed.json()["digest"],
            run("simulate crates.toml -o whole --set record.every=3" + end + device()).json()["digest"]);
  EXPECT_EQ(positions_in("out"), positions_in("whole"));
}

TEST_P(Simulate, CtrlCLeavesTheResultSoFar) {
  const int process = start(kEndlessYard + device() + " --checkpoint-seconds 0.02");
  wait_for_step(5);
  kill(process, SIGINT);
  const Outcome outcome = finish(process);
  EXPECT_EQ(outcome.status, 130);
  EXPECT_TRUE(mentions(outcome.err, {"fulgor resume out"}));
  EXPECT_EQ(outcome.json()["ending"], "interrupted");
  EXPECT_EQ(outcome.json()["steps"], wait_for_step(0));
  EXPECT_EQ(outcome.json()["record"]["frames"], positions_in("out").size());
  const Outcome limited = run("resume out --time-limit 0.05 --gpu-share 0.5" + device());
  EXPECT_EQ(limited.status, 0);
  EXPECT_EQ(limited.json()["ending"], "time-limit");
}

TEST_P(Simulate, AFullDiskLosesNeitherTheFiguresNorTheLastCheckpoint) {
  ASSERT_EQ(run("simulate crates.toml -o out --set world.duration=0.5" + device()).status, 0);
  const std::string longer = "resume out --set world.duration=1" + device();
  const Outcome full = run(longer, "trap '' XFSZ && ulimit -f 16");
  EXPECT_EQ(full.status, 2);
  EXPECT_TRUE(mentions(full.err, {"cannot write there"}));
  EXPECT_EQ(std::ranges::count(full.err, '\n'), 1) << full.err;
  EXPECT_EQ(wait_for_step(0), 30);
  EXPECT_EQ(run(longer).json()["digest"], full.json()["digest"]);
}

TEST_P(Simulate, HostMemoryDoesNotGrowWithTheDuration) {
  folder_.write("posts.toml",
                "world.duration = 1\nrecord.every = 1\n[[fill]]\nshape = 'sphere'\nradius = 1\nmotion = 'static'\n"
                "count = [20, 10, 10]\nspacing = 3");
  const auto kilobytes_for = [&](const std::string& seconds) {
    // AddressSanitizer would otherwise hold on to what has been freed.
    const Outcome outcome = run("simulate posts.toml --set world.duration=" + seconds + device(),
                                "export ASAN_OPTIONS=quarantine_size_mb=0");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.most_kilobytes;
  };
  kilobytes_for("0.1");                                         // Compiling takes more than any run.
  EXPECT_LT(kilobytes_for("20"), kilobytes_for("4") + 20'000);  // The frames between them are 100 MB.
}

TEST_F(Command, ASimulationGoesOnWithOtherThreadsToTheSameDigestAndNoWarning) {
  const std::string job = "simulate crates.toml --json --device cpu --threads 2 --set world.duration=";
  ASSERT_EQ(run(job + "0.1 -o out").status, 0);
  const nlohmann::json resumed = run("resume out --json --device cpu --threads 1 --set world.duration=0.2").json();
  EXPECT_EQ(resumed["digest"], run(job + "0.2 -o whole").json()["digest"]);
  EXPECT_EQ(resumed["warnings"].size(), 0) << resumed["warnings"];
}

TEST_F(Command, ASimulationHasNoShardsAndBadInputLeavesItsFolderAlone) {
  const std::string job = "simulate crates.toml -o out --device cpu --set world.duration=0.1";
  ASSERT_EQ(run(job).status, 0);
  const std::string earlier = contents(checkpoint_in(folder_ / "out"));
  for (const auto& [words, reason] :
       std::map<std::string, std::string>{{job + " --shard 0/2", "each step needs every body"},
                                          {job + " --slice-ms 0", "--slice-ms is 0"},
                                          {job + " --set body.ball.radius=-1", "radius is -1"},
                                          {"merge out -o whole", "each step needs every body"},
                                          {"resume out --rays 5", "Only world.duration"},
                                          {"explain out", "from fulgor simulate"},
                                          {"view crates.toml", "Run it with fulgor simulate"}}) {
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 2) << words;
    EXPECT_TRUE(mentions(outcome.err, {reason}));
  }
  EXPECT_EQ(contents(checkpoint_in(folder_ / "out")), earlier);
}

}  // namespace
}  // namespace fulgor
