// The path table and the filters of detectors.
#include "support/paths.hpp"

#include <numeric>

#include "core/format.hpp"
#include "optics/kernel/path_table.hpp"

namespace fulgor::optics {
namespace {

ON_EVERY_DEVICE(Paths);

double listed_power(const PathTable& table) {
  return std::accumulate(table.paths.begin(), table.paths.end(), table.other.power,
                         [](double sum, const LightPath& path) { return sum + path.power; });
}

TEST_P(Paths, TheTripletHasItsFifteenGhosts) {
  SKIP_WITHOUT_DATA();
  const Result result = trace(cooke_triplet(
      {"source={type='ray',position=[0,0,-1]}", "trace={rays=1,min_power=1e-7,below_min='drop',precision='double'}"}));
  const PathTable& table = result.detectors.at("image").paths.value();
  const std::map<std::pair<int, int>, double> ghosts{
      {{2, 1}, 2.241985e-3}, {{3, 1}, 2.001518e-3}, {{4, 1}, 1.781723e-3}, {{5, 1}, 1.582004e-3},
      {{6, 1}, 1.408709e-3}, {{3, 2}, 2.247739e-3}, {{4, 2}, 2.000905e-3}, {{5, 2}, 1.776617e-3},
      {{6, 2}, 1.582004e-3}, {{4, 3}, 2.253507e-3}, {{5, 3}, 2.000905e-3}, {{6, 3}, 1.781723e-3},
      {{5, 4}, 2.247739e-3}, {{6, 4}, 2.001518e-3}, {{6, 5}, 2.241985e-3}};
  for (const auto& [faces, power] : ghosts) {
    const LightPath& path =
        path_in(table, formatted("reflected at lens.{}, reflected at lens.{}", faces.first, faces.second));
    EXPECT_NEAR(path.power, power, 1e-9);
    EXPECT_EQ(path.events.size(), 6U + 2 * (faces.first - faces.second));
  }
  EXPECT_NEAR(table.paths[0].power, 0.70584284, 1e-8);
  EXPECT_EQ(std::ranges::count(table.paths, 2, &LightPath::ghost_order), 15);
  EXPECT_EQ(std::ranges::count(table.paths, 4, &LightPath::ghost_order), 190);
  EXPECT_NEAR(table.by_ghost_order.at(2).power, 0.02915058, 1e-8);
  EXPECT_NEAR(table.by_ghost_order.at(4).power, 9.848441e-4, 1e-10);
  EXPECT_EQ(table.other.power, 0);
}

/// A lamp in a grey box, whose paths are far too many for the table.
Scene grey_box(const Overrides& overrides) {
  return scene_from(R"(
    trace = { rays = 6000, min_power = 1e-2, polarization = false }
    source = { type = "point" }
    finish.grey = { reflect = 0.3, scatter = { reflect = 0.4, children = 2 } }
    object = [{ name = "box", shape = "box", size = [2, 2, 2], finish = "grey" }]
    face.box.z_max.detector.pixels = [4, 4])",
                    overrides);
}

TEST_P(Paths, AFullTableIsTheSameHoweverTheWorkIsCut) {
  const Result whole = trace(grey_box({}));
  const DetectorResult& wall = whole.detectors.at("box.z_max");
  const PathTable& table = wall.paths.value();
  ASSERT_EQ(table.paths.size(), kKeptPaths);
  EXPECT_GT(table.other.power, 0.01 * wall.power);
  EXPECT_NEAR(listed_power(table), wall.power, 1e-12);
  // Each wall gets a sixth of all that goes round, and 0.4 / 0.7 of the light at each bounce is scattered.
  EXPECT_TRUE(agrees(wall, 1 / 0.3 / 6, 0.02));
  const Estimate unscattered = table.by_scatter_order.at(0);
  EXPECT_TRUE(agrees({unscattered.power, unscattered.error}, 1 / 0.7 / 6, 0.02));
  double scattered = 0;
  for (const auto& [face, light] : table.by_last_scatter) scattered += light.power;
  EXPECT_NEAR(scattered + unscattered.power, wall.power, 1e-12);

  EXPECT_EQ(optics::trace(grey_box({}), {.device = GetParam(), .threads = 3, .slice_ms = 0.1}).digest, whole.digest);
  const Scratch scratch;
  for (const int shard : {0, 1})
    trace_into(scratch / std::to_string(shard), grey_box({"trace.rays=5000"}),
               {.device = GetParam(), .shard{shard, 2}});
  merge({scratch / "1", scratch / "0"}, scratch / "both");
  EXPECT_EQ(resume(scratch / "both", {.device = GetParam()}, {"trace.rays=6000"}).digest, whole.digest);
}

TEST_P(Paths, KeepTheirEventsWhenLanesShareATree) {
  const std::string sheets =
      screen("a", 1, 1e6, "finish = 'frosted'") + screen("b", 2, 1e6, "finish = 'frosted'") + screen("c", 3, 1e6);
  const Result result = trace(exact_ray() + plate("window", 0.2, 0.4, "material = 1.5\nfinish = 'clear'") + sheets +
                                  "[finish.frosted]\ntransmit = 0.25\nscatter = { transmit = 0.5, children = 500 }",
                              {"trace.split_orders=2"});
  const PathTable& table = result.detectors.at("c").paths.value();
  ASSERT_EQ(table.paths.size(), 4U);
  for (const auto& [outline, power] : {std::pair{"straight", 0.0625},
                                       {"scattered at a.surface", 0.125},
                                       {"scattered at b.surface", 0.125},
                                       {"scattered at a.surface, scattered at b.surface", 0.25}}) {
    EXPECT_NEAR(path_in(table, outline).power, power, 1e-3);
    EXPECT_EQ(path_in(table, outline).events.at(1).face, "window.z_max");
  }
  EXPECT_NEAR(table.by_last_scatter.at("b.surface").power, 0.375, 1e-3);
}

TEST_P(Paths, ThatAreTooLongAreSummedAsOther) {
  // Between two mirrors of 0.99, the k-th arrival has 2k + 2 events, and 255 are kept.
  const Result result =
      trace(exact_ray() + screen("a", 1, 9, "finish = 'leaky'") + screen("b", 2, 9, "finish = 'leaky'") +
            screen("c", 3) + "[finish.leaky]\nreflect = 0.99\ntransmit = 0.01");
  const PathTable& table = result.detectors.at("c").paths.value();
  EXPECT_EQ(table.paths.size(), 127U);
  EXPECT_NEAR(table.other.power, 1e-4 * std::pow(0.99, 254) / (1 - 0.99 * 0.99), 1e-10);
}

TEST_P(Paths, TellSourcesOrdersAndCloudsApart) {
  const Result result = trace(R"(
    trace.rays = 4096
    source = [{ name = "up", type = "ray" }, { type = "ray", direction = [0, 0, -1] }]
    far_field = [{ name = "sky" }]
    finish.ruled.grating = { lines_per_mm = 100, orders = [{ order = -2, transmit = 0.1 }, { order = 1, transmit = 0.6 }] }
    material.fog = { index = 1, scatter.coefficient = 0.5 }
    )" + screen("grating", 1, 9, "finish = 'ruled'") +
                              plate("cloud", -2, -1, "material = 'fog'"));
  const PathTable& table = result.detectors.at("sky").paths.value();
  const LightPath& weak = path_in(table, "diffracted at grating.surface (order -2)");
  EXPECT_NEAR(weak.power, 0.1, 1e-6);
  EXPECT_EQ(std::tie(weak.source, weak.ghost_order), std::tuple("up", 1));
  EXPECT_EQ(path_in(table, "diffracted at grating.surface (order 1)").ghost_order, 0);
  const LightPath& clear = path_in(table, "straight");
  EXPECT_EQ(clear.source, "2");
  EXPECT_TRUE(agrees({clear.power, clear.error}, std::exp(-0.5), 0.03));
  EXPECT_GT(table.by_last_scatter.at("cloud.bulk").power, 0.2);
}

