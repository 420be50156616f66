// The search for overlaps: what it must find, and the near misses that it must pass.
#include "optics/scene/overlaps.hpp"

#include "core/format.hpp"
#include "support/bumpy_ball.hpp"
#include "support/on_device.hpp"

namespace fulgor::optics {
namespace {

Scene pair_scene(std::string_view first, std::string_view second) {
  return scene_from(
      formatted("source = [{{ type = 'ray' }}]\nobject = [{{ name = 'a', shape = {} }}, {{ name = 'b', shape = {} }}]",
                first, second));
}

std::optional<OverlapKind> verdict_on(const Scene& scene) {
  const Overlaps overlaps = find_overlaps(assemble(scene));
  EXPECT_TRUE(overlaps.is_complete);
  return overlaps.found.empty() ? std::nullopt : std::optional(overlaps.found.front().kind);
}

/// In both orders, and both square to the axes and turned as a whole.
void expect_verdict(std::optional<OverlapKind> expected, std::string_view first, std::string_view second) {
  for (Scene scene : {pair_scene(first, second), pair_scene(second, first)}) {
    EXPECT_EQ(verdict_on(scene), expected) << first << " | " << second;
    Group& turned = scene.groups.emplace_back();
    turned.name = "turned";
    turned.position = {300, -20, 7};
    turned.rotation = {21, 47, -13};
    for (Object& object : scene.objects) object.parent = "turned";
    EXPECT_EQ(verdict_on(scene), expected) << "turned: " << first << " | " << second;
  }
}

constexpr std::string_view kGlassBall = "'sphere', radius = 10, material = 1.5";
constexpr std::string_view kGlassCube = "'box', size = [10, 10, 10], material = 1.5";
constexpr std::string_view kOpenTube = "'tube', radius = 10, length = 40";
constexpr std::string_view kSquarePlate = "'rectangle', size = [10, 10]";
constexpr std::string_view kMeshBar =
    "'extrusion', length = 10, closed = true, profile = [[-5, -5], [5, -5], [5, 5], [-5, 5]]";

std::string with_keys(std::string_view shape, std::string_view keys) { return formatted("{}, {}", shape, keys); }

TEST(OverlapsFound, SolidsThatShareAVolume) {
  using enum OverlapKind;
  expect_verdict(solids, kGlassBall, with_keys(kGlassBall, "position = [0, 0, 19.9]"));
  expect_verdict(solids, kGlassBall, kGlassCube);  // Wholly inside.
  expect_verdict(solids, kGlassCube, kGlassCube);
  expect_verdict(solids, kGlassCube, with_keys(kGlassCube, "position = [0, 0, 9.99]"));  // Their sides are flush.
  expect_verdict(solids, kGlassCube, with_keys(kMeshBar, "material = 1.6, position = [0, 0, 9]"));
}

TEST(OverlapsFound, SurfacesThatCross) {
  using enum OverlapKind;
  expect_verdict(crossing, kOpenTube, "'disc', radius = 10.02");
  expect_verdict(crossing, kGlassBall, "'rectangle', size = [100, 100]");  // Along a ring of its facets.
  expect_verdict(crossing, "'disc', radius = 5", "'disc', radius = 5, rotation = [90, 0, 0]");
  expect_verdict(crossing, kSquarePlate, with_keys(kSquarePlate, "rotation = [0.01, 0, 0]"));
  expect_verdict(crossing, kMeshBar, with_keys(kSquarePlate, "position = [7, 0, 0]"));
}

TEST(OverlapsFound, SurfacesThatLieOnOneAnother) {
  using enum OverlapKind;
  expect_verdict(coinciding, kSquarePlate, with_keys(kSquarePlate, "position = [9, 9, 0]"));
  expect_verdict(coinciding, kGlassCube, "'disc', radius = 1, position = [0, 0, 5]");
  expect_verdict(coinciding, kOpenTube, with_keys(kOpenTube, "position = [0, 0, 30], rotation = [0, 0, 10]"));
  expect_verdict(coinciding, kMeshBar, "'disc', radius = 1, position = [0, 0, 5]");
}

TEST(OverlapsPassed, ObjectsWhoseBoxesOverlap) {
  expect_verdict({}, kGlassBall, with_keys(kGlassBall, "position = [11.6, 11.6, 11.6]"));
  expect_verdict({}, kOpenTube, "'cylinder', radius = 9.999, length = 60, material = 1.5, rotation = [0, 0, 1]");
  expect_verdict({}, "'sphere', radius = 10.001, rotation = [40, 0, 0]", kGlassBall);
  expect_verdict({}, kGlassBall, kSquarePlate);  // A sensor may be immersed.
  expect_verdict({}, kSquarePlate, with_keys(kSquarePlate, "position = [0, 0, 0.001]"));
}

TEST(OverlapsPassed, ObjectsThatOnlyTouch) {
  expect_verdict({}, kOpenTube, "'disc', radius = 10, rotation = [0, 0, 1]");
  expect_verdict({}, kOpenTube, "'disc', radius = 20, inner_radius = 10, rotation = [0, 0, 1]");
  expect_verdict({}, kOpenTube, kGlassBall);
  expect_verdict({}, kOpenTube, with_keys(kOpenTube, "position = [0, 0, 40]"));
  expect_verdict({}, "'disc', radius = 10", "'disc', radius = 20, inner_radius = 10, rotation = [0, 0, 1]");
  expect_verdict({}, kSquarePlate, with_keys(kSquarePlate, "position = [0, 0, 5], rotation = [90, 0, 0]"));
  expect_verdict({}, kGlassBall, with_keys(kGlassBall, "position = [0, 0, 20]"));
  expect_verdict({}, kGlassCube, with_keys(kGlassCube, "position = [3, 2, 10]"));
  expect_verdict({}, with_keys(kMeshBar, "material = 1.5"),
                 with_keys(kMeshBar, "material = 1.6, position = [3, 2, 10]"));
  expect_verdict({}, "'cylinder', radius = 10, length = 5, material = 1.5, rotation = [0, 0, 1]",
                 "'revolution', material = 1.6, profile = [[10, -9], [20, -9], [20, 9], [10, 9], [10, -9]]");
}

TEST(OverlapsFound, ThePointLiesInBothSolids) {
  const Scene scene = pair_scene(with_keys(kGlassBall, "position = [50, 0, 0], rotation = [10, 20, 30]"),
                                 with_keys(kGlassBall, "position = [50, 17, 0]"));
  const Point at = find_overlaps(assemble(scene)).found.at(0).at;
  EXPECT_LE(length(at - Point{50, 0, 0}), 10);
  EXPECT_LE(length(at - Point{50, 17, 0}), 10);
}

TEST(OverlapsFound, CopiesOfAMeshAmongThousands) {
  Scene scene = pair_scene(kGlassBall, with_keys(kSquarePlate, "position = [0, 0, 90]"));
  Object& balls = scene.objects[0];
  balls.shape = {.kind = ShapeKind::mesh, .mesh = bumpy_ball(16, 0)};
  balls.array = Array{.count{100, 100, 1}, .spacing{2, 2, 0}};
  EXPECT_EQ(verdict_on(scene), std::nullopt);
  EXPECT_FALSE(find_overlaps(assemble(scene), 1000).is_complete);
  balls.array->spacing[1] = 1.9;
  EXPECT_EQ(verdict_on(scene), OverlapKind::solids);
}

}  // namespace
}  // namespace fulgor::optics
