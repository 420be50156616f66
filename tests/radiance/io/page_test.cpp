// The data in the report.html of a radiance job. tests/page/ tests what a browser makes of it.
#include <gtest/gtest.h>

#include <cmath>

#include "io/page/coded_series.hpp"
#include "made_sensors.hpp"
#include "radiance/io/results/sensor_files.hpp"
#include "support/read_back.hpp"

namespace fulgor::radiance {
namespace {

std::vector<double> decoded_series(std::string_view text, std::size_t length, std::size_t place = 0) {
  std::size_t at = place * (8 + 2 * length);
  const auto next = [&](int digits) {
    double number = 0;
    for (int i = 0; i < digits; ++i) number = 90 * number + double(kSeriesDigits.find(text.at(at++)));
    return number;
  };
  const double top = next(4) / 1e5 - 324, decades = next(4) / 1e5;
  std::vector<double> values(length);
  for (double& value : values)
    if (const double code = next(2); code > 0) value = std::pow(10, top - decades * (code - 1) / 8098);
  return values;
}

TEST(CodedSeries, KeepsFaintValuesAndShallowDips) {
  const auto round_trip = [](const std::vector<double>& values) {
    std::string text;
    append_coded(values, text);
    EXPECT_EQ(text.size(), coded_bytes(std::ssize(values)));
    return decoded_series(text, values.size());
  };
  for (const double peak : {1e-300, 3.0, 1e300}) {
    const auto wide = round_trip({peak, 0, 7.7e-5 * peak, 2e-12 * peak, 1e-13 * peak, -1, NAN});
    EXPECT_NEAR(wide[0] / peak, 1, 0.002);  // Half a step of 12 decades in 8098.
    EXPECT_NEAR(wide[2] / peak / 7.7e-5, 1, 0.002);
    EXPECT_NEAR(wide[3] / peak / 2e-12, 1, 0.002);
    EXPECT_EQ(wide[1] + wide[4] + wide[5] + wide[6], 0);
  }
  const auto clear = round_trip({1, 0.99999, 0.9999});
  EXPECT_EQ(clear[0], 1);
  EXPECT_NEAR(clear[1], 0.99999, 1e-8);
  EXPECT_EQ(round_trip({0, 0}), (std::vector{0.0, 0.0}));
}

TEST(RadiancePage, ARayKeepsEveryPointOfALongSpectrum) {
  Result result;
  result.sensors["</script>"] =
      made_sensor(SensorKind::ray, {1, 1}, 100'000, [](auto, auto point) { return point == 77'777 ? 5 : 1; });
  const nlohmann::json sensor = data_of_page(report_page(result, "out"))["sensors"][0];
  EXPECT_EQ(sensor["name"], "</script>");
  EXPECT_EQ(sensor["mean"]["points"], R"({"count": 100000, "run": 1, "kept": 100000, "ends": [2000, 51999.5]})"_json);
  const auto spectrum = decoded_series(sensor["mean"]["series"][0]["codes"].get<std::string>(), 100'000);
  EXPECT_NEAR(spectrum[77'777], 5, 1e-3);
  EXPECT_NEAR(spectrum[77'778], 1, 1e-3);
}

TEST(RadiancePage, CubesArePooledToTheBudgetWithoutLosingAHotPixelOrItsLine) {
  constexpr std::int64_t kColumns = 64, kHot = 21 * kColumns + 37, kBudget = 60'000;
  Result result;
  SensorResult& eye = result.sensors["eye"] = made_sensor(
      SensorKind::camera, {kColumns, 48}, 100, [](auto ray, auto point) { return ray == kHot && point == 61 ? 9 : 1; });
  eye.points.back() += 1;
  const nlohmann::json data = data_of_page(report_page(result, "out", kBudget));
  EXPECT_LT(data.dump().size(), kBudget + 3000);
  const nlohmann::json &sensor = data["sensors"][0], &spectra = sensor["spectra"];
  EXPECT_LT(sensor["cells"][0], kColumns);
  const std::vector<std::int64_t> items = sensor["items"];
  const auto cell = std::ranges::find(items, kHot) - items.begin();
  EXPECT_NEAR(decoded_series(sensor["layers"][0]["codes"].get<std::string>(), items.size()).at(cell), 54, 0.01);

  const std::vector<std::int64_t> cells = spectra.value("cells", std::vector<std::int64_t>{});
  const auto block = cells.empty() ? cell : std::ranges::find(cells, cell) - cells.begin();
  const std::size_t run = spectra["points"]["run"], kept = spectra["points"]["kept"];
  EXPECT_GT(run, 1);
  EXPECT_EQ(spectra["points"]["values"].back(), eye.points.back());
  const auto spectrum = decoded_series(spectra["series"][0]["codes"].get<std::string>(), kept, block);
  const auto peak = std::ranges::max_element(spectrum);
  EXPECT_NEAR(*peak, 9, 0.01);
  EXPECT_EQ((peak - spectrum.begin()) / 2, 61 / run);
}

}  // namespace
}  // namespace fulgor::radiance
