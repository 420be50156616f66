// However a simulation is cut, stopped or extended, it ends with the same bits and has recorded the same.
#include <algorithm>

#include "core/format.hpp"
#include "core/hash.hpp"
#include "dynamics/io/scene_file.hpp"
#include "dynamics/job/folder.hpp"
#include "fulgor/dynamics.hpp"
#include "support/files.hpp"
#include "support/frail.hpp"

namespace fulgor::dynamics {
namespace {

namespace fs = std::filesystem;

FOR_EVERY_DEVICE(DynamicsJobs, testing::TestWithParam<std::string>);

Scene yard_for(double duration) {
  Scene scene = load_scene(example("crates.toml"), {"record.every=7", "fill.wall.count=[1,8,4]"});
  scene.world.duration = duration;
  return scene;
}

/// All that a job has recorded, but for the times of its steps.
std::string recorded_by(const FolderJob& job) {
  History all;
  const auto append = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
  job.replay([&](const History& part) {
    append(all.energy, part.energy);
    append(all.frames, part.frames);
    append(all.positions, part.positions);
    append(all.orientations, part.orientations);
    append(all.velocities, part.velocities);
    append(all.spins, part.spins);
  });
  Hash hash;
  return hash.add(all.energy)
      .add(all.frames)
      .add(all.positions)
      .add(all.orientations)
      .add(all.velocities)
      .add(all.spins)
      .hex();
}

void expect_as_if_unbroken(const FolderJob& job, const Scene& scene, const std::string& device) {
  const Scratch folder;
  const FolderJob whole = start_job(folder.path(), scene, {.device = device});
  EXPECT_EQ(job.result.ending, Ending::finished);
  EXPECT_EQ(job.result.digest, whole.result.digest);
  EXPECT_EQ(job.result.at_start.potential_energy, whole.result.at_start.potential_energy);
  EXPECT_EQ(recorded_by(job), recorded_by(whole));
}

TEST_P(DynamicsJobs, NeitherSlicesNorWhatIsRecordedChangeABit) {
  Scene scene = yard_for(1);
  const std::string digest = simulate(scene, {.device = GetParam()}).digest;
  EXPECT_EQ(simulate(scene, {.device = GetParam(), .threads = 1, .slice_ms = 0.001}).digest, digest);
  scene.record = {.bodies = Recorded::none, .every = 1000, .energy_every = 1000};
  int batches = 0;
  const RunOptions counted{.device = GetParam(), .slice_ms = 500, .interrupted = [&] { return ++batches < 0; }};
  EXPECT_EQ(simulate(scene, counted).digest, digest);
  EXPECT_LT(batches, 60);
}

TEST_P(DynamicsJobs, AJobThatIsStoppedAgainAndAgainEndsLikeAnUnbrokenOne) {
  const Scratch folder;
  int asked = 0, allowed = 0;
  const RunOptions run{.device = GetParam(), .interrupted = [&] { return ++asked > allowed; }};
  FolderJob job = start_job(folder.path(), yard_for(1.5), run);
  EXPECT_EQ(job.result.ending, Ending::interrupted);
  EXPECT_EQ(job.result.steps, 0);
  for (; !job.state.finished; job = resume_job(folder.path(), run)) {
    job.save();
    job.folder = JobFolder(folder.path());
    asked = 0;
    allowed += 2;
  }
  EXPECT_GT(job.state.parts, 3);
  expect_as_if_unbroken(job, yard_for(1.5), GetParam());
  EXPECT_TRUE(mentions(refusal([&] { resume(folder.path()); }), {"another job is running"}));
  EXPECT_TRUE(mentions(refusal([&] { simulate_into(folder.path(), yard_for(0)); }), {"another job is running"}));
  job.folder = JobFolder(folder.path());

  const fs::path part = checkpoint_parts_in(folder.path()) / "1.history.zst";
  fs::resize_file(part, fs::file_size(part) / 2);
  EXPECT_TRUE(mentions(refusal([&] { resume(folder.path()); }), {"1.history.zst", "damaged"}));
  fs::copy_file(part.parent_path() / "0.history.zst", part, fs::copy_options::overwrite_existing);
  EXPECT_TRUE(mentions(refusal([&] { resume(folder.path()); }), {"does not fit"}));
  fs::remove(part);
  EXPECT_TRUE(mentions(refusal([&] { resume(folder.path()); }), {"1.history.zst", "missing"}));
}

TEST_P(DynamicsJobs, AFinishedJobIsExtendedButNotShortenedOrChanged) {
  const Scratch folder;
  const RunOptions run{.device = GetParam()};
  simulate_into(folder.path(), yard_for(0.55), run);
  const RunOptions dying{.device = GetParam(), .interrupted = []() -> bool { throw std::runtime_error("killed"); }};
  EXPECT_EQ(refusal<std::runtime_error>([&] { resume(folder.path(), dying, 1.25); }), "killed");
  EXPECT_EQ(resume(folder.path(), run).steps, 75);
  expect_as_if_unbroken(resume_job(folder.path(), run), yard_for(1.25), GetParam());
  EXPECT_TRUE(mentions(refusal([&] { resume(folder.path(), run, 1); }), {"duration is 1,", "reached 1.25 s"}));
  EXPECT_TRUE(mentions(refusal([&] { resume_job(folder.path(), run, {"world.rate=30"}); }), {"Only world.duration"}));
}

TEST_P(DynamicsJobs, ATimeLimitStopsItAfterAtLeastOneStepAndProgressRises) {
  const Result stopped = simulate(yard_for(1), {.device = GetParam(), .time_limit = 1e-9});
  EXPECT_EQ(stopped.ending, Ending::time_limit);
  EXPECT_EQ(stopped.steps, 1);
  std::vector<double> shares;
  simulate(yard_for(1e6), {.device = GetParam(), .time_limit = 1, .progress = [&](double s) { shares.push_back(s); }});
  ASSERT_GT(shares.size(), 1);
  EXPECT_GT(shares.back(), shares.front());
}

TEST_P(DynamicsJobs, AFullDeviceLeavesTheLastWholeStepSaved) {
  // Two crowds that each pass through their own kind, and meet after a few steps.
  const std::string crowd = "[[fill]]\nshape = 'sphere'\nradius = 1\ncount = [6, 6, 6]\nspacing = 0.01\n";
  const Scene scene =
      parse_scene("world = { duration = 0.5, gravity = [0, 0, 0] }\nrecord = { every = 9, energy_every = 100 }\n" +
                      crowd + "layers = 'a'\ncollides_with = 'b'\n" + crowd +
                      "layers = 'b'\ncollides_with = 'a'\nposition = [6, 0, 0]\nvelocity = [-9, 0, 0]",
                  "crowds.toml");
  const Scratch folder;
  const std::string message = refusal<DeviceError>(
      [&] { start_job(folder.path(), scene, {}, {std::make_unique<Frail>(GetParam(), 6'000'000)}); });
  std::vector<std::byte> snapshot;
  const std::uint64_t steps = read_checkpoint(checkpoint_in(folder.path()), snapshot).steps;
  EXPECT_GT(steps, 10);
  EXPECT_TRUE(mentions(message, {"out of memory", formatted("after step {}.", steps),
                                 formatted("holds {} finished steps", steps), "fulgor resume"}));
  expect_as_if_unbroken(resume_job(folder.path(), {.device = GetParam()}), scene, GetParam());
}

TEST(DynamicsJob, BodiesThatCannotFitAreRefusedBeforeTheyAreMade) {
  Scene scene = yard_for(1);
  scene.fills[0].count = {400, 400, 400};
  scene.record.bodies = Recorded::none;
  const Scratch folder;
  EXPECT_TRUE(mentions(
      refusal<DeviceError>([&] { start_job(folder / "out", scene, {}, {std::make_unique<Frail>("cpu", 1 << 30)}); }),
      {"bodies need over"}));
  EXPECT_FALSE(fs::exists(folder / "out"));
}

TEST(DynamicsJob, StepTimesAreThoseOfItsSteps) {
  std::vector<double> times;
  const Result result = simulate(yard_for(3.35), {.device = "cpu"}, [&](const History& stretch) {
    for (const StepReport& report : stretch.steps) times.push_back(report.ms);
  });
  ASSERT_EQ(times.size(), 201);
  std::ranges::sort(times);
  EXPECT_NEAR(result.step_ms.median / times[100], 1, 0.002);
  EXPECT_NEAR(result.step_ms.p99 / times[198], 1, 0.002);
  EXPECT_EQ(result.step_ms.worst, times[200]);
}

TEST(DynamicsJob, ByDefaultItRecordsAMillionStatesOrTwoFrames) {
  for (const auto& [side, duration] : {std::pair{2, 5.0}, {2, 1e6}, {30, 10.0}, {100, 10.0}}) {
    Scene scene = yard_for(duration);
    scene.record = {};
    scene.fills[0].count = {side, side, side};
    const Model model = make_model(scene);
    const std::uint64_t frames = samples_in(model.steps, model.record.every);
    EXPECT_EQ(model.record.bodies.size(), model.counts.all());
    EXPECT_TRUE(frames == 2 || frames * model.counts.all() <= 1'000'000) << side;
    EXPECT_TRUE(model.record.every == 2 || frames * model.counts.all() > 500'000) << side;
  }
}

TEST(DynamicsJob, ADurationBetweenStepsIsRoundedWithANote) {
  const Result result = simulate(yard_for(0.11), {.device = "cpu"});
  EXPECT_EQ(result.steps, 7);
  EXPECT_TRUE(any_mentions(result.notes, {"0.11 s is no whole number of steps", "0.11666"}));
}

TEST(DynamicsJob, ANewOneSetsAnUnfinishedOneAside) {
  const Scratch folder;
  start_job(folder.path(), yard_for(0.5), {.device = "cpu", .time_limit = 1e-9});
  EXPECT_TRUE(any_mentions(simulate_into(folder.path(), yard_for(0), {.device = "cpu"}).warnings, {"set aside"}));
  expect_as_if_unbroken(resume_job(folder / "unfinished", {.device = "cpu"}), yard_for(0.5), "cpu");
}

// It has taken 20 steps. In it a ball flies at 300 cm/s, and one of radius 50 lies on a height field at y = 20.
TEST(DynamicsJob, ACheckpointOfFormat1IsFinished) {
  const Scratch folder;
  fs::copy(project_folder() / "tests/stored/dynamics-1", folder.path(), fs::copy_options::recursive);
  const FolderJob job = resume_job(folder.path(), {.device = "cpu"}, {"world.duration=1"});
  EXPECT_NEAR(job.result.bodies.at("flying").position[0], 300, 0.01);
  EXPECT_NEAR(job.result.bodies.at("lying").position[1], 70, 0.5);
  std::vector<std::uint64_t> frames;
  job.replay([&](const History& part) {
    for (std::size_t i = 0; i < part.frames.size(); ++i) {
      EXPECT_NEAR(part.positions.at(3 * i + 1)[0], 5.0 * double(frames.emplace_back(part.frames[i])), 0.01);
      EXPECT_NEAR(part.velocities.at(3 * i + 1)[0], 300, 0.01);
    }
  });
  EXPECT_EQ(frames, (std::vector<std::uint64_t>{0, 15, 30, 45, 60}));
}

// Release 0.1.0 stored it after 1 s. It has every kind of piece and joint, a broken joint, and sleeping bodies.
TEST(DynamicsJob, ACheckpointOfFormat1EndsLikeAnUnbrokenJob) {
  const Scratch folder;
  fs::copy(project_folder() / "tests/stored/dynamics-1-joints", folder.path(), fs::copy_options::recursive);
  std::vector<std::byte> released;
  Scene scene = parse_scene(read_checkpoint(folder / "checkpoint.zst", released).scene, folder / "checkpoint.zst");
  {
    const Scratch fresh;
    std::vector<std::byte> of_today;
    start_job(fresh.path(), scene, {.device = "cpu"});
    read_checkpoint(fresh / "checkpoint.zst", of_today);
    EXPECT_TRUE(World::restore(cpu_device(), released).snapshot() == of_today);
  }
  scene.world.duration = 1.5;
  expect_as_if_unbroken(resume_job(folder.path(), {.device = "cpu"}, {"world.duration=1.5"}), scene, "cpu");
}

}  // namespace
}  // namespace fulgor::dynamics
