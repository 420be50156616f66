// Kills, signals, full disks and shards, from the command line.
#include <csignal>
#include <random>
#include <thread>

#include "optics/job/folder.hpp"
#include "support/command.hpp"
#include "support/devices.hpp"

namespace fulgor {
namespace {

class Resumable : public Command, public testing::WithParamInterface<std::string> {
 protected:
  static std::string device() { return " --json --device " + GetParam(); }

  /// Waits until the checkpoint in `out` holds more than `rays`, or is finished.
  optics::Checkpoint wait_for_more_than(long long rays) const {
    const auto file = checkpoint_in(folder_ / "out");
    for (int wait = 0; wait < 100'000; ++wait) {
      if (std::filesystem::exists(file))
        if (auto head = optics::read_checkpoint_head(file); std::cmp_greater(head.done.count(), rays) || head.finished)
          return head;
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    throw std::runtime_error("no checkpoint came");
  }

  [[nodiscard]] nlohmann::json digest_in(const std::string& name) const {
    return nlohmann::json::parse(contents(folder_ / name / "summary.json"))["digest"];
  }
};

FOR_EVERY_DEVICE(Resume, Resumable);

constexpr const char* kLens =
    "trace ghosts.toml --set trace.below_min=roulette --set trace.min_power=1e-4 --set "
    "object.sensor.detector.pixels=[16,16]";

TEST_P(Resume, ARunKilledTwentyTimesEndsWithTheDigestOfAnUnbrokenOne) {
  const std::string often = device() + " --checkpoint-seconds 0.01 --slice-ms 2";
  std::mt19937 random(9);
  long long rays = -1;
  for (int kill_count = 0; kill_count < 20; ++kill_count) {
    const int process =
        start(kill_count == 0 ? std::string(kLens) + " -o out --set trace.rays=1e12" + often : "resume out" + often);
    if (kill_count % 4 != 3)
      rays = static_cast<long long>(wait_for_more_than(rays).done.count());  // The others die as they start.
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 20'000));
    kill(process, SIGKILL);
    ASSERT_EQ(finish(process).status, 128 + SIGKILL);
  }
  const std::string total = std::to_string(wait_for_more_than(-1).done.count() + 1000);
  const Outcome resumed = run("resume out --rays " + total + device());
  ASSERT_EQ(resumed.status, 0) << resumed.err;
  EXPECT_EQ(digest_in("out"), run(kLens + device() + " --set trace.rays=" + total).json()["digest"]);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder_ / "out"), {}), 5);  // No partial file is left.
}

TEST_P(Resume, CtrlCAndTerminationLeaveAResultAndACheckpoint) {
  long long rays = 0;
  for (const int signal : {SIGINT, SIGTERM}) {
    const int process = start((signal == SIGINT ? std::string(kLens) + " -o out --set trace.rays=1e12" : "resume out") +
                              device() + " --checkpoint-seconds 0.02");
    wait_for_more_than(rays);
    kill(process, signal);
    const Outcome outcome = finish(process);
    EXPECT_EQ(outcome.status, 130);
    EXPECT_TRUE(mentions(outcome.err, {"fulgor resume out"}));
    EXPECT_EQ(outcome.json()["ending"], "interrupted");
    EXPECT_EQ(outcome.json()["digest"], digest_in("out"));
    rays = outcome.json()["rays"];
    EXPECT_EQ(wait_for_more_than(0).done.count(), rays);
  }
}

TEST_P(Resume, CtrlCBeforeAnyRoundHasFinishedSaysSo) {
  const int process = start("trace wide.toml -o out --set finish.frosted.scatter.children=1e6" + device());
  wait_for_more_than(-1);
  kill(process, SIGINT);
  const Outcome outcome = finish(process);
  EXPECT_EQ(outcome.status, 130);
  EXPECT_TRUE(mentions(outcome.err, {"No round of rays had finished"}));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "out/summary.json"));
}

TEST_P(Resume, AFullDiskLosesNeitherTheFiguresNorTheLastCheckpoint) {
  ASSERT_EQ(run("trace diffuser.toml -o out --set trace.rays=1e5" + device()).status, 0);
  const auto earlier = digest_in("out");
  const Outcome full =
      run("resume out --rays 1.2e5 --checkpoint-seconds 0.001" + device(), "trap '' XFSZ && ulimit -f 16");
  EXPECT_EQ(full.status, 2);
  EXPECT_TRUE(mentions(full.err, {"cannot write there", "Free some space"}));
  EXPECT_EQ(digest_in("out"), earlier);
  EXPECT_EQ(run("resume out --rays 1.2e5" + device()).json()["digest"], full.json()["digest"]);
}

TEST_P(Resume, ShardsHaveFoldersOfTheirOwnAndMerge) {
  const std::string job = "trace diffuser.toml --set trace.rays=1e4" + device();
  for (const char* shard : {" --shard 0/3", " --shard 1/3", " --shard 2/3"}) ASSERT_EQ(run(job + shard).status, 0);
  EXPECT_EQ(run("merge fulgor-out/diffuser-shard-?-of-3 -o out --json").json()["digest"], run(job).json()["digest"]);
  EXPECT_EQ(run("merge fulgor-out/diffuser-shard-[02]-of-3 -o out").status, 2);
  for (const char* bad : {" --shard 3/3", " --shard 1", " --time-limit 0", " --time-limit 5x", " --gpu-share 30"})
    EXPECT_EQ(run(job + bad).status, 2) << bad;
}

TEST_P(Resume, HostMemoryDoesNotGrowWithTheRays) {
  folder_.write("lamp.toml",
                "source = [{ type = 'point' }]\n[[object]]\nname = 'sensor'\nshape = 'disc'\nradius = 1\nposition = "
                "[0, 0, 1]\ndetector.pixels = [32, 32]");
  const auto kilobytes_for = [&](const std::string& rays) {
    // AddressSanitizer would otherwise hold on to what has been freed.
    const Outcome outcome = run("trace lamp.toml --checkpoint-seconds 0.2 --set trace.rays=" + rays + device(),
                                "export ASAN_OPTIONS=quarantine_size_mb=0");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.most_kilobytes;
  };
  kilobytes_for("1");  // Compiling takes more than any run.
  EXPECT_LT(kilobytes_for(GetParam() == "cpu" ? "3e7" : "1e10"), kilobytes_for("1e6") + 4000);
}

}  // namespace
}  // namespace fulgor
