// The summaries, the archive and the pictures of each kind of detector.
#include <highfive/H5File.hpp>
#include <nlohmann/json.hpp>

#include "made_results.hpp"
#include "support/read_back.hpp"

namespace fulgor::optics {
namespace {

using Numbers = std::vector<double>;

class DetectorFiles : public MadeResult {
 protected:
  void write_every_layout() {
    result_.detectors = {{"box.z_max", full_detector(MapLayout::flat, {6, 2})},
                         {"tube", full_detector(MapLayout::round, {360, 8})},
                         {"sky", full_detector(MapLayout::far_field, {360, 60})}};
    result_.emitted = {{"lamp", 12.5}};
    write();
  }
  nlohmann::json summary() const { return nlohmann::json::parse(contents(scratch_ / "summary.json")); }
};

TEST_F(DetectorFiles, TheSummaryHoldsEveryFigure) {
  write_every_layout();
  nlohmann::json all = summary();
  EXPECT_EQ(all["sources"]["lamp"]["power"], 12.5);
  nlohmann::json& box = all["detectors"]["box.z_max"];
  EXPECT_EQ(box["layout"], "flat");
  EXPECT_EQ(box["color"],
            R"({"lumens": 3000, "error": 20, "peak_illuminance": 1800, "peak_error": 0, "x": 0.25, "y": 0.375})"_json);
  EXPECT_EQ(box["stokes"]["power"], "[2, -3, 6]"_json);
  EXPECT_EQ(box["stokes"]["error"], "[0.01, 0.02, 0.03]"_json);
  EXPECT_DOUBLE_EQ(box["stokes"]["degree_of_polarization"].get<double>(), 0.7);
  EXPECT_EQ(box["spectrum"], R"({"range": [400, 600], "wavelength": [425, 475, 525, 575], "power": [1, 4, 2, 0],
                                 "error": [0.1, 0.4, 0.2, 0]})"_json);
  EXPECT_EQ(all["detectors"]["tube"]["layout"], "round");
  nlohmann::json& sky = all["detectors"]["sky"];
  EXPECT_EQ(sky["layout"], "far_field");
  EXPECT_EQ(sky["peak_intensity"], 6);
  EXPECT_EQ(sky["ghosts"]["peak_intensity"], 3);
  EXPECT_EQ(sky["color"]["peak_luminous_intensity"], 1800);
  EXPECT_EQ(sky.dump().find("irradiance"), std::string::npos);

  EXPECT_TRUE(mentions(
      summary_text(result_),
      {"lamp 12.5 W", "peak 6 +/- 0 W/mm2", "peak 6 +/- 0 W/sr", "3000 +/- 20 lm; peak 1800 +/- 0 lx", "1800 +/- 0 cd",
       "x = 0.2500, y = 0.3750", "U = -3 +/- 0.02", "polarisation 0.7000", "7 W from 400 to 600 nm", "at 475 nm"}));
}

TEST_F(DetectorFiles, TheArchiveHoldsEveryMapAndAxisWithItsUnit) {
  write_every_layout();
  const HighFive::File h5((scratch_ / "result.h5").string());
  const auto expect = [&](const std::string& path, const std::string& unit, const Numbers& expected) {
    const auto set = h5.getDataSet("detectors/" + path);
    EXPECT_EQ(set.getAttribute("units").read<std::string>(), unit) << path;
    Numbers values(set.getElementCount());
    set.read_raw(values.data());
    ASSERT_EQ(values.size(), expected.size()) << path;
    for (std::size_t i = 0; i < values.size(); ++i) EXPECT_NEAR(values[i], expected[i], 1e-12) << path;
  };
  const auto map = [](double factor) { return times(factor, {1, 2, 3, 4, 5, 6}); };
  expect("box.z_max/x", "mm", {-2, 0, 2});
  expect("box.z_max/color/illuminance", "lx", map(300));
  expect("box.z_max/color/illuminance_error", "lx", map(30));
  expect("box.z_max/color/tristimulus_x", "lx", map(200));
  expect("box.z_max/color/tristimulus_z", "lx", map(400));
  expect("box.z_max/color/lumens", "lm", {3000});
  expect("box.z_max/color/chromaticity", "1", {0.25, 0.375});
  expect("box.z_max/stokes/u", "W/mm2", map(-0.3));
  expect("box.z_max/stokes/power", "W", {2, -3, 6});
  expect("box.z_max/spectrum/wavelength", "nm", {425, 475, 525, 575});
  expect("box.z_max/spectrum/power", "W", {1, 4, 2, 0});
  expect("tube/azimuth", "deg", {60, 180, 300});
  expect("tube/z", "mm", {-2, 2});
  expect("sky/polar_angle", "deg", {15, 45});
  expect("sky/intensity", "W/sr", map(1));
  expect("sky/ghosts/intensity_error", "W/sr", map(0.05));
  expect("sky/color/luminous_intensity", "cd", map(300));
  EXPECT_EQ(h5.getDataSet("detectors/sky/stokes/v").getDimensions(), (std::vector<std::size_t>{2, 3}));
  EXPECT_EQ(h5.getGroup("detectors/tube").getAttribute("layout").read<std::string>(), "round");
}

TEST_F(DetectorFiles, ADarkDetectorHasNoColourAndNoPolarisation) {
  for (const MapLayout layout : {MapLayout::flat, MapLayout::round, MapLayout::far_field}) {
    DetectorResult& dark = result_.detectors["dark"] =
        made_detector(layout, {1, 1}, {360, 90}, [](int, int) { return 0; });
    const Numbers zero{0};
    dark.power = 0;
    dark.color = {0, 0, 0, std::nan(""), std::nan(""), {zero, zero, zero}, zero};
    dark.stokes = {{}, {}, {zero, zero, zero}};
    dark.spectrum = {{400, 600}, zero, zero};
    write();
    EXPECT_TRUE(summary().at("/detectors/dark/color/x"_json_pointer).is_null());
    EXPECT_TRUE(summary().at("/detectors/dark/stokes/degree_of_polarization"_json_pointer).is_null());
    EXPECT_EQ(summary_text(result_).find("nan"), std::string::npos);
    for (const char* file : {"dark.png", "dark.color.png", "dark.stokes.png"})
      EXPECT_EQ(Png(scratch_ / file).at(250, 100), (Rgb{0, 0, 0})) << file;
  }
}

TEST_F(DetectorFiles, DetectorsNeverShareAFile) {
  for (const char* name : {"a", "a.color", "a.color~1", "B", "b"})
    result_.detectors[name] = full_detector(MapLayout::flat, {6, 2});
  write();
  nlohmann::json all = summary();
  EXPECT_EQ(all["detectors"]["a"]["files"][2], "a.color.png");
  EXPECT_EQ(all["detectors"]["a.color~1"]["files"][0], "a.color~1.png");
  EXPECT_EQ(all["detectors"]["a.color"]["files"][0], "a.color~2.png");
  EXPECT_EQ(all["detectors"]["b"]["files"][0], "b~3.png");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch_.path()), {}), 5 * 5 + 2);
  EXPECT_EQ(all["notes"].size(), 2);
  EXPECT_TRUE(mentions(summary_text(result_), {"a.color~2.png", "b~3.png"}));
}