TEST_P(Paths, KeepTheOrdersOfTwoGratingsOnFacesOfOneName) {
  const Scratch folder;
  const auto mesh = folder.write("plates.obj",
                                 "v -1 -1 1\nv 1 -1 1\nv 0 2 1\nv 9 -1 1\nv 11 -1 1\nv 10 2 1\n"
                                 "o left\ng ruled\nf 1 2 3\no right\ng ruled\nf 4 5 6\n");
  const Result result = trace(R"(
    trace.rays = 64
    source = [{ name = "left", type = "ray" }, { name = "right", type = "ray", position = [10, 0, 0] }]
    far_field = [{ name = "sky" }]
    finish.a.grating = { lines_per_mm = 100, orders = [{ order = 1, transmit = 0.5 }] }
    finish.b.grating = { lines_per_mm = 100, orders = [{ order = -2, transmit = 0.25 }, { order = 1, transmit = 0.125 }] }
    [[object]]
    name = "plates"
    shape = "mesh"
    finish_by_part = { left = "a", right = "b" }
    file = ')" + mesh.string() +
                              "'");
  std::vector<std::pair<std::string, int>> strongest_first;
  for (const LightPath& path : result.detectors.at("sky").paths.value().paths)
    strongest_first.emplace_back(path.source, path.events.at(0).order);
  EXPECT_EQ(strongest_first, (decltype(strongest_first){{"left", 1}, {"right", -2}, {"right", 1}}));
}

