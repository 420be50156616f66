// The data in report.html. tests/page/ tests what a browser makes of it.
#include <nlohmann/json.hpp>

#include "geometry/facets.hpp"
#include "made_results.hpp"
#include "optics/io/results/page_data.hpp"
#include "support/bumpy_ball.hpp"
#include "support/on_device.hpp"
#include "support/read_back.hpp"

namespace fulgor::optics {
namespace {

class PageData : public testing::Test {
 protected:
  [[nodiscard]] nlohmann::json data(const std::string& folder = "out") const {
    return data_of_page(run_page(scene_, result_, folder));
  }

  static double decoded(const nlohmann::json& map, std::size_t cell) {
    const double code = map["codes"][cell];
    return code == 0 ? 0 : map["peak"].get<double>() * std::pow(10, (1 - code) / map["steps_per_decade"].get<double>());
  }

  static std::size_t drawn_triangles(const nlohmann::json& form) {
    std::size_t corners = 0;
    for (const auto& face : form["faces"]) corners += face["triangles"].size();
    return corners / 3 * (form["poses"].size() / 12);
  }

  Scene scene_ = scene_from("source = [{ type = 'ray' }]\nobject = [{ name = 'ball', shape = 'sphere', radius = 1 }]");
  Result result_;
};

TEST_F(PageData, KeepsMarkupAsTextAndQuotesWordsForAShell) {
  const std::string markup = "</script><!--<script>";
  result_.warnings = {markup, "not UTF-8: \xff"};
  result_.plan = {"face.ball.surface.children=4"};
  result_.detectors["-it's"] = full_detector(MapLayout::far_field, {360, 90});
  const auto page = data("-my run");
  EXPECT_EQ(page["warnings"][0], markup);
  EXPECT_EQ(page["plan"], result_.plan);
  EXPECT_EQ(page["explain"], "fulgor explain './-my run'");
  EXPECT_EQ(page["detectors"][0]["flag"], R"(--detector='-it'\''s')");
  EXPECT_EQ(page["detectors"][0]["axes"][1]["to"], 90);
}

TEST_F(PageData, ABigMapIsBinnedWithoutLosingAHotPixelOrItsPlace) {
  result_.detectors["map"] = made_detector(MapLayout::flat, {1024, 600}, {4, 2},
                                           [](int column, int row) { return column == 1001 && row == 7 ? 5 : 3e-20; });
  const auto map = data()["detectors"][0];
  EXPECT_EQ(map["axes"][0]["cells"], 512);
  EXPECT_EQ(map["axes"][1]["cells"], 300);
  EXPECT_EQ(decoded(map["all"]["values"], 3 * 512 + 500), 5);
  EXPECT_EQ(decoded(map["all"]["errors"], 3 * 512 + 500), 0.5);
  EXPECT_NEAR(decoded(map["all"]["values"], 0) / 3e-20, 1, 0.0012);
}

TEST_F(PageData, PathsShareTheirEventsAndTheWeakestGiveWayToTheBudget) {
  LightPath path{{1, 0.1}, "sun", {{"ball.surface", EventKind::reflect}, {"ball.surface", EventKind::diffract, -1}}};
  path.map.assign(std::size_t{kPathMapSide} * kPathMapSide, 0);
  path.map[3] = 1;
  path.peak_irradiance = 7;
  DetectorResult detector = full_detector(MapLayout::flat, {3, 2});
  detector.paths = PathTable{.paths{400, path}};
  for (int i = 0; i < 200; ++i) result_.detectors[std::to_string(i)] = detector;
  const auto table = data()["detectors"][0]["table"];
  EXPECT_EQ(table["events"].size(), 2);
  EXPECT_EQ(table["events"][1]["order"], -1);
  EXPECT_EQ(table["paths"][0]["map"], (std::vector{-3, 1, -252}));
  EXPECT_EQ(table["paths"][0]["peak"], 7);
  EXPECT_GT(table["left_off"]["count"], 0);
  EXPECT_EQ(table["left_off"]["power"], 400 - table["paths"].size());
}

TEST_F(PageData, ManyCopiesAreSimplifiedAndThenThinned) {
  EXPECT_TRUE(data()["geometry"]["notes"].empty());
  scene_.objects[0].array = Array{.count{100, 100, 1}, .spacing{3, 3, 0}};
  auto geometry = data()["geometry"];
  EXPECT_EQ(geometry["forms"][0]["poses"].size(), 12 * 10'000);
  EXPECT_LE(drawn_triangles(geometry["forms"][0]), kMaxPageTriangles);
  EXPECT_TRUE(any_mentions(geometry["notes"], {"Simplified", "ball"}));

  scene_.objects[0].array->count[0] = 400;
  geometry = data()["geometry"];
  EXPECT_LE(drawn_triangles(geometry["forms"][0]), kMaxPageTriangles);
  EXPECT_TRUE(any_mentions(geometry["notes"], {"of 40000 bodies are not drawn"}));
}

TEST_F(PageData, AMeshIsCoarsenedAndKeepsItsShape) {
  scene_.objects[0].shape = {.kind = ShapeKind::mesh, .mesh = bumpy_ball(60, 0)};
  scene_.objects[0].array = Array{.count{100, 1, 1}, .spacing{3, 0, 0}};
  const auto form = data()["geometry"]["forms"][0];
  EXPECT_LE(drawn_triangles(form), kMaxPageTriangles);
  EXPECT_GT(drawn_triangles(form), kMaxPageTriangles / 2);
  const std::vector<double> vertices = form["vertices"];
  for (std::size_t i = 0; i < vertices.size(); i += 3)
    ASSERT_NEAR(std::hypot(vertices[i], vertices[i + 1], vertices[i + 2]), 1, 0.01);
}

TEST(Facets, HaveTheAreasOfTheirPatches) {
  constexpr double kHalfTurn = std::numbers::pi;
  Patch cap = disc_patch({}, 3);
  cap.profile.curvature = 0.2;
  EXPECT_NEAR(area_of(cap), 2 * kHalfTurn * 5 * 1, 1e-4);
  EXPECT_NEAR(area_of(cone_patch({}, 1, 4, 4)), kHalfTurn * 5 * 5, 1e-4);
  Patch plate = disc_patch({}, 10);
  plate.outline = Outline<double>{2, 1, 1.0 / 4, 1.0 / 2, 0.25, 1, 0};
  EXPECT_NEAR(area_of(plate), 8 * 4 - 4 * 2, 1e-4);
  plate.outline = Outline<double>{2, 1, 1.0 / 4, 1.0 / 2, 0.25, 0, 1};
  EXPECT_NEAR(area_of(plate), kHalfTurn * (100 - 8 + 2), 1e-3);
}

}  // namespace
}  // namespace fulgor::optics
