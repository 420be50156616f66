// However a radiance job is cut, stopped or shared out, it ends with the same bits.
#include "core/format.hpp"
#include "fulgor/radiance.hpp"
#include "radiance/io/scene_file.hpp"
#include "radiance/job/folder.hpp"
#include "support/command.hpp"
#include "support/gas.hpp"
#include "support/plume.hpp"

namespace fulgor::radiance {
namespace {

namespace fs = std::filesystem;

FOR_EVERY_DEVICE(RadianceJobs, OnGasDevice);

Scene three_sensors(Method method = Method::line_by_line) {
  Scene scene = plume_scene(3, 21, 2, 30);
  scene.spectrum.method = method;
  scene.spectrum.groups = 5;
  scene.sensors[0].cube = Cube::both;
  scene.sensors.push_back(
      {.name = "round", .type = SensorKind::intensity, .pixels{20, 15}, .angles{10, 80}, .bins = 3, .exports{}});
  scene.sensors.push_back({.name = "one", .position = Vector{0.5, 0.4, -1}, .exports{}});
  return scene;
}

TEST_P(RadianceJobs, TilesAndSlicesChangeNoBit) {
  for (const Method method : {Method::line_by_line, Method::groups}) {
    const Result whole = solve(three_sensors(method));
    const Result cut = solve_on(GetParam(), three_sensors(method), {.slice_ms = 0.001}, {.engine{.tile_bytes = 1}});
    EXPECT_EQ(cut.digest, whole.digest);
    EXPECT_EQ(cut.steps, whole.steps);
    EXPECT_EQ(cut.sensors.at("camera").cube, whole.sensors.at("camera").cube);
    EXPECT_EQ(cut.sensors.at("round").spectral_intensity, whole.sensors.at("round").spectral_intensity);
  }
}

TEST_P(RadianceJobs, AJobThatIsStoppedAgainAndAgainEndsLikeAnUnbrokenOne) {
  const Scene scene = three_sensors();
  const Scratch folder;
  int launches = 0;
  int allowed = 2;
  const RunOptions run{.device = GetParam(), .interrupted = [&] { return ++launches > allowed; }};
  FolderJob job = start_job(folder.path(), scene, run);
  EXPECT_EQ(job.result.ending, Ending::interrupted);
  EXPECT_TRUE(job.result.sensors.empty());
  while (!job.state.finished) {
    launches = 0;
    allowed += 3;
    job.folder = JobFolder(folder.path());
    job = resume_job(folder.path(), run);
  }
  EXPECT_GT(job.state.part_ends.size(), 1);
  const Result whole = solve(scene);
  EXPECT_EQ(job.result.digest, whole.digest);
  EXPECT_EQ(job.result.crossings, whole.crossings);
  EXPECT_TRUE(mentions(refusal([&] { solve_into(folder.path(), scene); }), {"another job is running"}));
  EXPECT_TRUE(mentions(refusal([&] { save(scene, whole, folder.path()); }), {"another job is running"}));
  job.folder = JobFolder(folder.path());
  EXPECT_EQ(resume_job(folder.path(), {.device = "cpu"}).result.digest, whole.digest);

  const fs::path part = *fs::directory_iterator(checkpoint_parts_in(folder.path()));
  fs::resize_file(part, fs::file_size(part) / 2);
  EXPECT_TRUE(mentions(refusal([&] { resume(folder.path()); }), {part.filename().string(), "damaged"}));
}

TEST_P(RadianceJobs, MergedShardsAreTheWhole) {
  const Scene scene = three_sensors(Method::groups);
  const Scratch folder;
  const std::vector<fs::path> shards{folder / "one", folder / "two/shard-0-of-3", folder / "two"};
  for (const int index : {2, 0, 1}) {
    const Result part =
        solve_into(folder / (index == 2 ? "one" : "two"), scene, {.device = GetParam(), .shard{index, 3}});
    EXPECT_TRUE(any_mentions(part.notes, {formatted("This is shard {}/3", index)}));
  }
  EXPECT_TRUE(mentions(refusal([&] { merge({shards[0], shards[1]}, folder / "whole"); }), {"shard 1/3 is missing"}));
  const Result merged = merge(shards, folder / "whole");
  const Result whole = solve(scene);
  EXPECT_EQ(merged.digest, whole.digest);
  EXPECT_EQ(merged.sensors.at("camera").group_error.value().radiance,
            whole.sensors.at("camera").group_error.value().radiance);
  EXPECT_TRUE(fs::exists(folder / "whole/report.html"));

  start_job(shards[0], three_sensors(), {.device = GetParam(), .shard{2, 3}});
  EXPECT_TRUE(mentions(refusal([&] { merge(shards, folder / "whole"); }), {"another scene", "method"}));
  EXPECT_TRUE(resume_job(shards[0] / "previous", {.device = "cpu"}).state.finished);
}

TEST(RadianceCheckpoints, OneOfFormat1IsFinished) {
  const Scratch folder;
  fs::copy(project_folder() / "tests/stored/radiance-1", folder.path(), fs::copy_options::recursive);
  const FolderJob job = resume_job(folder.path(), {.device = "cpu"});
  ASSERT_EQ(job.state.part_ends.size(), 2);
  for (const char* name : {"first", "second"})
    EXPECT_TRUE(is_near(job.result.sensors.at(name).cube.at(1), black_body(2300, 1500) * -std::expm1(-1.0), 1e-5));
}

// Release 0.1.0 stored shard 0/2 of two sensors, with a gas, a band and both cubes.
TEST(RadianceCheckpoints, AShardOfFormat1MergesIntoTheWhole) {
  const Scratch folder;
  fs::copy(project_folder() / "tests/stored/radiance-1-shard", folder / "old", fs::copy_options::recursive);
  const fs::path file = checkpoint_in(folder / "old");
  const Scene scene = parse_scene(read_checkpoint(file).scene, file);
  solve_into(folder / "new", scene, {.device = "cpu", .shard{1, 2}});
  EXPECT_EQ(merge({folder / "old", folder / "new"}, folder / "whole").digest, solve(scene, {.device = "cpu"}).digest);
}

using RadianceCommand = Command;

TEST_F(RadianceCommand, RunsTheExampleAndSaysWhatIsWrongWithAnother) {
  const std::string small =
      " --set spectrum.range=[2145,2148] --set spectrum.wing=2 --set sensor.camera.bands=[] --set "
      "sensor.camera.pixels=[8,16]"
      " --set sensor.radiometer.pixels=[8,8] --set sensor.spectrometer.slit.width=0.2 --set spectrum.table_error=0.05";
  const Outcome outcome = run("radiance flame.toml --json" + small);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const nlohmann::json camera = outcome.json()["sensors"]["camera"];
  EXPECT_GT(camera["radiance"], 3 * black_body(2146.5, 295));
  EXPECT_LT(camera["transmittance"], 1);
  EXPECT_EQ(camera["spectrum"].size(), 32);
  EXPECT_TRUE(mentions(outcome.out, {"computed from molecular constants"}));
  EXPECT_EQ(run("resume fulgor-out/flame --json").json()["digest"], outcome.json()["digest"]);
  EXPECT_EQ(run("explain fulgor-out/flame").status, 2);

  const Outcome wrong = run("radiance flame.toml --set volume.flame.temperature=Temperature");
  EXPECT_EQ(wrong.status, 2);
  EXPECT_TRUE(mentions(wrong.err, {"no field \"Temperature\"", "temperature"}));
}

}  // namespace
}  // namespace fulgor::radiance