TEST_F(DetectorFiles, AFarFieldIsADiscWithAzimuthFromXTowardsY) {
  result_.detectors["sky"] = made_detector(MapLayout::far_field, {4, 2}, {360, 90},
                                           [](int column, int row) { return int(column == 1 && row == 1); });
  write();
  const Png png(scratch_ / "sky.png");
  EXPECT_TRUE(png.is_bright(256 - 140, 256 - 140));
  for (const auto& [x, y] : {std::pair{140, -140}, {-140, 140}, {140, 140}, {-80, -80}, {-200, -200}})
    EXPECT_FALSE(png.is_bright(256 + x, 256 + y)) << x << " " << y;
}

TEST_F(DetectorFiles, ACellThatIsSmallerThanAPixelStillShows) {
  result_.detectors["sky"] = made_detector(MapLayout::far_field, {3600, 256}, {360, 90},
                                           [](int column, int row) { return int(column == 901 && row == 10); });
  write();
  EXPECT_GT(Png(scratch_ / "sky.png").bright_in_column(255, 256), 0);
}

TEST_F(DetectorFiles, ARoundFaceIsUnrolledInProportion) {
  DetectorResult& tube = result_.detectors["tube"] =
      made_detector(MapLayout::round, {8, 4}, {360, 10}, [](int, int) { return 1; });
  tube.power = 40 * 10;  // Its circumference is 40.
  write();
  const Png png(scratch_ / "tube.png");
  EXPECT_EQ(png.bright_in_column(511, 256), 512 / 4);
}

TEST_F(DetectorFiles, TheColourPictureIsInSrgb) {
  // The red, green and blue primaries, and D65 at the level that encodes as 128.
  DetectorResult& strip = result_.detectors["strip"] =
      made_detector(MapLayout::flat, {4, 1}, {4, 1}, [](int, int) { return 1; });
  constexpr double kGrey = 0.2159;
  strip.color = {.tristimulus{Numbers{0.4124, 0.3576, 0.1805, 0.9505 * kGrey}, Numbers{0.2126, 0.7152, 0.0722, kGrey},
                              Numbers{0.0193, 0.1192, 0.9505, 1.089 * kGrey}},
                 .illuminance_error = Numbers(4)};
  write();
  const Png png(scratch_ / "strip.color.png");
  const std::array<Rgb, 4> expected{{{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {128, 128, 128}}};
  for (std::size_t i = 0; i < 4; ++i) EXPECT_EQ(png.at(64 + 128 * i, 64), expected.at(i));
}

TEST_F(DetectorFiles, TheStokesPictureIsRedForPlusAndBlueForMinus) {
  DetectorResult& face = result_.detectors["face"] =
      made_detector(MapLayout::flat, {1, 1}, {1, 1}, [](int, int) { return 5; });
  face.stokes = {.maps{Numbers{3}, Numbers{0}, Numbers{-4}}};
  write();
  const Png png(scratch_ / "face.stokes.png");
  const auto redness = [&](std::size_t x) { return png.at(x, 256)[0] - png.at(x, 256)[2]; };
  EXPECT_GT(redness(256), 100);
  EXPECT_EQ(redness(784), 0);
  EXPECT_LT(redness(1312), -100);
}

TEST_F(DetectorFiles, TheSpectrumsBarsAreInProportion) {
  write_every_layout();
  const Png png(scratch_ / "sky.spectrum.png");
  const auto bar = [&](std::size_t bin) { return png.bright_in_column(140 + 160 * bin, 400); };
  EXPECT_GT(bar(1), 200);
  EXPECT_NEAR(bar(0), bar(1) / 4.0, 1);
  EXPECT_NEAR(bar(2), bar(1) / 2.0, 1);
  EXPECT_EQ(bar(3), 0);
}

}  // namespace
}  // namespace fulgor::optics
