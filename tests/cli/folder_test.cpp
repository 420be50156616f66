// No command loses a file: an input, a scene that was edited, or an earlier result.
#include "job/job_folder.hpp"
#include "optics/io/checkpoint.hpp"
#include "support/command.hpp"

namespace fulgor {
namespace {

namespace fs = std::filesystem;

constexpr const char* kFewRays = " --set trace.rays=512 ";

TEST_F(Command, AnExportNeverReplacesAnInput) {
  const std::string lamp = "IESNA:LM-63-2002\nTILT=NONE\n1 -1 1 3 1 1 2 0 0 0\n1 1 9\n0 45 90\n0\n100 70 0\n";
  folder_.write("lamp.ies", lamp);
  folder_.write("room.toml",
                "trace.rays = 512\nsource = { type = 'photometry', file = 'lamp.ies' }\n"
                "object = [{ name = 'cover', shape = 'disc', radius = 1, position = [0, 0, 5] }]\n"
                "far_field = [{ name = 'lamp', color = true, export = ['ies'] }]");
  const Outcome first = run("trace room.toml -o . --json"), second = run("trace room.toml -o . --json");
  ASSERT_EQ(second.status, 0) << second.err;
  EXPECT_EQ(contents(folder_ / "lamp.ies"), lamp);
  EXPECT_EQ(first.json()["digest"], second.json()["digest"]);
  EXPECT_TRUE(fs::exists(folder_ / "lamp~1.ies"));

  const std::string crates = contents(folder_ / "crates.toml");
  EXPECT_EQ(run("simulate crates.toml --gltf crates.toml").status, 2);
  EXPECT_EQ(contents(folder_ / "crates.toml"), crates);
  EXPECT_EQ(run("trace double_gauss.zmx --write-scene double_gauss.zmx").status, 2);
}

TEST_F(Command, AWrittenSceneIsReplacedOnlyWhileNobodyHasEditedIt) {
  const std::string command = std::string("trace double_gauss.zmx --write-scene lens.toml") + kFewRays;
  ASSERT_EQ(run(command).status, 0);
  ASSERT_EQ(run(command + "--field 3").status, 0);
  const std::string edited = contents(folder_ / "lens.toml") + "# An afternoon's work\n";
  folder_.write("lens.toml", edited);
  const Outcome refused = run(command);
  EXPECT_EQ(refused.status, 2);
  EXPECT_TRUE(mentions(refused.err, {"lens.toml", "not as fulgor wrote it"}));
  EXPECT_EQ(contents(folder_ / "lens.toml"), edited);
}

TEST_F(Command, ANewJobMovesTheEarlierResultAsideWhole) {
  ASSERT_EQ(run(std::string("trace double_gauss.zmx -o out") + kFewRays).status, 0);
  ASSERT_EQ(run("explain out").status, 0);
  folder_.write("out/mine.txt", "Mine");
  const std::string first = contents(folder_ / "out/summary.json");
  for (const std::string& next :
       {std::string("trace diffuser.toml") + kFewRays, std::string("simulate crates.toml --set world.duration=0.05")}) {
    const std::string earlier = contents(folder_ / "out/summary.json");
    const Outcome outcome = run(next + " -o out");
    EXPECT_TRUE(mentions(outcome.out, {"note", "out/previous"})) << outcome.err;
    EXPECT_EQ(contents(folder_ / "out/previous/summary.json"), earlier);
    for (const char* stale : {"image.png", "explain"}) {
      EXPECT_FALSE(fs::exists(folder_ / "out" / stale)) << stale;
      EXPECT_EQ(fs::exists(folder_ / "out/previous" / stale), earlier == first) << stale;
    }
  }
  EXPECT_EQ(contents(folder_ / "out/mine.txt"), "Mine");
  EXPECT_EQ(run("resume out/previous --set trace.rays=1024 --json").json()["rays"], 1024);
}

TEST_F(Command, AFailedWriteToStdoutIsAnError) {
  for (const std::string& command :
       {std::string("lens double_gauss.zmx"), std::string("trace diffuser.toml --json") + kFewRays}) {
    const Outcome outcome = run(command + " >/dev/full 2>err.txt #");
    EXPECT_NE(outcome.status, 0) << command;
    EXPECT_TRUE(mentions(outcome.err, {"stdout"}));
  }
}

TEST_F(Command, ANewRunMendsDamagedSceneData) {
  folder_.write("tile.obj", "v 0 0 1\nv 1 0 1\nv 0 1 1\nf 1 2 3\n");
  folder_.write(
      "tile.toml",
      "trace.rays = 64\nsource = { type = 'point' }\nobject = [{ name = 'tile', shape = 'mesh', file = 'tile.obj' }]");
  ASSERT_EQ(run("trace tile.toml -o out").status, 0);
  const fs::path mesh = *fs::directory_iterator(folder_ / "out/scene-data");
  fs::resize_file(mesh, fs::file_size(mesh) / 2);
  ASSERT_EQ(run("trace tile.toml -o out").status, 0);
  EXPECT_EQ(run("resume out --set trace.rays=128").status, 0);
}

TEST_F(Command, AssumptionsAreNotesAndNoWarnings) {
  const auto summary = run(std::string("trace double_gauss.zmx --json") + kFewRays).json();
  EXPECT_EQ(summary["warnings"].size(), 0U);
  EXPECT_TRUE(any_mentions(summary["notes"], {"The sensor is black"}));
}

TEST_F(Command, TalliesOfTwoVersionsOfThePhysicsAreNeverAdded) {
  fs::create_directory(folder_ / "old");
  fs::copy(project_folder() / "tests/stored/checkpoint-2.zst", checkpoint_in(folder_ / "old"));
  const auto opened = run("resume old --json").json();
  EXPECT_EQ(opened["rays"], 64);
  EXPECT_TRUE(mentions(run("explain old").out, {"corrected"}));
  const auto extended = run("resume old --set trace.rays=100 --json").json();
  EXPECT_EQ(extended["rays"], 100);
  EXPECT_TRUE(any_mentions(extended["notes"], {"earlier release", "traced anew"}));
  EXPECT_EQ(run("resume old/previous --json").json()["digest"], opened["digest"]);

  const auto make_old = [&](const char* shard) {
    optics::Checkpoint state = optics::read_checkpoint(checkpoint_in(folder_ / shard));
    state.physics = 1;
    optics::write_checkpoint(state, checkpoint_in(folder_ / shard));
  };
  ASSERT_EQ(run(std::string("trace diffuser.toml --shard 0/2 -o a") + kFewRays).status, 0);
  ASSERT_EQ(run(std::string("trace diffuser.toml --shard 1/2 -o b") + kFewRays).status, 0);
  make_old("a");
  const Outcome mixed = run("merge a b -o both");
  EXPECT_EQ(mixed.status, 2);
  EXPECT_TRUE(mentions(mixed.err, {"physics"}));
}

}  // namespace
}  // namespace fulgor
