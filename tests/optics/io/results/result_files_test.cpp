// What a result folder holds.
#include <png.h>

#include <highfive/H5File.hpp>
#include <nlohmann/json.hpp>

#include "io/stored/staged_files.hpp"
#include "support/on_device.hpp"

namespace fulgor::optics {
namespace {

/// 2 W in the top right pixel.
Scene corner_scene() {
  return scene_from(R"(
    units = "cm"
    source = [{ type = "ray", power = 2, position = [1.5, 0.5, 0] }]
    object = [{ name = "map", shape = "rectangle", size = [4, 2], position = [0, 0, 1], detector = { pixels = [4, 2], ghosts = true } }])");
}

class ResultFiles : public testing::Test {
 protected:
  ResultFiles() { save(corner_scene(), result_, scratch_.path()); }

  Scratch scratch_;
  Result result_ = trace_on("cpu", corner_scene());
};

TEST_F(ResultFiles, TheSummaryHasEveryPromisedKey) {
  const auto summary = nlohmann::json::parse(contents(scratch_ / "summary.json")).flatten();
  for (const char* key :
       {"/device", "/digest", "/longest_launch_ms", "/warnings", "/seconds/compile", "/seconds/solve", "/seconds/total",
        "/segments", "/deepest_path", "/detectors/map/error", "/power/absorbed", "/power/escaped", "/power/cut",
        "/power/lost", "/power/sampling", "/detectors/map/ghosts/ratio"})
    EXPECT_TRUE(summary.contains(key)) << key;
  EXPECT_EQ(summary["/format"], 1);
  EXPECT_EQ(summary["/rays"], 100'000);
  for (const char* key : {"/detectors/map/power", "/detectors/map/peak_irradiance", "/detectors/map/direct/power",
                          "/objects/map/absorbed", "/power/emitted"})
    EXPECT_DOUBLE_EQ(summary[key].get<double>(), 2) << key;
}

TEST_F(ResultFiles, TheArchiveHasAVersionUnitsAndASceneThatRunsAgain) {
  const HighFive::File h5((scratch_ / "result.h5").string());
  EXPECT_EQ(h5.getAttribute("format").read<int>(), 1);
  const auto map = h5.getDataSet("detectors/map/irradiance");
  EXPECT_EQ(map.getAttribute("units").read<std::string>(), "W/cm2");
  EXPECT_DOUBLE_EQ(map.read<std::vector<std::vector<double>>>().at(1).at(3), 2);
  EXPECT_EQ(h5.getDataSet("detectors/map/x").read<std::vector<double>>(), (std::vector{-1.5, -0.5, 0.5, 1.5}));
  EXPECT_TRUE(h5.exist("detectors/map/ghosts/irradiance_error"));
  EXPECT_EQ(trace_on("cpu", scene_from(h5.getDataSet("scene").read<std::string>())).digest, result_.digest);
}

TEST_F(ResultFiles, ThePictureHasYUpAndXToTheRight) {
  png_image image{.version = PNG_IMAGE_VERSION};
  ASSERT_NE(png_image_begin_read_from_file(&image, (scratch_ / "map.png").c_str()), 0);
  image.format = PNG_FORMAT_GRAY;
  std::vector<std::uint8_t> grey(std::size_t{image.width} * image.height);
  png_image_finish_read(&image, nullptr, grey.data(), 0, nullptr);
  const auto at = [&](std::size_t x, std::size_t y) { return grey.at(y * image.width + x); };
  EXPECT_GT(at(450, 60), 128);
  EXPECT_EQ(at(450, 200), 0);
  EXPECT_EQ(at(60, 60), 0);
}

TEST_F(ResultFiles, AFailedWriteLeavesTheEarlierResultAndNothingElse) {
  const std::string earlier = contents(scratch_ / "summary.json");
  const auto file_count = [&] { return std::distance(std::filesystem::directory_iterator(scratch_.path()), {}); };
  const auto before = file_count();
  const std::string message = refusal([&] {
    StagedFiles files(scratch_.path());
    files.add_bytes("summary.json", "new");
    files.add("result.h5", [](const auto&) { throw std::runtime_error("the disk is full"); });
    files.commit();
  });
  EXPECT_TRUE(mentions(message, {"result.h5", "the disk is full"}));
  EXPECT_EQ(contents(scratch_ / "summary.json"), earlier);
  EXPECT_EQ(file_count(), before);
}

}  // namespace
}  // namespace fulgor::optics
