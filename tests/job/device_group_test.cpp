// However the rays of a job are shared among devices, it ends with the bits that one device gives.
#include "job/scheduler/device_group.hpp"

#include "core/format.hpp"
#include "fulgor/radiance.hpp"
#include "job/scheduler/thread_pool.hpp"
#include "optics/job/folder.hpp"
#include "radiance/job/folder.hpp"
#include "support/frail.hpp"
#include "support/on_device.hpp"
#include "support/plume.hpp"

namespace fulgor {
namespace {

class TeamOnDevice : public testing::TestWithParam<std::string> {
 protected:
  static RunOptions alone() { return {.device = GetParam()}; }

  /// Two back ends on one card stand in for two cards. Stretches are so short that even a small job has several.
  static RunOptions shared() {
    return {.device = GetParam() == "cpu" ? "cpu,cpu,cpu" : "cuda:0,cuda:0", .checkpoint_seconds = 0.004};
  }

  /// Each device is lost after its number of launches.
  static DeviceGroupOpener frail_group(const std::vector<int>& launches) {
    return [launches](const RunOptions& options) {
      std::vector<std::shared_ptr<Device>> devices;
      for (const int most : launches) {
        const std::shared_ptr<Device> real = open_device({.device = GetParam(), .threads = 1}).device;
        devices.emplace_back(new Frail(*real, 1ULL << 32, most), [real](const Device* frail) { delete frail; });
      }
      return DeviceGroup{{devices[0]}, std::make_shared<ThreadPool>(devices, options)};
    };
  }

  static optics::Scene lens(const Overrides& more = {}) {
    Overrides overrides{"trace.rays=1500", "trace.min_power=1e-4", "trace.below_min=roulette",
                        "object.sensor.detector.pixels=[9,7]"};
    overrides.insert(overrides.end(), more.begin(), more.end());
    return optics::load_scene(example("ghosts.toml"), overrides);
  }

  static radiance::Scene plume(radiance::Method method) {
    radiance::Scene scene = radiance::plume_scene(3, 45, 2, 30);
    scene.spectrum.method = method;
    scene.spectrum.groups = 5;
    scene.sensors[0].cube = radiance::Cube::both;
    scene.sensors.push_back({.name = "one", .position = Vector{0.5, 0.4, -1}, .exports{}});
    scene.sensors.push_back({.name = "blind", .position = Vector{50, 40, -1}, .exports{}});
    return scene;
  }

  static constexpr int kSound = 1 << 30;
  Scratch folder_;
};

FOR_EVERY_DEVICE(Teams, TeamOnDevice);

TEST_P(Teams, GiveTheDigestAndTheRayFileOfOneDevice) {
  const optics::Scene scene = lens({"trace.paths=true", "object.sensor.detector.export=['tm25']"});
  const optics::Result whole = trace(scene, alone());
  const optics::Result result = trace(scene, shared());
  expect_accounted_for(result);
  EXPECT_EQ(result.digest, whole.digest);
  EXPECT_TRUE(mentions(result.device, {" x "}));
  EXPECT_EQ(result.warnings, whole.warnings);
  const auto& rays = result.detectors.at("sensor").rays.value().rays;
  const auto& expected = whole.detectors.at("sensor").rays.value().rays;
  ASSERT_GT(rays.size(), 1000U);
  EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(rays)), std::as_bytes(std::span(expected))));
}

TEST_P(Teams, KeepThePathsOfOneDeviceWhenTheTableOverflows) {
  const optics::Scene scene =
      lens({"trace.paths=true", "trace.rays=9", "trace.min_power=1e-10", "trace.below_min=drop"});
  EXPECT_EQ(trace(scene, shared()).digest, trace(scene, alone()).digest);
}

TEST_P(Teams, DecideWhatOneDeviceDecides) {
  const auto diffuser = [](Overrides overrides) {
    overrides.emplace_back("object.sensor.detector.pixels=[4,4]");
    return optics::load_scene(example("diffuser.toml"), overrides);
  };
  optics::Scene counted_by_pilot = diffuser({});
  counted_by_pilot.trace.rays.reset();
  for (const optics::Scene& scene : {counted_by_pilot, diffuser({"trace.rays=1e9", "trace.target_error=0.005"}),
                                     diffuser({"trace.rays=3000", "trace.allocate=auto"}), lens({"trace.rays=1"})}) {
    const optics::Result whole = trace(scene, alone());
    const optics::Result result = trace(scene, shared());
    EXPECT_EQ(std::tie(result.digest, result.rays, result.ending, result.plan),
              std::tie(whole.digest, whole.rays, whole.ending, whole.plan));
  }
}

