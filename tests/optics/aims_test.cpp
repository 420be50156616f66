// Aimed scatter and aimed sources: no bias, and less noise.
#include <numbers>

#include "core/format.hpp"
#include "support/paths.hpp"

namespace fulgor::optics {
namespace {

ON_EVERY_DEVICE(Aims);

TEST_P(Aims, OneAimedChildIsAsGoodAsEndlessChildren) {
  for (const char* mode : {"trace.mode=split", "trace.mode=monte-carlo", "trace.precision=double"}) {
    const Result result = trace(small_sensor({mode, "finish.frosted.scatter.aim=sensor", "trace.rays=65536"}));
    EXPECT_TRUE(agrees(result.detectors.at("sensor"), kOnSmallSensor, 2e-3)) << mode;
  }
  double squares = 0, reported = 0;
  constexpr int kSeeds = 200;
  for (int seed = 0; seed < kSeeds; ++seed) {
    const DetectorResult sensor =
        trace(small_sensor({"object.diffuser.aim=sensor", "trace.rays=1024", "trace.sampler=random",
                            "trace.paths=false", formatted("trace.seed={}", seed)}))
            .detectors.at("sensor");
    squares += square(sensor.power / kOnSmallSensor - 1) * 1024 / kSeeds;
    reported += square(sensor.error / kOnSmallSensor) * 1024 / kSeeds;
  }
  EXPECT_NEAR(std::sqrt(squares), 2.495, 4 * 2.495 / std::sqrt(2 * kSeeds));
  EXPECT_NEAR(std::sqrt(reported), 2.495, 0.12);
}

TEST_P(Aims, ThatOverlapCountNoLightTwice) {
  const Result result = trace(load_scene(
      example("diffuser.toml"), {"trace.rays=16384",
                                 "face.diffuser.surface.aim=['sensor', "
                                 "{object='sensor',region=[0,0,30,60],children=3}, {object='sensor',image=true}]"}));
  EXPECT_TRUE(agrees(result.detectors.at("sensor"), 0.07418981692, 3e-3));
}

/// A ray at 50 degrees to a sample, and a ball that is lit by it from a wide angle, on either side.
std::string lit_sample(const std::string& finish, double side) {
  return formatted(R"(
    trace = {{ rays = 32, polarization = false }}
    source = {{ type = "ray", position = [-1.19175, 0, -1], angles.x = 50 }}
    finish.sample = {{ {} }}
    object = [{{ name = "sample", shape = "box", size = [0.2, 0.2, 0.001], position = [0, 0, 0.0005], finish = "black" }},
              {{ name = "ball", shape = "sphere", radius = 5.5, position = [7, 3, {}], detector.pixels = [1, 1] }}]
    face.sample.z_min.finish = "sample"
    face.sample.z_max.finish = "clear"
    )",
                   finish, 6 * side);
}

void expect_no_bias(const std::string& device, const std::string& finish, double side) {
  const auto on_ball = [&](const Overrides& overrides) {
    return trace_on(device, scene_from(lit_sample(finish, side), overrides)).detectors.at("ball");
  };
  const DetectorResult plain = on_ball({"object.sample.children=8192"});
  EXPECT_TRUE(agree(on_ball({"object.sample.aim={object='ball',children=8192}"}), plain, 3e-3)) << finish;
  EXPECT_TRUE(agree(on_ball({"object.sample.aim='ball'", "trace.mode=monte-carlo", "trace.rays=1e5"}), plain, 0.02))
      << finish;
}

TEST_P(Aims, BiasNoModelOfScatter) {
  for (const char* finish :
       {"scatter = { reflect = 0.3, transmit = 0.4 }", "scatter = { model = 'harvey', b0 = 1, l = 0.1, s = -1.5 }",
        "scatter = { model = 'abg', a = 0.02, b = 0.05, g = 2 }",
        "scatter = { model = 'gaussian', sigma = 0.5, reflect = 0.5 }",
        "scatter = { model = 'k-correlation', sigma = 30, b = 2000, s = 3, wavelength = 633 }"})
    expect_no_bias(GetParam(), finish, -1);
  expect_no_bias(GetParam(),
                 "scatter = [{ reflect = 0.2 }, { model = 'gaussian', sigma = 0.3, reflect = 0.3, transmit = 0.1 }], "
                 "grating = { lines_per_mm = 100, orders = [{ order = -1, reflect = 0.1 }] }",
                 -1);
  expect_no_bias(GetParam(),
                 "scatter = [{ reflect = 0.2, transmit = 0.1 }, { model = 'gaussian', sigma = 0.3, transmit = 0.5 }]",
                 1);
}

TEST_P(Aims, FollowASteepModelFarIntoItsWings) {
  for (const double angle : {10.0, 20.0, 24.0, 28.0}) {
    const double sine = std::sin(angle * std::numbers::pi / 180);
    const Result result = trace(
        exact_ray(formatted("position = [0, {}, -1]\nangles.y = {}", -std::tan(std::asin(sine)), angle)) +
        screen("window", 0, 1, "finish = 'rough'\naim = { object = 'sensor', children = 256 }") +
        screen("sensor", 1000, 0.1) + "[finish.rough]\nscatter = { model = 'gaussian', sigma = 0.1, transmit = 0.5 }");
    const double btdf = 0.5 * std::exp(-square(sine / 0.1)) / (std::numbers::pi * 0.01);
    EXPECT_NEAR(power_on(result, "sensor") / (btdf * 1e-8), 1, 2e-3) << angle;
  }
}

TEST_P(Aims, BiasNoMeasuredScatter) {
  SKIP_WITHOUT_DATA();
  int files = 0;
  for (const auto& file : std::filesystem::directory_iterator(data_file("optics/bsdf"))) {
    if (file.path().extension() != ".bsdf") continue;
    const std::string finish = formatted("scatter = {{ file = '{}', reflect = 1 }}", file.path().string());
    expect_no_bias(GetParam(), finish, -1);
    files += 1;
  }
  EXPECT_GE(files, 3);
}

TEST_P(Aims, StayCheapAndRightThroughManyScatters) {
  // A white sphere of radius 50 with one black port, which cuts off 1 % of it: each bounce sends 1 % there.
  const Overrides closed{"trace.rays=4096", "trace.min_power=1e-3", "object.baffle.finish=clear",
                         "object.entrance.finish=clear", "finish.white.scatter.reflect=0.8"};
  Overrides aimed = closed;
  aimed.emplace_back("finish.white.scatter.aim=port");
  const Result result = trace(load_scene(example("sphere.toml"), aimed));
  EXPECT_TRUE(agrees(result.detectors.at("port"), 0.008 / (1 - 0.8 * 0.99), 0.01));
  EXPECT_LT(result.segments, 3 * trace(load_scene(example("sphere.toml"), closed)).segments);
}

TEST_P(Aims, FindAnImageThroughALensAndAMirror) {
  const std::string scene = R"(
    trace = { rays = 16384, min_power = 1e-3, polarization = false }
    source = { type = "beam", radius = 2, position = [0, 0, -101] }
    finish.frosted.scatter = { transmit = 1 }
    [[object]]
    name = "diffuser"
    shape = "disc"
    radius = 3
    position = [0, 0, -100]
    finish = "frosted"
    [[object]]
    name = "lens"
    shape = "prescription"
    finish = "clear"
    surfaces = [{ radius = 50, thickness = 4, material = 1.5, diameter = 20 }, { radius = -50, diameter = 20 }]
    [[object]]
    name = "fold"
    shape = "disc"
    radius = 20
    position = [0, 0, 30]
    rotation = [45, 0, 0]
    finish = "mirror"
    [[object]]
    name = "sensor"
    shape = "rectangle"
    size = [1, 1]
    position = [0, 25, 30]
    rotation = [90, 0, 0]
    detector.pixels = [1, 1])";
  const DetectorResult plain = trace(scene, {"object.diffuser.children=400"}).detectors.at("sensor");
  const DetectorResult aimed =
      trace(scene, {"object.diffuser.aim={object='sensor',image=true}"}).detectors.at("sensor");
  EXPECT_TRUE(agree(aimed, plain, 0.05));
  EXPECT_LT(aimed.error, 0.02 * aimed.power);