TEST_P(Paths, HaveAMapAndRaysThatTookThem) {
  const Result result = trace(exact_ray("position = [3, -1, 0]") + plate("window", 1, 2) + screen("sensor", 5, 16));
  const LightPath& ghost =
      path_in(result.detectors.at("sensor").paths.value(), "reflected at window.z_max, reflected at window.z_min");
  EXPECT_EQ(ghost.map.at(7 * kPathMapSide + 11), 1);
  ASSERT_EQ(ghost.rays.size(), 1U);
  ASSERT_EQ(ghost.rays[0].size(), 6U);
  for (const auto& [corner, z] : {std::pair{1, 1.0}, {2, 2.0}, {3, 1.0}, {4, 2.0}, {5, 5.0}}) {
    EXPECT_NEAR(ghost.rays[0][corner][0], 3, 1e-9);
    EXPECT_NEAR(ghost.rays[0][corner][2], z, 1e-9);
  }
}

std::string filtered_window() { return exact_ray() + plate("my window", 1, 2) + screen("sensor", 3); }

TEST_P(Paths, FiltersPassWhatTheySay) {
  const double direct = 0.9216;
  const double round_trip = 0.04 * 0.04;
  const double all = direct / (1 - round_trip);
  const std::vector<std::pair<std::string, double>> filters{
      {"direct", direct},
      {"stray", all - direct},
      {"never reflected", direct},
      {"Reflected  TWICE", direct * round_trip},
      {"reflected at 'my window.z_min' twice", direct * round_trip * round_trip},
      {"reflected at least 3 times", all * round_trip * round_trip},
      {"reflected by 'my window' at most twice and not direct", direct * round_trip},
      {"direct or reflected 4 times and from ray", direct * (1 + round_trip * round_trip)},
      {"(direct or reflected 4 times) and stray", direct * round_trip * round_trip},
      {"reflected at 'my window.z_min' then reflected at 'my window.z_max'", all * round_trip * round_trip},
      {"hit 'my window'.z_max once", direct},
      {"last reflected at 'my window.z_min'", all - direct},
      {"last reflected at 'my window.z_max' or scattered or diffracted or not from ray", 0},
      {"transmitted at 'my window' twice", all}};
  for (const auto& [filter, power] : filters)
    EXPECT_NEAR(
        power_on(trace(filtered_window(), {"object.sensor.detector.filter=" + filter, "object.my window.material=1.5"}),
                 "sensor"),
        power, 1e-12)
        << filter;
}

TEST(PathFilters, NameTheirFaults) {
  std::string many = "hit sensor";
  for (int count = 0; count < 64; ++count) many += " then reflected";
  const std::vector<std::pair<std::string, std::string>> faults{{"scatered at sensor", "scattered"},
                                                                {"hit sensr", "sensor"},
                                                                {"hit sensor.3", "Its faces are surface"},
                                                                {"from sun", "no source"},
                                                                {"hit my window", "in quotes"},
                                                                {"stray and", "ends too soon"},
                                                                {"(stray", "Close the bracket"},
                                                                {"stray direct", "as word 2"},
                                                                {"hit 'my window", "quote"},
                                                                {"reflected -1 times", "whole number"},
                                                                {std::string(99, '('), "nested"},
                                                                {std::string(9999, '('), "4096"},
                                                                {many, "too many conditions"}};
  for (const auto& [filter, cause] : faults) {
    const Scene scene = scene_from(filtered_window() + "detector.filter = \"" + filter + "\"");
    EXPECT_TRUE(mentions(refusal([&] { trace_on("cpu", scene); }), {"scene.toml:", cause}));
  }
}

}  // namespace
}  // namespace fulgor::optics
