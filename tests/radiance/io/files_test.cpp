// The summaries, the archive, the exports and the pictures of a radiance result.
#include <cstring>
#include <highfive/H5File.hpp>
#include <set>

#include "core/words.hpp"
#include "made_sensors.hpp"
#include "radiance/io/results/report.hpp"
#include "support/files.hpp"
#include "support/read_back.hpp"

namespace fulgor::radiance {
namespace {

class RadianceFiles : public testing::Test {
 protected:
  RadianceFiles() {
    result_.device = "cpu";
    result_.digest = "0123abcd";
    result_.rays = result_.rays_planned = 6;
  }

  /// The radiance at a point is 10 times the ray's number and then the point's, so a ray's whole is 20 ray + 3.
  static SensorResult counting(SensorKind type, std::array<std::int64_t, 2> pixels) {
    return made_sensor(type, pixels, 4, [](auto ray, auto point) { return 10 * ray + point; });
  }

  void write() { write_result_folder(result_, "units = 'm'\n", scratch_.path()); }
  [[nodiscard]] nlohmann::json summary() const { return nlohmann::json::parse(summary_json(result_)); }
  [[nodiscard]] std::set<std::string> files() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(scratch_.path()))
      names.insert(entry.path().filename());
    return names;
  }

  Scratch scratch_;
  Result result_;
};

TEST_F(RadianceFiles, TheSummaryHoldsEveryFigure) {
  result_.method = Method::groups;
  result_.points = 5000;
  result_.groups = 32;
  result_.wing = 25;
  result_.tables["CO"] = {573, 2, {20, 3, 1}, 0.004};
  result_.sensors = {{"eye", counting(SensorKind::camera, {4, 2})}, {"round", made_intensity()}};
  result_.sensors["eye"].group_error = {8, 0.0125, -0.03, {{"red", -0.005}}, 0.07};
  nlohmann::json all = summary();
  for (const char* key : {"/device", "/digest", "/longest_launch_ms", "/warnings", "/seconds/compile", "/seconds/solve",
                          "/seconds/total", "/seconds/tables", "/rays", "/crossings", "/steps"})
    EXPECT_TRUE(all.flatten().contains(key)) << key;
  EXPECT_EQ(all["format"], 1);
  EXPECT_EQ(all["method"], "groups");
  EXPECT_EQ(all["wing"], 25);
  EXPECT_EQ(all["tables"]["CO"], R"({"lines": 573, "exact_states": 2, "nodes": [20, 3, 1], "error": 0.004})"_json);
  nlohmann::json& eye = all["sensors"]["eye"];
  EXPECT_EQ(eye["radiance"], 73);
  EXPECT_EQ(eye["transmittance"], 73.0 / 4096);
  EXPECT_EQ(eye["brightness_temperature"], 146);
  EXPECT_EQ(eye["bands"]["red"]["radiance"], 36.5);
  EXPECT_EQ(eye["columns"]["CO"], 73 * 1024);
  EXPECT_EQ(eye["spectrum"], "[35, 36, 37, 38]"_json);
  EXPECT_EQ(eye["points"], "[2000, 2000.5, 2001, 2001.5]"_json);
  EXPECT_EQ(eye["unit"], "cm-1");
  EXPECT_EQ(eye["spectrum_unit"], "W/(m2 sr cm-1)");
  EXPECT_EQ(eye["group_error"],
            R"({"rays": 8, "radiance": 0.0125, "worst_ray": -0.03, "spectrum": 0.07, "bands": {"red": -0.005}})"_json);
  EXPECT_EQ(all["sensors"]["round"]["angles"], "[0, 45, 90]"_json);
  EXPECT_EQ(all["sensors"]["round"]["intensity"], "[10, 40, 20]"_json);
  EXPECT_EQ(all["sensors"]["round"]["bands"]["red"]["intensity"], "[1, 4, 2]"_json);

  EXPECT_TRUE(mentions(summary_text(result_),
                       {"5000 points in 32 groups", "25 cm-1", "CO: 573 lines", "20 x 3 x 1 nodes, within 0.4 %",
                        "73 W/(m2 sr)", "brightness 146 K", "4 x 2 pixels; the brightest has 143", "red: 36.5",
                        "groups -0.5 %", "CO 74752", "+1.25 % against line-by-line on 8 rays; worst ray -3 %",
                        "from 10 W/sr at 0 deg to 40 W/sr at 45 deg", "not checked against line-by-line"}));
  result_.seconds.tables = 61.5;
  EXPECT_TRUE(mentions(summary_text(result_), {"tables and groups in 61.5 s"}));
}