  const DetectorResult of_lamp =
      trace(scene, {"source={type='point',position=[0,0,-99],aim={object='sensor',image=true}}",
                    "object.diffuser.finish=black"})
          .detectors.at("sensor");
  DetectorResult of_cone =
      trace(scene, {"source={type='point',position=[0,0,-99],half_angle=2,power=3.04586e-4}", "trace.rays=65536"})
          .detectors.at("sensor");
  // Outside that cone the lamp lights the sensor directly, by the inverse-square and cosine laws.
  of_cone.power += 25 / std::pow(std::hypot(25, 129), 3) / (4 * std::numbers::pi);
  EXPECT_TRUE(agree(of_lamp, of_cone, 0.03));
}

TEST_P(Aims, OfSourcesKeepTheirIntensities) {
  // A sensor of area 1 at a distance of 1000, in the direction (0.6, 0, 0.8), is a millionth of a steradian.
  const std::string scene = R"(
    trace.rays = 65536
    far_field = { name = "sky", half_angle = 1, direction = [0, 0.6, 0.8] }
    object = [{ name = "sensor", shape = "rectangle", size = [1, 1], position = [600, 0, 800], rotation = [0, 36.8699, 0], detector = {} },
              { name = "plate", shape = "disc", radius = 0.1, position = [0, 0, -0.01] }])";
  const double pi = std::numbers::pi;
  const std::vector<std::pair<std::string, double>> sources{
      {"type='point'", 1 / (4 * pi)},
      {"type='point',half_angle=60", 1 / pi},
      {"type='point',half_angle=5,direction=[3,0,4]", 1 / (2 * pi * (1 - std::cos(5 * pi / 180)))},
      {"type='lambertian',radius=0.1", 0.8 / pi},
      {"type='lambertian',size=[0.1,0.1],half_angle=45", 1.6 / pi},
      {"type='surface',object='plate',side='both'", 0.4 / pi},
      {"type='volume',radius=0.001", 1 / (4 * pi)},
      {"type='photometry',roll=45,table={unit='W/sr',c=[0,90,360],gamma=[0,120],values=[2,2,4,4,2,2]}", 3}};
  for (const auto& [keys, intensity] : sources) {
    const Result result = trace(scene, {"source={aim=['sensor','sky']," + keys + "}"});
    const DetectorResult& sensor = result.detectors.at("sensor");
    EXPECT_NEAR(sensor.power, 1e-6 * intensity, 4 * sensor.error + 1e-10 * intensity) << keys;
    EXPECT_LT(sensor.error, 0.02 * sensor.power) << keys;
    EXPECT_NEAR(result.power.sampling, 0, 0.02 * result.power.emitted) << keys;
  }
  // All aimed rays weigh the same. The others bring 1e-5 of it, in one ray or none.
  const double in_cone = (1 - std::cos(pi / 180)) / 2;
  EXPECT_NEAR(power_on(trace(scene, {"source={type='point',aim='sky'}"}), "sky"), in_cone, 1e-4 * in_cone);
}

