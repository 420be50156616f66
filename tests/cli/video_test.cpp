// fulgor simulate --video, with a script in the place of ffmpeg.
#include <csignal>
#include <thread>

#include "core/format.hpp"
#include "core/stopwatch.hpp"
#include "support/command.hpp"
#include "support/read_back.hpp"

namespace fulgor {
namespace {

class Filming : public Command {
 protected:
  static constexpr std::size_t kFrameBytes = 64UL * 48 * 3;
  static constexpr const char* kDrop = "simulate drop.toml -o out --device cpu --json --video-size 64x48 ";
  static constexpr const char* kStandIn = "PATH=$PWD/tools:$PATH";
  static constexpr const char* kNoTools = "PATH=/nowhere";

  Filming() {
    folder_.write("drop.toml",
                  "world.duration = 1\n[[body]]\nname = 'ball'\nshape = 'sphere'\nradius = 0.5\nposition = [0, 3, 0]\n"
                  "[[body]]\nname = 'ground'\nshape = 'box'\nsize = [90, 1, 90]\nposition = [0, -0.5, 0]\n"
                  "motion = 'static'");
    // It notes its words, and its video is the frames as they came.
    stand_in(R"sh(printf '%s\n' "$@" >> words.txt; for last; do :; done; cat > "${last#file:}")sh");
  }

  void stand_in(const std::string& script) const {
    std::filesystem::create_directories(folder_ / "tools");
    std::filesystem::permissions(folder_.write("tools/ffmpeg", "#!/bin/sh\n" + script + "\n"),
                                 std::filesystem::perms::owner_all);
  }

  std::string film(const std::string& flags) const {
    const Outcome outcome = run(kDrop + flags + " --video made.mp4", kStandIn);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return contents(folder_ / "made.mp4");
  }

  static std::string frame_of(const std::string& video, std::size_t frame) {
    return video.substr(frame * kFrameBytes, kFrameBytes);
  }

  /// The mean row of the pixels in which two frames differ.
  static double row_of_change(const std::string& first, const std::string& second) {
    double rows = 0, count = 0;
    for (std::size_t i = 0; i < kFrameBytes; ++i) {
      const std::size_t row = i / (kFrameBytes / 48);
      rows += first[i] != second[i] ? double(row) : 0;
      count += double(first[i] != second[i]);
    }
    return rows / count;
  }
};

TEST_F(Filming, EachFrameShowsTheStepAtItsTimeAndTheMotionIsUnchanged) {
  const std::string every_step = film("--fps 60"), digest = contents(folder_ / "out.txt");
  ASSERT_EQ(every_step.size(), 61 * kFrameBytes);
  EXPECT_EQ(nlohmann::json::parse(digest)["digest"], run("simulate drop.toml --device cpu --json").json()["digest"]);
  const std::string uneven = film("--fps 25"), slow = film("--fps 60 --video-speed 0.25");
  ASSERT_EQ(uneven.size(), 26 * kFrameBytes);
  for (std::size_t frame = 0; frame < 26; ++frame)
    EXPECT_TRUE(frame_of(uneven, frame) == frame_of(every_step, std::lround(frame * 2.4))) << frame;
  EXPECT_TRUE(frame_of(slow, 121) == frame_of(every_step, 30));
  EXPECT_TRUE(mentions(contents(folder_ / "words.txt"), {"-video_size\n64x48\n-framerate\n25\n"}));
}

TEST_F(Filming, TheCameraSeesABallFallDownThePictureWhereverGravityPoints) {
  for (const std::string turned :
       {"",
        "--set world.gravity=[0,0,-9.81] --set body.ball.position=[0,0,3] --set body.ground.position=[0,0,-0.5] "
        "--set body.ground.size=[90,90,1]",
        "--set world.gravity=[0,9.81,0] --set body.ball.position=[0,-4,0]"}) {
    const std::string video = film("--fps 10 " + turned);
    EXPECT_LT(row_of_change(frame_of(video, 0), frame_of(video, 1)), 22) << turned;
    EXPECT_GT(row_of_change(frame_of(video, 6), frame_of(video, 7)), 26) << turned;
  }
}

TEST_F(Filming, ANameStaysText) {
  const std::string name = "-i pipe:1 $(touch hit) %d.webm";
  ASSERT_EQ(run(kDrop + formatted("'--video={}'", name), kStandIn).status, 0);
  EXPECT_EQ(contents(folder_ / name).size(), 31 * kFrameBytes);
  EXPECT_TRUE(mentions(contents(folder_ / "words.txt"), {"\nwebm\nfile:/"}));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "hit"));
}

TEST_F(Filming, AGifTakesTwoPassesAndLeavesNothingElse) {
  ASSERT_EQ(run(kDrop + std::string("--video films/a.gif"), kStandIn).status, 0);
  EXPECT_TRUE(mentions(contents(folder_ / "words.txt"), {"palettegen", "paletteuse"}));
  const std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(folder_ / "films"), {});
  EXPECT_EQ(files, std::vector{folder_ / "films/a.gif"});
}

TEST_F(Filming, WithoutFfmpegTheFramesArePngFilesThatResumeGoesOnWith) {
  const std::string video = film("");
  ASSERT_EQ(run(kDrop + std::string("--video a.mp4"), kNoTools).status, 0);
  const Outcome half = run(kDrop + std::string("--video a.mp4 --set world.duration=0.9"), kNoTools);
  EXPECT_TRUE(mentions(half.err, {"no ffmpeg on PATH", "a-frames", "28 frames"}));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "a-frames/000028.png"));
  ASSERT_EQ(run("resume out --device cpu --set world.duration=1 --video-size 64x48 --video a.mp4", kNoTools).status, 0);
  for (const std::size_t frame : {0, 27, 28, 30}) {
    const Png png(folder_ / formatted("a-frames/{:06}.png", frame));
    std::string pixels;
    for (std::size_t i = 0; i < kFrameBytes; ++i) pixels += char(png.at(i / 3 % 64, i / 3 / 64).at(i % 3));
    EXPECT_TRUE(pixels == frame_of(video, frame)) << frame;
  }
}

