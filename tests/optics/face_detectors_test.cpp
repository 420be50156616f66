// Detectors on the faces of meshes, on revolved curves and on copies.
#include <algorithm>
#include <cmath>

#include "support/on_device.hpp"

namespace fulgor::optics {
namespace {

ON_EVERY_DEVICE(FaceDetectors);

/// Whether each pixel is within `share` of a function of its middle, which may give NaN to leave it out.
template <class Expected>
testing::AssertionResult has_map(const DetectorResult& map, double share, const Expected& expected) {
  const auto [columns, rows] = map.pixels;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const double due = expected(((column + 0.5) / double(columns) - 0.5) * map.size[0],
                                  ((row + 0.5) / double(rows) - 0.5) * map.size[1]);
      if (const double found = map.irradiance[row * columns + column]; std::abs(found - due) > share * due)
        return testing::AssertionFailure() << found << " for " << due << " in column " << column << ", row " << row;
    }
  }
  return testing::AssertionSuccess();
}

constexpr std::string_view kBareLamp = "trace.rays = 262144\nsource = [{ type = 'point', power = 12.566370614 }]\n";

TEST_P(FaceDetectors, TheBoreOfAModelIsUnrolled) {
  SKIP_WITHOUT_DATA();
  const std::string ring = formatted(
      "[[object]]\nname = 'ring'\nshape = 'mesh'\nfile = '{}'\nposition = [0, 0, -5]\n[face.ring.4]\ndetector.pixels = "
      "[3, 16]\n",
      data_file("optics/cad/exact/ring.step").string());
  const DetectorResult bore = trace(std::string(kBareLamp) + ring).detectors.at("ring.4");
  EXPECT_EQ(bore.layout, MapLayout::round);
  EXPECT_TRUE(
      has_map(bore, 0.02, [](double /*azimuth*/, double z) { return 10 / std::pow(100 + square(z + 5), 1.5); }));
}

TEST_P(FaceDetectors, ACurvedFaceHasItsTrueArea) {
  // A lamp at the centre of a sphere lights it evenly, however that is projected.
  const auto lit = [](std::string_view keys, std::string_view face) {
    return trace(formatted("{}[[object]]\nname = 'wall'\n{}\n[face.wall.{}]\ndetector.pixels = [4, 4]\n", kBareLamp,
                           keys, face))
        .detectors.at(formatted("wall.{}", face));
  };
  const auto even = [](double /*x*/, double /*y*/) { return 0.04; };
  const auto within_rim = [](double x, double y) { return std::hypot(x, y) < 2 ? 0.04 : std::nan(""); };
  const DetectorResult cap = lit("shape = 'revolution'\nprofile = [[0, 5], { to = [4, 3], through = [3, 4] }]", "1");
  EXPECT_EQ(cap.layout, MapLayout::flat);
  EXPECT_TRUE(has_map(cap, 0.02, within_rim));
  EXPECT_TRUE(
      has_map(lit("shape = 'revolution'\nprofile = [[3, -4], { to = [3, 4], through = [5, 0] }]", "1"), 0.02, even));
  EXPECT_TRUE(has_map(lit("shape = 'box'\nsize = [6, 4, 20]\nposition = [0, 0, 11]\nsubtract = [{ name = 'bowl', shape "
                          "= 'sphere', radius = 5, "
                          "position = [0, 0, -11] }]\nintersect = [{ name = 'top', shape = 'box', size = [9, 9, 16], "
                          "position = [0, 0, 0] }]",
                          "bowl_surface"),
                      0.03, even));
}

TEST_P(FaceDetectors, RowsInWhichAFaceTurnsAcrossTheAxisHaveTheirAreas) {
  // The first row is 1 / 8 high, and has the part of the torus near its lowest circle.
  const std::string scene = R"(trace.rays = 262144
    source = [{ type = "beam", radius = 26, position = [0, 0, -9], irradiance = 1e6 }]
    object = [{ name = "ring", shape = "revolution", profile = [[16, 3], { to = [24, 3], through = [20, -5] }] }]
    face.ring.1.detector.pixels = [2, 64])";
  const DetectorResult map = trace(scene).detectors.at("ring.1");
  const double angle = std::acos(1 - 8.0 / 64 / 5);
  EXPECT_NEAR(map.irradiance[0], std::sin(angle) / angle, 0.01);
}

TEST_P(FaceDetectors, ASlopingFaceIsMappedAlongItself) {
  const std::string scene = R"(trace.rays = 16384
    source = [{ type = "beam", size = [5, 10], position = [2.5, 0, 20], direction = [0, 0, -1], irradiance = 1e6 }]
    object = [{ name = "prism", shape = "prism", size = [10, 10] }]
    face.prism.hypotenuse.detector.pixels = [2, 4])";
  const DetectorResult map = trace(scene).detectors.at("prism.hypotenuse");
  EXPECT_NEAR(map.size[1], std::sqrt(200), 1e-9);
  EXPECT_TRUE(has_map(map, 0.01, [](double x, double /*y*/) { return x > 0 ? std::sqrt(0.5) : 0; }));
}

TEST_P(FaceDetectors, CopiesShareOneMapOfTheirMeanIrradiance) {
  const std::string scene = R"(trace.rays = 16384
    source = [{ type = "beam", size = [8, 4], position = [-4, 0, -1], irradiance = 1e6 }]
    object = [{ name = "cell", shape = "rectangle", size = [2, 2], array = { count = [4, 1, 1], spacing = [4, 0, 0] }, detector.pixels = [2, 1] }])";
  const DetectorResult cells = trace(scene).detectors.at("cell");
  EXPECT_NEAR(cells.power, 8, 0.02);
  EXPECT_TRUE(has_map(cells, 0.01, [](double /*x*/, double /*y*/) { return 0.5; }));
}

}  // namespace
}  // namespace fulgor::optics