TEST_F(RadianceFiles, TheSummaryHasSpectraOfUpTo256Points) {
  for (const std::size_t points : {256, 257})
    result_.sensors[std::to_string(points)] =
        made_sensor(SensorKind::ray, {1, 1}, points, [](auto, auto) { return 1; });
  nlohmann::json sensors = summary()["sensors"];
  EXPECT_EQ(sensors["256"]["spectrum"].size(), 256);
  EXPECT_FALSE(sensors["257"].contains("spectrum") || sensors["257"].contains("points"));
  EXPECT_EQ(sensors["257"]["point_count"], 257);
}

TEST_F(RadianceFiles, TheGroupsErrorIsShownForSensorsThatTheTextLeavesOut) {
  result_.method = Method::groups;
  for (int i = 10; i < 35; ++i)
    (result_.sensors[std::to_string(i)] = counting(SensorKind::ray, {1, 1})).group_error = {1, i == 32 ? -0.08 : 0.01};
  EXPECT_TRUE(mentions(summary_text(result_), {"5 more sensors", "at worst -8 %"}));
}

TEST_F(RadianceFiles, AStoppedJobWithNoSensorsHasItsFiles) {
  result_.ending = Ending::time_limit;
  result_.rays = 3;
  write();
  EXPECT_EQ(files(), (std::set<std::string>{"report.html", "result.h5", "scene.toml", "summary.json"}));
  EXPECT_EQ(summary()["sensors"], nlohmann::json::object());
  EXPECT_EQ(summary()["ending"], "time-limit");
  EXPECT_TRUE(mentions(summary_text(result_), {"50 % of 6 rays", "none has all of its rays"}));
}

TEST_F(RadianceFiles, TheArchiveHasEveryArrayWithItsShapeAndUnit) {
  result_.sensors = {{"eye", counting(SensorKind::camera, {3, 2})}, {"round", made_intensity()}};
  result_.sensors["eye"].unit = SpectralUnit::um;
  result_.sensors["round"].is_peak_normalized = true;
  for (auto& [name, sensor] : result_.sensors) sensor.exports = {};
  write();
  EXPECT_EQ(files().size(), 4);
  const HighFive::File h5((scratch_ / "result.h5").string());
  EXPECT_EQ(h5.getAttribute("format").read<int>(), 1);
  EXPECT_EQ(h5.getAttribute("command").read<std::string>(), "radiance");
  EXPECT_EQ(h5.getDataSet("scene").read<std::string>(), "units = 'm'\n");
  EXPECT_EQ(h5.getDataSet("summary").read<std::string>(), contents(scratch_ / "summary.json"));
  const auto expect = [&](const std::string& path, const std::string& unit, const std::vector<std::size_t>& shape,
                          const std::vector<std::size_t>& place, double value) {
    const auto set = h5.getDataSet("sensors/" + path);
    EXPECT_EQ(set.getAttribute("units").read<std::string>(), unit) << path;
    ASSERT_EQ(set.getDimensions(), shape) << path;
    double found = 0;
    set.select(place, std::vector<std::size_t>(place.size(), 1)).read_raw(&found);
    EXPECT_EQ(found, value) << path;
  };
  expect("eye/cube", "W/(m2 sr um)", {2, 3, 4}, {1, 0, 2}, 32);
  expect("eye/transmittance_cube", "1", {2, 3, 4}, {0, 0, 3}, 0.25);
  expect("eye/radiance", "W/(m2 sr)", {2, 3}, {1, 0}, 63);
  expect("eye/bands/red/brightness_temperature", "K", {2, 3}, {0, 2}, 43);
  expect("eye/columns/CO", "molecules/cm2", {2, 3}, {0, 0}, 3072);
  expect("eye/points", "um", {4}, {1}, 2000.5);
  expect("eye/brightness_temperature_spectrum", "K", {4}, {1}, 301);
  expect("round/radiance", "W/(m2 sr)", {3, 1, 1}, {2, 0, 0}, 3);
  expect("round/angles", "deg", {3}, {1}, 45);
  expect("round/bands/red/intensity", "W/sr", {3}, {1}, 4);
  expect("round/spectral_intensity", "W/sr", {3, 2}, {1, 0}, 30);
  EXPECT_DOUBLE_EQ(h5.getDataSet("sensors/eye/radiance").getAttribute("mean").read<double>(), 53);
}