TEST_P(Aims, AFaceCanHaveAThresholdOfItsOwn) {
  const std::string scene = exact_ray() + plate("window", 1, 2) + screen("sensor", 3);
  EXPECT_NEAR(power_on(trace(scene, {"face.window.z_min.min_power=0.01"}), "sensor"), 0.9216, 1e-12);
  EXPECT_NEAR(power_on(trace(scene, {"object.window.min_power=1e-3"}), "sensor"), 0.9216 * 1.0016, 1e-12);
}

TEST(AimFaults, AreNamed) {
  const std::vector<std::pair<Overrides, std::string>> faults{
      {{"object.diffuser.aim=sensr"}, "sensor"},
      {{"object.diffuser.aim=3"}, "aim"},
      {{"object.diffuser.aim={object='sensor',region=[5,5,6,6]}"}, "covers none"},
      {{"object.diffuser.aim={object='sensor',children=0}"}, "children"},
      {{"object.sensor={name='sensor',shape='sphere',radius=1}", "object.diffuser.aim={object='sensor',image=true}"},
       "not one flat face"},
      {{"source.lamp={type='beam',radius=1,aim='sensor'}"}, "fill"},
      {{"source.lamp.aim={object='sensor',children=2}"}, "trace.rays"},
      {{"face.diffuser.surface.min_power=0"}, "min_power"},
      {{"trace.for_region=[5,5,6,6]"}, "The whole is -1,-1,1,1"}};
  for (const auto& [overrides, cause] : faults)
    EXPECT_TRUE(mentions(refusal([&] { trace_on("cpu", small_sensor(overrides)); }), {"--set", cause}));
}

}  // namespace
}  // namespace fulgor::optics