TEST_P(Teams, AreStoppedResumedAndShardedLikeOneDevice) {
  RunOptions brief = shared();
  brief.checkpoint_seconds.reset();
  brief.time_limit = 0.05;
  optics::Result stopped;
  for (; stopped.rays == 0; *brief.time_limit *= 2)
    stopped = trace_into(folder_ / "job", lens({"trace.rays=1e12"}), brief);
  EXPECT_EQ(stopped.ending, Ending::time_limit);
  const Overrides more{formatted("trace.rays={}", stopped.rays + 100)};
  EXPECT_EQ(optics::resume(folder_ / "job", shared(), more).digest, trace(lens(more), alone()).digest);

  RunOptions half = shared();
  half.shard = {1, 2};
  trace_into(folder_ / "1", lens(), half);
  trace_into(folder_ / "0", lens(), {.device = GetParam(), .shard{0, 2}});
  EXPECT_EQ(optics::merge({folder_ / "0", folder_ / "1"}, folder_ / "all").digest, trace(lens(), alone()).digest);
}

TEST_P(Teams, StopInTheMiddleOfHugeTrees) {
  RunOptions brief = shared();
  brief.time_limit = 0.05;
  const optics::Result result =
      trace(optics::load_scene(example("wide.toml"), {"finish.frosted.scatter.children=1e6"}), brief);
  EXPECT_EQ(std::tuple(result.ending, result.rays), std::tuple(Ending::time_limit, 0U));
}

TEST_P(Teams, TakeOverTheRaysOfALostDevice) {
  const std::string digest = trace(lens(), alone()).digest;
  for (const std::vector<int>& launches : {std::vector{kSound, 1}, {1, kSound}}) {
    const optics::Result result = optics::start_job(folder_.path(), lens(), shared(), {}, frail_group(launches)).result;
    EXPECT_EQ(result.digest, digest);
    EXPECT_TRUE(any_mentions(result.warnings, {"was lost", "took over"}));
  }
  const std::string message =
      refusal<DeviceError>([&] { optics::start_job(folder_.path(), lens(), shared(), {}, frail_group({2, 1})); });
  EXPECT_TRUE(mentions(message, {"lost", "fulgor resume", "shorter slices"}));
  EXPECT_EQ(optics::resume(folder_.path(), shared()).digest, digest);
}

TEST_P(Teams, GiveTheRadianceOfOneDevice) {
  for (const auto method : {radiance::Method::line_by_line, radiance::Method::groups}) {
    const radiance::Result whole = solve(plume(method), alone());
    const radiance::Result result = solve(plume(method), shared());
    EXPECT_EQ(std::tie(result.digest, result.steps, result.crossings, result.groups, result.warnings),
              std::tie(whole.digest, whole.steps, whole.crossings, whole.groups, whole.warnings));
    EXPECT_EQ(result.sensors.at("camera").cube, whole.sensors.at("camera").cube);
    if (method != radiance::Method::groups) continue;
    EXPECT_EQ(result.sensors.at("camera").group_error.value().radiance,
              whole.sensors.at("camera").group_error.value().radiance);
  }
}

TEST_P(Teams, CountTheBundlesOfALostDeviceOnce) {
  const radiance::Scene scene = plume(radiance::Method::line_by_line);
  const radiance::Result whole = solve(scene, alone());
  int losses = 0;
  for (int launches = 0; losses < 3 && launches < 200; launches += 2) {
    try {
      const radiance::Result result =
          radiance::start_job(folder_.path(), scene, {}, frail_group({kSound, launches})).result;
      EXPECT_EQ(std::tie(result.digest, result.steps), std::tie(whole.digest, whole.steps));
      losses += int(bool(any_mentions(result.warnings, {"was lost"})));
      if (losses > 0 && launches > 20) break;
    } catch (const DeviceError& error) {  // It failed while it made its tables.
      EXPECT_TRUE(mentions(error.what(), {"lost", "0 finished rays"}));
    }
  }
  EXPECT_GT(losses, 0);
}

TEST(DeviceLists, AreSharedAmongTheProcessesOfAMachine) {
  const auto names = [](const std::string& list, LocalRank local_rank) {
    std::string all;
    for (const auto& device : open_devices({.device = list}, local_rank).devices) all += device->name();
    return all;
  };
  const auto cpu = [](int threads) { return open_device({.device = "cpu", .threads = threads}).device->name(); };
  EXPECT_EQ(names("cpu,cpu,cpu", {.cores = 7}), cpu(2) + cpu(2) + cpu(3));
  EXPECT_EQ(names("cpu,cpu,cpu", {0, 2, 4}), cpu(2) + cpu(2));
  EXPECT_EQ(names("cpu,cpu,cpu", {1, 2, 4}), cpu(4));
  EXPECT_EQ(names("cuda:7,cpu", {3, 4, 1}), cpu(1));
  for (const char* list : {"cpu,", "cpu,auto", "cuda:all,cpu", "cuda:-1,cpu", ","})
    EXPECT_TRUE(mentions(refusal([&] { names(list, {}); }), {"--device lists", "cuda:0,cuda:1"})) << list;
  EXPECT_TRUE(mentions(refusal([] { open_device({.device = "cuda:all"}); }), {"runs on one device"}));
}

}  // namespace
}  // namespace fulgor