TEST_F(RadianceFiles, EnviHasEachPixelsSpectrumInTurn) {
  SensorResult& eye = result_.sensors["a{b}"] = counting(SensorKind::camera, {3, 2});
  eye.exports = {Export::envi};
  for (const auto& [unit, word] : {std::pair{SpectralUnit::per_cm, "wavelength units = Wavenumber\n"},
                                   {SpectralUnit::nm, "wavelength units = Nanometers\n"},
                                   {SpectralUnit::um, "wavelength units = Micrometers\n"}}) {
    eye.unit = unit;
    write();
    EXPECT_TRUE(mentions(contents(scratch_ / "a{b}.hdr"), {word}));
  }
  const std::string header = contents(scratch_ / "a{b}.hdr");
  EXPECT_TRUE(header.starts_with("ENVI\n"));
  EXPECT_TRUE(
      mentions(header, {"a%7Bb%7D", "W/(m2 sr um)}\n", "\nsamples = 3\n", "\nlines = 2\n", "\nbands = 4\n",
                        "\nheader offset = 0\n", "\ndata type = 4\n", "\ninterleave = bip\n", "\nbyte order = 0\n",
                        "\nwavelength = {\n  2000, 2000.5, 2001, 2001.5}\n", "\nfwhm = {\n  0.5, 0.5, 0.5, 0.5}\n"}));
  const auto value_at = [&](const std::string& file, std::size_t line, std::size_t sample, std::size_t band) {
    const std::string bytes = contents(scratch_ / file);
    EXPECT_EQ(bytes.size(), 96);
    float value = 0;
    std::memcpy(&value, &bytes.at(4 * ((line * 3 + sample) * 4 + band)), sizeof value);
    return value;
  };
  EXPECT_EQ(value_at("a{b}.img", 1, 1, 2), 42);
  EXPECT_EQ(value_at("a{b}.transmittance.img", 0, 0, 1), 0.5);
}

TEST_F(RadianceFiles, CsvHasARowForEachPointRayAndAngle) {
  result_.sensors = {{"=1+1", counting(SensorKind::rays, {2, 1})}, {"round", made_intensity()}};
  result_.sensors["=1+1"].columns = {{"a;=2,\"", made_reading({0.1F, 7}, 1)}};
  for (auto& [name, sensor] : result_.sensors) sensor.exports = {Export::csv};
  write();
  const auto points = csv_rows(contents(scratch_ / "=1+1.spectrum.csv"));
  ASSERT_EQ(points.size(), 5);
  EXPECT_EQ(points[0], (CsvRow{"\uFEFFname", "index", "wavenumber (cm-1)", "width (cm-1)", "radiance (W/(m2 sr cm-1))",
                               "transmittance (1)", "brightness temperature (K)"}));
  EXPECT_EQ(CsvRow(points[2].begin(), points[2].begin() + 5), (CsvRow{"sensor =1+1", "1", "2000.5", "0.5", "6"}));
  EXPECT_NEAR(std::stod(points[2][5]), (1 / 2.0 + 1 / 12.0) / 2, 1e-7);

  const std::string text = contents(scratch_ / "=1+1.rays.csv");
  const auto rays = csv_rows(text);
  ASSERT_EQ(rays.size(), 3);
  EXPECT_EQ(rays[0].at(5), "band red radiance (W/(m2 sr))");
  EXPECT_EQ(rays[2].at(5), "11.5");
  EXPECT_EQ(rays[0].at(8), "column a%3B=2%2C%22 (molecules/cm2)");
  EXPECT_EQ(rays[1].at(8), "0.1");
  EXPECT_EQ(csv_rows(text, ';')[0].size(), 1);

  EXPECT_EQ(csv_rows(contents(scratch_ / "round.intensity.csv")).at(2), (CsvRow{"sensor round", "1", "45", "40", "4"}));
}

