// Trees of any depth and width, and the promise that cutting the work changes no bit.
#include <cmath>

#include "optics/job/job.hpp"
#include "optics/job/lens_job.hpp"
#include "optics/trace/kernels.hpp"
#include "support/on_device.hpp"

namespace fulgor {
namespace {

ON_EVERY_DEVICE(Depth);

std::string cavity() {
  return exact_ray() + screen("first", 1, 10, "finish = 'mirror999'") +
         screen("second", 2, 10, "finish = 'mirror999'") + screen("behind", 3) +
         "[finish.mirror999]\nreflect = 0.999\ntransmit = 0.001\n";
}

TEST_P(Depth, ACavityIsTracedOverTwentyThousandSplitsDeep) {
  for (const auto& [precision, tolerance] :
       {std::pair{"trace.precision=double", 1e-6}, {"trace.precision=single", 1e-4}}) {
    const auto result = trace(cavity(), {precision, "trace.min_power=1e-15"});
    EXPECT_NEAR(power_on(result, "behind") / 5.002501e-4, 1, tolerance);
    EXPECT_GT(result.deepest_path, 20'000U);
  }
}

TEST_P(Depth, TheStackStaysWithinItsBoundHoweverLongThePaths) {
  // With scatter on both mirrors, following the specular ray first would leave an entry at each of 4600 hits.
  const auto model = optics::make_model(scene_from(
      cavity(), {"finish.mirror999={reflect=0.998,transmit=0.001,scatter={reflect=0.001}}", "trace.min_power=1e-7"}));
  optics::Tracer tracer(device_named(GetParam()), model, {.stack_levels = 1});
  tracer.run_round({0, 1}, [](double) { return true; });
  EXPECT_GT(tracer.tallies().counts().deepest_path, 4000U);
  EXPECT_LE(tracer.lanes().levels, 8U);
}

TEST_P(Depth, TheDigestIsTheSameHoweverTheWorkIsCut) {
  const std::vector<optics::Scene> scenes{
      optics::load_scene(example("ghosts.toml"), {"trace.rays=70", "object.sensor.detector.pixels=[16,16]"}),
      optics::load_scene(example("wide.toml"), {"finish.frosted.scatter.children=30", "trace.rays=3",
                                                "object.sensor.detector.pixels=[16,16]"}),
      optics::load_scene(example("diffuser.toml"), {"trace.rays=50001", "trace.precision=double"}),
      optics::load_ghost_study(example("double_gauss.zmx"), {}, {.field = 5, .sensor_reflect = 0.1},
                               {"trace.rays=500", "object.lens.image.pixels=[16,16]"})};
  for (const optics::Scene& scene : scenes) {
    const std::string digest = trace(scene).digest;
    for (const auto& [threads, slice_ms] : {std::pair{1, 1000.0}, {3, 0.01}, {7, 0.5}})
      EXPECT_EQ(optics::trace(scene, {GetParam(), threads, slice_ms}).digest, digest)
          << threads << " threads, " << slice_ms << " ms";
    optics::Checkpoint state{scene};
    EXPECT_EQ(run_job(make_model(scene), state, device_named(GetParam()), {.stack_levels = 1}).digest, digest);
    optics::Scene reseeded = scene;
    reseeded.trace.seed = 1;
    EXPECT_NE(trace(reseeded).digest, digest);
  }
}

TEST_P(Depth, ASliceCanEndInTheMiddleOfATree) {
  const auto model = optics::make_model(scene_from(cavity(), {"trace.min_power=1e-15"}));
  optics::Tracer tracer(device_named(GetParam()), model, {.slice_ms = 0.001});
  int slices = 0;
  tracer.run_round({0, 1}, [&](double) { return ++slices > 0; });
  EXPECT_GT(slices, 1);
  EXPECT_EQ(tracer.tallies().counts().segments, trace(cavity(), {"trace.min_power=1e-15"}).segments);
}

TEST_P(Depth, TheDefaultRayCountKeepsToItsBudgetOfSegments) {
  EXPECT_EQ(trace("source = [{ type = 'point' }]").rays, 100'000U);
  optics::Scene scene = optics::load_scene(example("ghosts.toml"), {"object.sensor.detector.pixels=[1,1]"});
  scene.trace.rays.reset();
  optics::Checkpoint state{scene, {.cpu_segments = 1e6, .gpu_segments = 1e6}};
  const auto result = run_job(make_model(scene), state, device_named(GetParam()), {});
  EXPECT_GT(result.segments, 700'000U);
  EXPECT_LT(result.segments, 1'100'000U);
  scene.trace.rays = result.rays;
  EXPECT_EQ(trace(scene).digest, result.digest);
}

TEST(Kernels, AreSpecialisedByWhatASceneContainsAndNotByItsNumbers) {
  const auto kernel_for = [](const Overrides& overrides) {
    const KernelSource source =
        optics::walk_kernel(optics::make_model(optics::load_scene(example("ghosts.toml"), overrides))).source;
    return source.definitions + source.type + source.declarations;
  };
  EXPECT_EQ(kernel_for({"object.lens.rotation=[1,2,3]", "object.lens.position=[0,1,9]",
                        "object.lens.surfaces.1.radius=31", "trace.seed=5"}),
            kernel_for({}));
  EXPECT_NE(kernel_for({"object.lens.surfaces.1.asphere=[0,1e-6]"}), kernel_for({}));
}

}  // namespace
}  // namespace fulgor
