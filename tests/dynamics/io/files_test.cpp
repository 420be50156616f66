// The files of a simulation. Its bodies fall freely, so every value has a closed form.
#include <highfive/H5File.hpp>

#include "dynamics/io/results/report.hpp"
#include "dynamics/io/scene_file.hpp"
#include "fulgor/dynamics.hpp"
#include "support/files.hpp"
#include "support/read_back.hpp"

namespace fulgor::dynamics {
namespace {

class DynamicsFiles : public testing::Test {
 protected:
  using Frames = std::vector<std::vector<std::vector<double>>>;

  static constexpr std::string_view kThrow = R"(
    units = "cm"
    world = { duration = 1, rate = 50, gravity = [0, -1000, 0] }
    record = { every = 20, energy_every = 25 }
    body = [{ shape = "sphere", radius = 10, motion = "static", position = [0, 0, 900] },
            { name = "</script>", shape = "sphere", radius = 10, mass = 2, velocity = [100, 0, 0], spin = [0, 0, 3] }]
    [[fill]]
    name = "row"
    shape = "box"
    size = [9, 9, 9]
    motion = "kinematic"
    count = [2, 1, 1]
    spacing = 20
    position = [0, 0, -90])";

  Result save(const std::vector<std::string>& overrides = {}) const {
    return simulate_into(folder_.path(), parse_scene(kThrow, "throw.toml", overrides), {.device = "cpu"});
  }
  [[nodiscard]] HighFive::File archive() const { return HighFive::File((folder_ / "result.h5").string()); }
  template <class T>
  [[nodiscard]] T stored(const std::string& path) const {
    return archive().getDataSet(path).read<T>();
  }

  Scratch folder_;
};

TEST_F(DynamicsFiles, TheSummaryHasTheFixedNames) {
  const Result result = save();
  const auto summary = nlohmann::json::parse(contents(folder_ / "summary.json"));
  for (const char* key : {"/device", "/longest_launch_ms", "/warnings", "/seconds/compile", "/seconds/solve",
                          "/seconds/total", "/replayed_steps", "/step_ms/median", "/step_ms/p99", "/step_ms/worst"})
    EXPECT_TRUE(summary.contains(nlohmann::json::json_pointer(key))) << key;
  EXPECT_EQ(summary["format"], 1);
  EXPECT_EQ(summary["digest"], result.digest);
  EXPECT_EQ(summary["steps"], 50);
  EXPECT_EQ(summary["counts"]["kinematic"], 2);
  EXPECT_EQ(summary["fills"]["row"]["first"], 2);
  EXPECT_EQ(summary["record"]["frames"], 4);
  const auto& ball = summary["bodies"]["</script>"];
  EXPECT_NEAR(ball["position"][0], 100, 1e-3);
  EXPECT_NEAR(ball["velocity"][1], -1000, 0.01);
  EXPECT_NEAR(ball["spin"][2], 3, 1e-4);
  EXPECT_NEAR(ball["orientation"][2], std::sin(1.5), 1e-3);
  EXPECT_NEAR(summary["energy"]["at_start"]["kinetic"], 1 + 0.4 * 0.01 * 9, 1e-5);
  EXPECT_TRUE(mentions(summary_text(result), {"</script>", "cm/s", "4 of 4 bodies with record.every = 20"}));
}

TEST_F(DynamicsFiles, TheArchiveHasEachFrameAndEndsWithTheLastStep) {
  save();
  EXPECT_EQ(archive().getAttribute("format").read<int>(), 1);
  EXPECT_EQ(stored<std::vector<int>>("trajectory/step"), (std::vector{0, 20, 40, 50}));
  const auto times = stored<std::vector<double>>("trajectory/time");
  for (std::size_t frame = 0; frame < times.size(); ++frame) {
    EXPECT_NEAR(stored<Frames>("trajectory/position")[frame][1][0], 100 * times[frame], 1e-3);
    EXPECT_NEAR(stored<Frames>("trajectory/velocity")[frame][1][1], -1000 * times[frame], 0.01);
    EXPECT_NEAR(stored<Frames>("trajectory/spin")[frame][1][2], 3, 1e-4);
    EXPECT_NEAR(stored<Frames>("trajectory/orientation")[frame][1][3], std::cos(1.5 * times[frame]), 1e-3);
  }
  EXPECT_EQ(archive().getDataSet("trajectory/velocity").getAttribute("units").read<std::string>(), "cm/s");
  EXPECT_EQ(stored<std::vector<double>>("energy/time"), (std::vector{0.0, 0.5, 1.0}));
  EXPECT_NEAR(stored<std::vector<double>>("energy/kinetic")[1], 26.036, 1e-3);
  EXPECT_NEAR(stored<std::vector<Vector>>("energy/momentum")[2][1], -2000, 0.1);
  EXPECT_GT(stored<std::vector<double>>("steps/ms").at(49), 0);
  EXPECT_EQ(stored<std::vector<std::string>>("names/name").at(1), "row");
  EXPECT_EQ(stored<std::vector<int>>("names/count"), (std::vector{1, 2}));
  EXPECT_EQ(simulate(parse_scene(stored<std::string>("scene"), "again.toml"), {.device = "cpu"}).digest,
            archive().getAttribute("digest").read<std::string>());
}

TEST_F(DynamicsFiles, OnlyTheBodiesThatAreAskedForAreRecorded) {
  save({"record.bodies=named"});
  EXPECT_EQ(stored<std::vector<int>>("trajectory/body"), (std::vector{1, 2, 3}));
  save({"record.names=row"});
  EXPECT_EQ(stored<std::vector<int>>("trajectory/body"), (std::vector{2, 3}));
  EXPECT_NEAR(stored<Frames>("trajectory/position")[3][1][0], 10, 1e-4);
  save({"record.bodies=none", "world.duration=0"});
  EXPECT_EQ(archive().getDataSet("trajectory/position").getDimensions(), (std::vector<std::size_t>{1, 0, 3}));
}

TEST_F(DynamicsFiles, ThePageThinsALongRunAndKeepsNamesAsText) {
  save({"world.rate=5003", "record.every=1", "record.energy_every=1"});
  const nlohmann::json data = data_of_page(contents(folder_ / "report.html"));
  for (const char* curve : {"sums", "step_bins", "track_times"}) {
    EXPECT_GT(data[curve].size(), 1000) << curve;
    EXPECT_LE(data[curve].size(), 2002) << curve;
  }
  EXPECT_EQ(data["track_times"].back(), 1.0);
  EXPECT_EQ(data["tracks"][0]["name"], "</script>");
  EXPECT_NEAR(data["tracks"][0]["positions"].back()[0], 100, 0.1);
}

}  // namespace
}  // namespace fulgor::dynamics