TEST_F(Filming, AStopEndsTheVideoAndThatOfResumeGoesOnFromIt) {
  const int process = start(kDrop + std::string("--set world.duration=1e4 --video a.mp4"), kStandIn);
  std::error_code missing;
  for (const Stopwatch watch; watch.seconds() < 60; std::this_thread::sleep_for(std::chrono::milliseconds(1)))
    if (std::filesystem::file_size(folder_ / "a.mp4.partial.mp4", missing) > kFrameBytes && !missing) break;
  EXPECT_TRUE(mentions(run(kDrop + std::string("--video a.mp4"), kStandIn).err, {"another job is running"}));
  kill(process, SIGINT);
  const Outcome stopped = finish(process);
  ASSERT_EQ(stopped.status, 130) << stopped.err;
  EXPECT_TRUE(mentions(stopped.err, {"The video ends here"}));
  const std::string end = formatted(" --set world.duration={}", stopped.json()["steps"].get<int>() / 60 + 2);
  const std::string resume = "resume out --device cpu --video-size 64x48" + end;
  EXPECT_TRUE(mentions(run(resume + " --video a.mp4", kStandIn).err, {"would be replaced"}));
  ASSERT_EQ(run(resume + " --video b.mp4", kStandIn).status, 0);
  EXPECT_TRUE(mentions(run(resume + " --video c.mp4", kStandIn).err, {"no frame left"}));
  EXPECT_TRUE(contents(folder_ / "a.mp4") + contents(folder_ / "b.mp4") == film(end));
}

TEST_F(Filming, AFailingFfmpegCostsNeitherTheResultNorAnEarlierVideo) {
  folder_.write("a.mp4", "earlier");
  for (const auto& [script, reason] : std::map<std::string, std::string>{
           {"echo Unknown encoder >&2; exit 8", "ffmpeg failed with status 8: Unknown encoder"},
           {"head -c 300000 /dev/zero; cat > /dev/null; kill -9 $$", "ffmpeg crashed with signal 9"},
           {"cat > /dev/null", "video cannot be had"}}) {
    stand_in(script);
    std::filesystem::remove_all(folder_ / "out");
    const Outcome outcome = run(kDrop + std::string("--fps 60 --video a.mp4"), kStandIn);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(mentions(outcome.err, {reason, "The result in out is whole"}));
    EXPECT_EQ(nlohmann::json::parse(contents(folder_ / "out/summary.json"))["ending"], "finished");
    EXPECT_EQ(contents(folder_ / "a.mp4"), "earlier");
  }
}

TEST_F(Filming, MemoryDoesNotGrowWithTheFrames) {
  stand_in(R"sh(cat > /dev/null; for last; do :; done; : > "${last#file:}")sh");
  const auto kilobytes_at = [&](const std::string& speed) {
    const Outcome outcome =
        run("simulate drop.toml --device cpu --set world.duration=0.1 --video a.mp4 --video-size 160x120 "
            "--video-speed " +
                speed,
            std::string("export ASAN_OPTIONS=quarantine_size_mb=0 ") + kStandIn);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.most_kilobytes;
  };
  EXPECT_LT(kilobytes_at("0.001"), kilobytes_at("0.5") + 20'000);  // The frames between them are 187 MB.
}

TEST_F(Filming, BadFlagsAreRefusedBeforeAnythingIsWritten) {
  for (const auto& [flags, reason] : std::map<std::string, std::string>{
           {"--video a.avi", ".mp4, .webm or .gif"},
           {"--video ''", ".mp4, .webm or .gif"},
           {"--video drop.toml/a.mp4", "cannot write there"},
           {"--fps 10", "requires --video"},
           {"--video a.mp4 --fps 0", "--fps is 0"},
           {"--video a.gif --fps 60", "from 1 to 50"},
           {"--video a.mp4 --video-size 65x48", "even numbers"},
           {"--video a.mp4 --video-size 64", "as in 1280x720"},
           {"--video a.mp4 --video-size 64x99998", "16 to 4096"},
           {"--video a.mp4 --video-speed 1e-5", "Keep to 1000000"},
           {"--video a.mp4 --fov 180", "--fov is 180"},
           {"--video a.mp4 --camera 1,2", "X,Y,Z"},
           {"--video a.mp4 --camera=-1,2,3 --look-at=-1,2,3", "the point that it looks at"}}) {
    const Outcome outcome = run("simulate drop.toml -o out --device cpu " + flags, kStandIn);
    EXPECT_EQ(outcome.status, 2) << flags;
    EXPECT_TRUE(mentions(outcome.err, {reason}));
  }
  EXPECT_FALSE(std::filesystem::exists(folder_ / "out"));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "words.txt"));
}

TEST_F(Filming, TheAvalancheRunsDownItsSlope) {
  const Outcome outcome =
      run("simulate avalanche.toml --device cpu --json --set fill.blocks.count=[3,3,3] --set world.duration=8");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const nlohmann::json energy = outcome.json()["energy"];
  EXPECT_GT(energy["potential"], 0);
  EXPECT_LT(energy["potential"], energy["at_start"]["potential"].get<double>() / 10);
}

}  // namespace
}  // namespace fulgor
