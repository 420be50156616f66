// allocate = "auto".
#include "support/paths.hpp"

namespace fulgor::optics {
namespace {

ON_EVERY_DEVICE(Automatic);

TEST_P(Automatic, ReachesAnErrorOnASmallSensorAtAFractionOfTheCost) {
  const Result result = trace(small_sensor({"trace.allocate=auto", "trace.rays=16384"}));
  EXPECT_TRUE(agrees(result.detectors.at("sensor"), kOnSmallSensor, 1.01e-3));
  EXPECT_LT(double(result.segments), 1e-5 * square(150.7 / 1e-3));
}

TEST_P(Automatic, PrintsAPlanThatGivesTheSameResult) {
  const Overrides few{"trace.rays=16384"};
  Overrides automatic = few;
  automatic.emplace_back("trace.allocate=auto");
  const Scene scene = load_scene(example("telescope.toml"), automatic);
  const Result chosen = trace(scene);
  EXPECT_TRUE(any_mentions(chosen.plan, {"face.primary_baffle.1.aim", "sensor"}));
  automatic.insert(automatic.end(), chosen.plan.begin(), chosen.plan.end());
  const Result kept = trace(load_scene(example("telescope.toml"), automatic));
  EXPECT_EQ(kept.digest, chosen.digest);
  EXPECT_TRUE(kept.plan.empty());

  const Scratch scratch;
  for (const int shard : {0, 1})
    trace_into(scratch / std::to_string(shard), scene, {.device = GetParam(), .slice_ms = 0.2, .shard{shard, 2}});
  const Result merged = merge({scratch / "0", scratch / "1"}, scratch / "both");
  EXPECT_EQ(merged.digest, chosen.digest);
  EXPECT_EQ(merged.plan, chosen.plan);
}

TEST_P(Automatic, ServesARegion) {
  const Result result =
      trace(load_scene(example("diffuser.toml"), {"trace.allocate=auto", "trace.for_region=[-1,-1,1,1]",
                                                  "trace.target_error=2e-3", "trace.rays=1e12"}));
  const DetectorResult& sensor = result.detectors.at("sensor");
  EXPECT_TRUE(agrees({sensor.region.value().power, sensor.region.value().error}, kOnSmallSensor, 2.02e-3));
  EXPECT_TRUE(agrees(sensor, 0.07418981692, 0.05));
  EXPECT_LT(result.segments, 1e7);
}

TEST_P(Automatic, AimsASourceThatNoPlainRayOfTheDraftWouldGetFrom) {
  const Result result =
      trace("trace = { rays = 4096, allocate = 'auto' }\nsource = { type = 'point' }\n" + screen("speck", 1000, 0.1));
  EXPECT_NEAR(power_on(result, "speck") * 4 * kPi<double>, 1e-8, 1e-13);  // Every aimed ray has the same weight.
}

TEST_P(Automatic, LeavesWhatIsExactOrDarkAsItIs) {
  const std::string scene = exact_ray() + plate("window", 1, 2) + screen("sensor", 3) + screen("dark", 4);
  for (const char* detector : {"trace.for_detector=sensor", "trace.for_detector=dark"}) {
    const Result result = trace(scene, {"trace.allocate=auto", detector});
    EXPECT_EQ(result.plan.size(), 1U);
    EXPECT_NEAR(power_on(result, "sensor"), 12.0 / 13, 1e-10);
  }
  EXPECT_TRUE(mentions(refusal([&] { trace(scene, {"trace.allocate=auto"}); }),
                       {"several detectors", "trace.for_detector", "sensor, dark"}));
}

TEST_P(Automatic, GivesUpATrialOfHugeTrees) {
  const Result result = trace(load_scene(example("wide.toml"), {"trace.allocate=auto", "trace.rays=1024"}));
  EXPECT_LT(result.segments, 1e8);
  EXPECT_GT(power_on(result, "sensor"), 0);
}

TEST_P(Automatic, AimsAndWarnsIfTheDraftSawNothing) {
  const Result result =
      trace(small_sensor({"trace.allocate=auto", "trace.rays=64", "source.lamp={type='beam',radius=1e6}"}));
  EXPECT_TRUE(any_mentions(result.plan, {"aim"}));
  EXPECT_TRUE(any_mentions(result.warnings, {"The draft saw no light"}));
}

TEST(AutomaticJobs, LeaveMostOfATimeLimitToTheJob) {
  const Result result = trace(load_scene(example("telescope.toml"), {"trace.allocate=auto", "trace.rays=1e12"}),
                              {.device = "cpu", .time_limit = 2});
  EXPECT_TRUE(any_mentions(result.notes, {"draft was cut short"}));
}

TEST(AutomaticJobs, ThatAreStoppedInTheirDraftGoOn) {
  const Scratch scratch;
  const Scene scene = small_sensor({"trace.allocate=auto", "trace.rays=4096"});
  const Result stopped = trace_into(scratch.path(), scene, {.device = "cpu", .interrupted = [] { return true; }});
  EXPECT_EQ(std::tie(stopped.ending, stopped.rays), std::tuple(Ending::interrupted, 0U));
  EXPECT_EQ(resume(scratch.path(), {.device = "cpu"}).digest, trace_on("cpu", scene).digest);
}

}  // namespace
}  // namespace fulgor::optics
