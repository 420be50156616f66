// Stopping, resuming, shards, and devices that fail or are short of memory. None of it may change a bit.
#include <random>

#include "core/format.hpp"
#include "optics/job/folder.hpp"
#include "optics/job/job.hpp"
#include "optics/trace/plan.hpp"
#include "support/frail.hpp"
#include "support/on_device.hpp"

namespace fulgor::optics {
namespace {

ON_EVERY_DEVICE(StopAndGo);

Scene small_ghosts(const Overrides& more = {}) {
  Overrides overrides{"trace.rays=1000", "trace.min_power=1e-4", "trace.below_min=roulette",
                      "object.sensor.detector.pixels=[8,8]"};
  overrides.insert(overrides.end(), more.begin(), more.end());
  return load_scene(example("ghosts.toml"), overrides);
}

TEST_P(StopAndGo, AStoppedJobGivesTheResultOfItsFinishedRounds) {
  const Scene scene = small_ghosts({"trace.rays=1e12"});
  Checkpoint state{scene};
  const Result stopped = run_job(make_model(scene), state, device_named(GetParam()), {.slice_ms = 1},
                                 {.checkpoint_seconds = 0.005, .interrupted = [&] { return state.done.count() > 0; }});
  EXPECT_EQ(stopped.ending, Ending::interrupted);
  EXPECT_EQ(stopped.rays_planned, 1'000'000'000'000U);
  EXPECT_EQ(stopped.digest, trace(small_ghosts({formatted("trace.rays={}", stopped.rays)})).digest);
}

TEST_P(StopAndGo, AJobStopsInTheMiddleOfAHugeTreeAndSaysThatNoRoundHasFinished) {
  Checkpoint state{load_scene(example("wide.toml"), {"finish.frosted.scatter.children=1e6"})};
  const Result result =
      run_job(make_model(state.scene), state, device_named(GetParam()), {.slice_ms = 2}, {.time_limit = 0.05});
  EXPECT_EQ(std::tuple(result.ending, result.rays, state.finished), std::tuple(Ending::time_limit, 0U, false));
}

TEST_P(StopAndGo, ARoundOfOneLongPathIsKnownToLeaveTheDeviceIdle) {
  const Model model = make_model(load_scene(example("trapped.toml"), {"trace.max_hits=2e4"}));
  Tracer tracer(device_named(GetParam()), model, {.slice_ms = 0.01});
  tracer.run_round({0, 1}, [](double) { return true; });
  EXPECT_LT(tracer.utilization(), 1.01 / tracer.lanes().count);
}

TEST_P(StopAndGo, AJobGoesOnFromWhereItsDeviceWasLost) {
  const Scene scene = small_ghosts({GetParam() == "cpu" ? "trace.rays=3000" : "trace.rays=300000"});
  const Model model = make_model(scene);
  Checkpoint kept{scene};
  std::string digest;
  int losses_after_progress = 0;
  for (int launches = 1; digest.empty(); launches += 1 + launches / 4) {
    Frail device(GetParam(), 1ULL << 40, launches);
    Checkpoint state = kept;
    try {
      digest =
          run_job(model, state, device, {.slice_ms = 0.2}, {.checkpoint_seconds = 0.001}, [&](const Checkpoint& now) {
            kept = now;
          }).digest;
    } catch (const WatchdogReset&) {
      losses_after_progress += int(kept.done.count() > 0);
    }
  }
  EXPECT_GT(losses_after_progress, 0);
  EXPECT_EQ(digest, trace(scene).digest);
}

TEST(Plans, CountThreadsAndNotTheirLanes) {
  const auto threads_for = [](std::string_view shape) {
    const Scene scene = scene_from(formatted("source = [{{ type = 'ray' }}]\n[[object]]\nname = 'part'\n{}", shape));
    return make_plan(make_model(scene), device_named("cpu")).threads;
  };
  // With a mesh, a thread has many lanes.
  EXPECT_EQ(threads_for("shape = 'extrusion'\nlength = 1\nprofile = [[0, 0], { to = [2, 0], through = [1, 1] }]"),
            threads_for("shape = 'sphere'\nradius = 1"));
}

TEST_P(StopAndGo, ShortOfMemoryItRunsFewerThreadsAndRefusesOnlyWhenNoneFit) {
  const Scene scene = small_ghosts();
  const Model model = make_model(scene);
  const Plan plan = make_plan(model, device_named(GetParam()));
  const auto run_in = [&](std::size_t bytes, u32 levels) {
    Frail device(GetParam(), plan.fixed_bytes + bytes);
    Checkpoint state{scene};
    return run_job(model, state, device, {.stack_levels = levels});
  };
  const Result roomy = run_in(plan.most_stack_bytes, 16);
  EXPECT_TRUE(roomy.warnings.empty());
  const Result cramped = run_in(plan.least_stack_bytes, 16);
  EXPECT_EQ(cramped.digest, roomy.digest);
  EXPECT_TRUE(any_mentions(cramped.notes, {"short of memory"}));
  // From one level, the stacks find no room to grow in the middle of a round.
  EXPECT_EQ(run_in(plan.least_stack_bytes * 2 / 3, 1).digest, roomy.digest);
  EXPECT_TRUE(mentions(refusal<OutOfMemory>([&] { run_in(plan.least_stack_bytes / 8, 1); }),
                       {"the ray stacks of the fewest threads need", "MB are available"}));
}

TEST_P(StopAndGo, NoTreeNeedsMoreStackThanThePlanSays) {
  // Faces that halve the power make the deepest stacks.
  const std::string scene = exact_ray() + screen("a", 1, 99, "finish = 'half'") +
                            screen("b", 2, 99, "finish = 'half'") + screen("c", 3, 99, "finish = 'half'") +
                            "[finish.half]\nreflect = 0.5\ntransmit = 0.5";
  for (const char* finish :
       {"finish.half.reflect=0.5",
        "finish.half={reflect=0.334,transmit=0.333,scatter={reflect=0.1,transmit=0.233,children=3}}"}) {
    const Model model = make_model(scene_from(scene, {finish, "trace.min_power=2e-5", "trace.split_orders=2"}));
    Tracer tracer(device_named(GetParam()), model, {.stack_levels = 1000});
    tracer.run_round({0, 4}, [](double) { return true; });
    EXPECT_EQ(tracer.lanes().levels, most_stack_levels(model));
    EXPECT_LE(deepest_stack(model), 2 * 15 + 2U);
  }
}

TEST_P(StopAndGo, MergedShardsHaveTheDigestAndErrorsOfAnUnbrokenRun) {
  Scene counted_by_pilot = load_scene(example("diffuser.toml"), {"object.sensor.detector.pixels=[4,4]"});
  counted_by_pilot.trace.rays.reset();
  for (const Scene& scene : {small_ghosts(), small_ghosts({"trace.rays=10"}), counted_by_pilot}) {
    const Scratch scratch;
    const Result whole = trace(scene);
    for (const int index : {0, 1, 2}) {
      const Result part = trace_into(scratch / std::to_string(index), scene, {.device = GetParam(), .shard{index, 3}});
      const auto& sensor = part.detectors.at("sensor");
      EXPECT_NEAR(sensor.power, power_on(whole, "sensor"), 20 * sensor.error);  // A few rays give only a rough error.
    }
    const Result merged = merge({scratch / "2", scratch / "0", scratch / "1"}, scratch / "all");
    EXPECT_EQ(merged.digest, whole.digest);
    EXPECT_EQ(merged.detectors.at("sensor").error, whole.detectors.at("sensor").error);
  }
}

TEST_P(StopAndGo, AFinishedRunIsExtendedToTheDigestOfALongerOne) {
  const Scratch scratch;
  const RunOptions options{.device = GetParam()};
  const std::string digest = trace_into(scratch.path(), small_ghosts({"trace.rays=77"}), options).digest;
  EXPECT_EQ(resume(scratch.path(), options).digest, digest);
  EXPECT_EQ(resume(scratch.path(), options, {"trace.rays=1000"}).digest, trace(small_ghosts()).digest);
  EXPECT_TRUE(mentions(refusal([&] { resume(scratch.path(), options, {"trace.rays=500"}); }),
                       {"1000 have been traced already"}));
  EXPECT_TRUE(mentions(refusal([&] { resume(scratch.path(), options, {"trace.seed=2"}); }),
                       {"only trace.rays or trace.target_error"}));
}

TEST_P(StopAndGo, ATargetErrorEndsARunAtACountThatTimingDoesNotChange) {
  const Scene scene = load_scene(example("diffuser.toml"),
                                 {"trace.rays=1e9", "trace.target_error=0.005", "object.sensor.detector.pixels=[4,4]"});
  const Result result = trace(scene);
  const auto& sensor = result.detectors.at("sensor");
  EXPECT_EQ(result.ending, Ending::target_error);
  EXPECT_TRUE(agrees(sensor, 0.07418981692, 0.0051));
  EXPECT_GT(sensor.error, 0.002 * sensor.power);
  const Scratch scratch;
  const RunOptions options{.device = GetParam(), .slice_ms = 0.05, .checkpoint_seconds = 0.001};
  EXPECT_EQ(trace_into(scratch.path(), scene, options).digest, result.digest);
  EXPECT_EQ(resume(scratch.path(), options).digest, result.digest);
  EXPECT_GT(resume(scratch.path(), options, {"trace.target_error=0.002"}).rays, result.rays);
  EXPECT_TRUE(
      any_mentions(trace(load_scene(example("diffuser.toml"), {"trace.rays=2000", "trace.target_error=1e-4"})).warnings,
                   {"was not reached"}));
  EXPECT_TRUE(mentions(refusal([&] { optics::trace(scene, {.shard{0, 2}}); }), {"target_error", "--shard"}));
}

TEST(Merge, NamesWhatIsWrongWithItsShards) {
  const Scratch scratch;
  const auto shard = [&](const std::string& name, Shard which, const Overrides& more = {}, bool stopped = false) {
    trace_into(scratch / name, small_ghosts(more),
               {.device = "cpu", .shard = which, .interrupted = [=] { return stopped; }});
    return scratch / name;
  };
  const auto first = shard("first", {0, 3});
  const auto last = shard("last", {2, 3});
  const auto refusal_with = [&](const std::filesystem::path& other) {
    return refusal([&] { merge({first, other, last}, scratch / "all"); });
  };
  EXPECT_TRUE(mentions(refusal([&] { merge({first, last}, scratch / "all"); }), {"shard 1/3 is missing"}));
  EXPECT_TRUE(mentions(refusal_with(shard("again", {0, 3})), {"again: shard 0/3 is given twice", "first"}));
  EXPECT_TRUE(mentions(refusal_with(shard("other", {1, 3}, {"trace.seed=4"})),
                       {"other: this is a shard of another scene", "seed = 4", "seed = 0"}));
  EXPECT_TRUE(mentions(refusal_with(shard("half", {1, 2})), {"is shard 1/2", "is shard 0/3", "the same N"}));
  EXPECT_TRUE(
      mentions(refusal_with(shard("stopped", {1, 3}, {}, true)), {"shard 1/3 is not finished", "fulgor resume"}));
  EXPECT_TRUE(mentions(refusal_with(scratch / "nowhere"), {"there is no checkpoint"}));
  EXPECT_TRUE(mentions(refusal([&] { merge({first, last}, first); }), {"overwrite"}));
  EXPECT_FALSE(std::filesystem::exists(scratch / "all"));
}

TEST(Checkpoints, DamageIsFoundAndNeverBecomesAResult) {
  const Scratch scratch;
  const std::string digest = trace_into(scratch.path(), small_ghosts({"trace.rays=64"}), {.device = "cpu"}).digest;
  const std::string whole = contents(checkpoint_in(scratch.path()));
  std::mt19937 random(8);
  for (int trial = 0; trial < 200; ++trial) {
    std::string bytes = whole;
    if (trial % 2 == 0)
      bytes.resize(random() % bytes.size());
    else
      bytes[random() % bytes.size()] ^= char(1 + random() % 255);
    scratch.write("checkpoint.zst", bytes);
    const std::string message = refusal([&] { ASSERT_EQ(resume(scratch.path(), {.device = "cpu"}).digest, digest); });
    ASSERT_TRUE(message == "(accepted)" || mentions(message, {"checkpoint.zst"})) << message;
  }
}

TEST(Checkpoints, OfFormatOneStillResume) {
  // A ray through a plate, stored after 64 rays. This file must never be made anew.
  const Scratch scratch;
  std::filesystem::copy(project_folder() / "tests/stored/checkpoint-1.zst", checkpoint_in(scratch.path()));
  const Result result = resume(scratch.path(), {.device = "cpu"}, {"trace.rays=100"});
  expect_accounted_for(result);
  EXPECT_NEAR(result.detectors.at("behind").ghosts.value().direct_power, 0.9216, 1e-12);
  EXPECT_NEAR(result.detectors.at("behind").irradiance.at(3), 12.0 / 13, 1e-12);
}

TEST(Checkpoints, OfFormatTwoStillResumeWithTheirPaths) {
  // The ghosts of a plate, stored after 64 rays. This file must never be made anew.
  const Scratch scratch;
  std::filesystem::copy(project_folder() / "tests/stored/checkpoint-2.zst", checkpoint_in(scratch.path()));
  const Result result = resume(scratch.path(), {.device = "cpu"}, {"trace.rays=100"});
  const std::vector<LightPath>& paths = result.detectors.at("behind").paths.value().paths;
  EXPECT_NEAR(paths.at(0).power, 0.9216 * 0.0016, 1e-12);
  EXPECT_EQ(paths.at(0).events.at(1).face, "plate.z_max");
  EXPECT_NEAR(paths.at(1).power, 0.9216 * 0.0016 * 0.0016, 1e-12);
  EXPECT_EQ(result.plan.size(), 1U);
}

/// Copies a stored checkpoint into a folder, and returns it as it was read.
Checkpoint copy_released(const char* name, const std::filesystem::path& folder) {
  std::filesystem::copy(project_folder() / "tests/stored" / name, checkpoint_in(folder));
  return read_checkpoint(checkpoint_in(folder));
}

TEST(Checkpoints, OfReleasedFormatsKeepEveryBitOfTheirTallies) {
  // The digests are those that release 0.1.0 gives. The last file, of a diffuser behind a plate, must never be made
  // anew.
  for (const auto& [name, digest] : {std::pair{"checkpoint-1.zst", "1498a6a83f4bb8a78e143db0c6fba41d"},
                                     {"checkpoint-2.zst", "7e767d5fcf63d70d3d91b2b3c1221f90"},
                                     {"checkpoint-2-scatter.zst", "9fb3f3b22a2e3faed63ea8afb40bf5f1"}}) {
    const Scratch scratch;
    const Checkpoint released = copy_released(name, scratch.path());
    EXPECT_EQ(resume(scratch.path(), {.device = "cpu"}).digest, digest);
    write_checkpoint(released, checkpoint_in(scratch.path()));
    EXPECT_EQ(resume(scratch.path(), {.device = "cpu"}).digest, digest) << "in today's format";
  }
}

TEST(Checkpoints, OfReleasedFormatsEndLikeAnUnbrokenJob) {
  for (const char* name : {"checkpoint-1.zst", "checkpoint-2.zst"}) {
    const Scratch scratch;
    Checkpoint state = copy_released(name, scratch.path());
    // A job of older physics would be traced anew. That of a bare plate has not changed, so its tallies can go on.
    state.physics = kOpticsPhysics;
    write_checkpoint(state, checkpoint_in(scratch.path()));
    state.scene.trace.rays = 500;
    EXPECT_EQ(resume(scratch.path(), {.device = "cpu"}, {"trace.rays=500"}).digest,
              trace(state.scene, {.device = "cpu"}).digest)
        << name;
  }
}

TEST(Checkpoints, AnUnfinishedJobIsSetAsideAndNotOverwritten) {
  const Scratch scratch;
  const Scene endless = small_ghosts({"trace.rays=1e12"});
  const auto has_a_round = [&] { return read_checkpoint_head(checkpoint_in(scratch.path())).done.count() > 0; };
  const u64 rays =
      trace_into(scratch.path(), endless, {.device = "cpu", .checkpoint_seconds = 0.005, .interrupted = has_a_round})
          .rays;
  EXPECT_TRUE(any_mentions(trace_into(scratch.path(), small_ghosts(), {.device = "cpu"}).warnings,
                           {"set aside", "fulgor resume"}));
  EXPECT_EQ(read_checkpoint(checkpoint_in(scratch / "unfinished")).done.count(), rays);

  for (int again = 0; again < 2; ++again) {
    const auto is_new = [&] { return has_a_round() && !read_checkpoint_head(checkpoint_in(scratch.path())).finished; };
    trace_into(scratch.path(), endless, {.device = "cpu", .checkpoint_seconds = 0.005, .interrupted = is_new});
  }
  EXPECT_EQ(read_checkpoint(checkpoint_in(scratch / "unfinished")).done.count(), rays);
  EXPECT_GT(read_checkpoint(checkpoint_in(scratch / "unfinished-2")).done.count(), 0U);
}

TEST(Checkpoints, ShardsThatAreGivenOneFolderAreAllKept) {
  const Scratch scratch;
  Result last;
  for (const int index : {0, 1, 2})
    last = trace_into(scratch / "out", small_ghosts(), {.device = "cpu", .shard{index, 3}});
  EXPECT_TRUE(any_mentions(last.notes, {"held shard 1/3", "shard-1-of-3"}));
  EXPECT_EQ(
      merge({scratch / "out/shard-0-of-3", scratch / "out/shard-1-of-3", scratch / "out"}, scratch / "whole").digest,
      trace(small_ghosts(), {.device = "cpu"}).digest);
}

TEST(Checkpoints, ARunningJobKeepsOthersOutOfItsFolder) {
  const Scratch scratch;
  const RunOptions on_cpu{.device = "cpu"};
  std::vector<std::string> refusals;
  const auto intrude = [&] {
    if (refusals.empty() && std::filesystem::exists(checkpoint_in(scratch.path())))
      refusals = {refusal([&] { trace_into(scratch.path(), small_ghosts({"trace.rays=50"}), on_cpu); }),
                  refusal([&] { resume(scratch.path(), on_cpu); }), refusal([&] {
                    save(small_ghosts(), trace(small_ghosts({"trace.rays=50"}), on_cpu), scratch.path());
                  })};
    return false;
  };
  const Result result = trace_into(scratch.path(), small_ghosts(), {.device = "cpu", .interrupted = intrude});
  ASSERT_EQ(refusals.size(), 3U);
  for (const std::string& message : refusals)
    EXPECT_TRUE(mentions(message, {scratch.path().string(), "another job is running"}));
  EXPECT_FALSE(std::filesystem::exists(scratch / "unfinished"));
  EXPECT_EQ(resume(scratch.path(), on_cpu).digest, result.digest);
}

TEST(Checkpoints, AFinishedJobIsKeptWhenAnotherTakesItsFolder) {
  const Scratch scratch;
  const u64 rays = trace_into(scratch.path(), small_ghosts(), {.device = "cpu"}).rays;
  const Result stopped = trace_into(scratch.path(), small_ghosts({"trace.rays=50"}),
                                    {.device = "cpu", .interrupted = [] { return true; }});
  EXPECT_TRUE(any_mentions(stopped.notes, {"earlier result", "previous"}));
  EXPECT_EQ(read_checkpoint(checkpoint_in(scratch / "previous")).done.count(), rays);
  EXPECT_EQ(resume(scratch.path(), {.device = "cpu"}).rays, 50U);
  EXPECT_EQ(resume(scratch / "previous", {.device = "cpu"}).rays, rays);
}

}  // namespace
}  // namespace fulgor::optics
