// Packets, sorting and streams change no bit, and shared roulette no mean.
#include <set>

#include "core/format.hpp"
#include "optics/job/job.hpp"
#include "optics/kernel/emission.hpp"
#include "support/bumpy_ball.hpp"
#include "support/on_device.hpp"

namespace fulgor::optics {
namespace {

ON_EVERY_DEVICE(Packets);

void expect_one_digest(const Scene& scene, const Model& model, const std::string& device,
                       std::initializer_list<Slicing> slicings) {
  std::set<std::string> digests;
  for (const Slicing slicing : slicings) {
    Checkpoint state{scene};
    const Result result = run_job(model, state, device_named(device), slicing);
    expect_accounted_for(result);
    digests.insert(result.digest);
  }
  EXPECT_EQ(digests.size(), 1U);
}

/// With a width of 1, each ray is walked alone. A CPU that lacks an instruction set takes the next narrower one.
Slicing of_width(u32 width) { return {.slice_ms = 0.2 * width, .widest_packet = width}; }

void expect_one_digest_for_any_width(const Scene& scene) {
  const Model model = make_model(scene);
  ASSERT_TRUE(walk_kernel(model).has_streams);
  expect_one_digest(scene, model, "cpu", {of_width(1), of_width(4), of_width(8), of_width(16)});
}

TEST(RayStreams, GiveTheBitsOfSingleRaysInTheExamples) {
  expect_one_digest_for_any_width(
      load_ghost_study(example("double_gauss.zmx"), {}, {.field = 12}, {"trace.rays=3000"}));
  expect_one_digest_for_any_width(load_ghost_study(example("double_gauss.zmx"), {}, {.coating = QuarterWaveMgF2{}},
                                                   {"trace.rays=3000", "trace.mode=monte-carlo"}));
  expect_one_digest_for_any_width(
      load_scene(example("ghosts.toml"), {"trace.rays=700", "trace.min_power=1e-5", "trace.max_hits=17"}));
  expect_one_digest_for_any_width(load_scene(example("spectrometer.toml"), {"trace.rays=3000"}));
}

TEST(RayStreams, GiveTheBitsOfSingleRaysInIdealLenses) {
  expect_one_digest_for_any_width(scene_from(R"(
    trace = { rays = 3000 }
    far_field = [{ name = "far", pixels = [8, 8], stokes = true }]
    source = [{ type = "lambertian", radius = 4, half_angle = 50, position = [0, 0, -3], polarization = [1, 0, 0] }]
    finish.lens = { focal_length = 7, transmit = 0.9, reflect = 0.1 }
    object = [{ name = "pair", shape = "disc", radius = 6, finish = "lens", array = { count = [1, 1, 2], spacing = [0, 0, 4] } }]
  )"));
}

TEST(RayStreams, GiveTheBitsOfSingleRaysInFreeforms) {
  expect_one_digest_for_any_width(scene_from(R"(
    trace = { rays = 3000, min_power = 1e-3 }
    far_field = [{ name = "far", pixels = [8, 8] }]
    source = [{ type = "lambertian", radius = 4, half_angle = 50, position = [0, 0, -3] }]
    [[object]]
    name = "plate"
    shape = "prescription"
    edge_finish = "bare"
    surfaces = [{ radius = 2, lenslets = [5, 4], size = [10, 8], clear_diameter = 2.2, thickness = 3, material = 1.5 },
                { radius = -30, toroidal = {}, size = [10, 8], norm_radius = 7, zernike = [0, 0, 0.1, 0.1, 0.1], polynomial = [[1, 2, 0.2]] }]
  )"));
}

TEST(RayStreams, GiveTheBitsOfSingleRaysWithEveryFeatureThatTheyServe) {
  const std::string scene = R"(
    trace = { rays = 5000, min_power = 3e-4 }
    far_field = [{ name = "far", pixels = [8, 8] }]
    material.tinted = { index = 1.6, absorption = 0.02 }
    material.silver = { index = 0.06, extinction = 3.6 }
    finish.mirror = { metal = "silver", coating = [{ index = 1.45, thickness = 80 }] }
    finish.paint.scatter = { reflect = 0.3, children = 2 }
    [[source]]
    type = "lambertian"
    radius = 2
    half_angle = 40
    spectrum = { temperature = 3000, range = [450, 700] }
    [[source]]
    type = "beam"
    radius = 5
    power = 0.01
    position = [1, 0, 1]
    [[object]]
    name = "lens"
    shape = "prescription"
    position = [0, 0, 8]
    surfaces = [{ radius = 20, conic = -1.2, asphere = [0, -2e-4], thickness = 5, material = "tinted", diameter = 16 },
                { radius = -30, diameter = 16 }]
    [[object]]
    name = "ring"
    shape = "revolution"
    material = 1.5
    position = [0, 0, 4.5]
    profile = [[5, 0], { to = [3, 0], through = [4, 1] }, { to = [5, 0], control = [3.5, -2], weight = 2 }]
    [[object]]
    name = "block"
    shape = "box"
    size = [8, 8, 8]
    position = [2, 0, 24]
    rotation = [10, 35, 0]
    material = 1.7
    [[object]]
    name = "fold"
    shape = "disc"
    radius = 8
    position = [0, 0, 45]
    rotation = [0, 45, 0]
    finish = "mirror"
    [[object]]
    name = "stop"
    shape = "disc"
    radius = 30
    inner_radius = 10
    position = [0, 0, 34]
    finish = "paint"
    [[object]]
    name = "sensor"
    shape = "rectangle"
    size = [20, 20]
    position = [-25, 0, 45]
    rotation = [0, 90, 0]
    detector = { pixels = [6, 6], color = true, ghosts = true }
  )";
  expect_one_digest_for_any_width(scene_from(scene));
  expect_one_digest_for_any_width(scene_from(scene, {"trace.polarization=false", "trace.below_min=drop"}));
}

TEST(RayStreams, FallBackOnSingleRaysWhereTheyHaveTooManyBranches) {
  // Each source makes a stream of its own, and the rays of each meet many faces.
  std::string scene = "trace = { rays = 20000, min_power = 0.02 }\n";
  for (int i = 0; i < 80; ++i) scene += formatted("[[source]]\ntype = 'point'\nposition = [{}, 0, 0]\n", 0.01 * i);
  for (int i = 0; i < 20; ++i)
    scene += formatted(
        "[[object]]\nname = 'box{}'\nshape = 'box'\nsize = [2, 2, 2]\nmaterial = 2\nposition = [{}, {}, 3]\nrotation = "
        "[9, 20, 0]\n",
        i, 3.5 * (i % 5 - 2), 3.5 * (std::floor(i / 5.0) - 2));
  expect_one_digest_for_any_width(scene_from(scene + screen("sensor", 9)));
}

TEST(MeshQueries, GiveTheBitsOfSingleRays) {
  Scene balls = load_scene(example("diffuser.toml"), {"trace.rays=2000", "trace.min_power=1e-2"});
  for (const double x : {-2.5, 0.0, 0.5, 3.0})  // Two of them overlap.
    balls.objects.push_back({.name = formatted("ball{}", balls.objects.size()),
                             .shape{.kind = ShapeKind::mesh, .mesh = bumpy_ball(64, 0.15)},
                             .position{x, 0, 3},
                             .material = 1.5});
  const Model model = make_model(balls);
  ASSERT_GT(walk_kernel(model).lanes_per_cpu_thread, 1U);
  expect_one_digest(balls, model, "cpu", {of_width(1), of_width(16)});
}

void expect_one_digest_sorted_or_not(const Scene& scene, const std::string& device) {
  const Slicing brief{.slice_ms = 0.05, .stack_levels = 1, .sorting = Sorting::always};
  expect_one_digest(scene, make_model(scene), device,
                    {Slicing{}, brief, Slicing{.sorting = Sorting::never}, Slicing{.sorting = Sorting::always}});
}

TEST_P(Packets, SortingChangesNoBitOfTheExamples) {
  if (GetParam() == "cpu") GTEST_SKIP() << "Only a GPU sorts.";
  // There are enough rays that a warp takes many tickets at once, and that the trials change the way within a round.
  for (const char* name : {"collimator.toml", "spectrometer.toml", "telescope.toml"})
    expect_one_digest_sorted_or_not(load_scene(example(name), {"trace.rays=2e7"}), GetParam());
  expect_one_digest_sorted_or_not(load_scene(example("collimator.toml"), {"trace.precision=double"}), GetParam());
  expect_one_digest_sorted_or_not(load_ghost_study(example("double_gauss.zmx"), {}, {}, {"trace.rays=1e5"}),
                                  GetParam());
}

TEST(SortingTrials, FindTheFasterWayAtLittleCostAndFollowAChange) {
  SortingTrials trials;
  const auto segments_in = [&](double total_ms, double sorted_speed, bool in_step) {
    double segments = 0;
    for (double left = total_ms; left > 0;) {
      const auto [sorts, most_ms] = trials.next();
      const double ms = std::min({most_ms, left, 50.0}), more = ms * (sorts ? sorted_speed : 1);
      trials.note(ms, more, in_step && !sorts);
      segments += more;
      left -= ms;
    }
    return segments;
  };
  EXPECT_GT(segments_in(200, 3, false), 0.97 * 600);
  EXPECT_GT(segments_in(10'000, 0.5, false), 0.97 * 10'000);
  trials = {};
  EXPECT_EQ(segments_in(1000, 0.5, true), 1000);
}

TEST_P(Packets, GiveOneDigestForAnySlicesWithAMeshOfGlass) {
  // The ball's ghosts and the diffuser fill the stacks.
  Scene scene = load_scene(example("diffuser.toml"),
                           {"trace.rays=3000", "trace.min_power=1e-3", "object.sensor.detector.pixels=[4,4]"});
  scene.objects.push_back({.name = "ball",
                           .shape{.kind = ShapeKind::mesh, .mesh = bumpy_ball(16, 0.1)},
                           .position{0, 0, 2},
                           .material = 1.5});
  expect_one_digest_sorted_or_not(scene, GetParam());
}

TEST(PacketOrder, PermutesAnyRangeAndPutsTheRaysOfAStratumTogether) {
  SceneView<float> scene{};
  for (const bool shares : {false, true}) {
    scene.shares_roulette = shares;
    for (const RayRange rays :
         {RayRange{0, 1 << 17}, RayRange{1234, 99'999}, RayRange{(1ULL << 37) - 5000, (1ULL << 37) + 9000}}) {
      std::vector<u64> order;
      for (u64 index = rays.first; index < rays.end; ++index) order.push_back(in_packet_order(scene, rays, index));
      std::ranges::sort(order);
      EXPECT_TRUE(std::ranges::equal(order, std::views::iota(rays.first, rays.end)));
    }
  }
  std::set<u32> strata;
  for (u64 first_row = 1024; first_row < 4096; first_row += 32) {
    std::set<u32> own;
    for (u64 row = first_row; row < first_row + 32; ++row)
      own.insert(stratum_of(scene, in_packet_order(scene, {0, 1 << 17}, row * kBatches + 7)));
    ASSERT_EQ(own.size(), 1U);
    EXPECT_TRUE(strata.insert(*own.begin()).second);
  }
}

TEST_P(Packets, SharedRouletteKeepsTheMeanOfEachGhostAndTheErrorsOfTheBrightOnes) {
  // A plate of index 1.5 at normal incidence passes T^2 R^(2k) in its ghost of order 2k.
  const double r = 0.04, direct = square(1 - r);
  const std::string scene = "source = [{ type = 'beam', radius = 1 }]\n" + plate("plate", 1, 2) + screen("sensor", 9);
  const Result result = trace(scene, {"trace.rays=524288", "trace.min_power=1e-4"});
  const auto& orders = result.detectors.at("sensor").paths->by_ghost_order;
  EXPECT_NEAR(orders.at(2).power, direct * r * r, 1e-8);
  EXPECT_NEAR(orders.at(4).power, direct * std::pow(r, 4), 4 * orders.at(4).error);
  EXPECT_LT(orders.at(4).error, 0.08 * orders.at(4).power);

  // Here the second order itself is left to roulette. Its rays are independent, so its error is the binomial one.
  const Result rough =
      trace(replaced(scene, "material = 1.5", "material = 1.2"), {"trace.rays=524288", "trace.min_power=1e-3"});
  const Estimate second = rough.detectors.at("sensor").paths->by_ghost_order.at(2);
  const double r2 = square(0.2 / 2.2), expected = square(1 - r2) * r2 * r2;
  EXPECT_NEAR(second.power, expected, 4 * second.error);
  EXPECT_LT(second.error, 1.6 * std::sqrt(expected * 1e-3 / 524288));
}

}  // namespace
}  // namespace fulgor::optics