TEST_F(RadianceFiles, AnImageHasItsFirstRowAtTheTop) {
  result_.sensors["eye"] = made_sensor(SensorKind::camera, {4, 2}, 1, [](auto ray, auto) { return ray == 3 ? 16 : 0; });
  write();
  for (const char* file : {"eye.png", "eye.band.red.png", "eye.temperature.png"}) {
    const Png picture(scratch_ / file);
    EXPECT_TRUE(picture.is_bright(450, 60)) << file;
    EXPECT_EQ(picture.at(450, 200), (Rgb{0, 0, 0})) << file;
    EXPECT_EQ(picture.at(60, 60), (Rgb{0, 0, 0})) << file;
  }
}

TEST_F(RadianceFiles, APlotShowsALineThatIsNarrowerThanItsPixels) {
  // The plot is 900 pixels wide from 150, and 320 high above 370.
  result_.sensors["probe"] =
      made_sensor(SensorKind::ray, {1, 1}, 9001, [](auto, auto point) { return point == 3000 ? 5 : 0; });
  result_.sensors["probe"].exports = {Export::png};
  write();
  const Png picture(scratch_ / "probe.spectrum.png");
  EXPECT_TRUE(picture.is_bright(450, 50) && picture.is_bright(450, 200));
  EXPECT_FALSE(picture.is_bright(452, 200) || picture.is_bright(448, 200));
}

TEST_F(RadianceFiles, AnyNameGivesFilesOfItsOwnWithinTheFolder) {
  SensorResult eye = counting(SensorKind::camera, {1, 1});
  eye.bands = {{"Red", eye}, {"red", eye}, {"../up", eye}};
  result_.sensors["eye"] = eye;
  eye.exports = {Export::csv, Export::envi};
  const std::string lengthy(300, 'x');
  for (const std::string& name :
       std::vector<std::string>{"EYE", "../out", ".", "a/b", "a%2Fb", "50% é", lengthy + "1", lengthy + "2"})
    result_.sensors[name] = eye;
  write();
  const nlohmann::json all = summary();
  const std::set<std::string> written = files();
  std::set<std::string> listed_files;
  for (const auto& sensor : all["sensors"])
    for (const auto& file : sensor["files"]) {
      EXPECT_TRUE(written.contains(file.get<std::string>())) << file;
      EXPECT_TRUE(listed_files.insert(upper_case(file.get<std::string>())).second) << file;
    }
  EXPECT_EQ(written.size(), listed_files.size() + 4);
  EXPECT_TRUE(written.contains("50% é.hdr") && written.contains("eye~1.band.red~1.png"));
  EXPECT_TRUE(any_mentions(all["notes"], {"sensor", "eye~1.png"}));
  const HighFive::File h5((scratch_ / "result.h5").string());
  EXPECT_EQ(h5.getGroup("sensors").getNumberObjects(), result_.sensors.size());
  EXPECT_TRUE(h5.exist("sensors/a%2Fb/bands/%2E.%2Fup/radiance") && h5.exist("sensors/a%252Fb"));
}

TEST_F(RadianceFiles, TheUsersOwnSceneIsNotWrittenOver) {
  write();
  write();
  EXPECT_TRUE(contents(scratch_ / "scene.toml").ends_with("\nunits = 'm'\n"));
  EXPECT_EQ(files().size(), 4);
  scratch_.write("scene.toml", "# Mine");
  write();
  EXPECT_EQ(contents(scratch_ / "scene.toml"), "# Mine");
  EXPECT_TRUE(contents(scratch_ / "scene.resolved.toml").ends_with("\nunits = 'm'\n"));
}

TEST_F(RadianceFiles, AResultWhoseArraysDoNotFitLeavesTheEarlierOne) {
  write();
  const std::string earlier = contents(scratch_ / "summary.json");
  (result_.sensors["eye"] = counting(SensorKind::camera, {3, 2})).cube.pop_back();
  EXPECT_TRUE(mentions(refusal([&] { write(); }), {"result.h5", "cube does not match"}));
  EXPECT_EQ(contents(scratch_ / "summary.json"), earlier);
  EXPECT_EQ(files().size(), 4);
}

}  // namespace
}  // namespace fulgor::radiance
