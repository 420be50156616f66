// Each export is read back by a reader that is written here from the format's rules.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numbers>
#include <random>
#include <sstream>

#include "made_results.hpp"
#include "support/read_back.hpp"

namespace fulgor::optics {
namespace {

using Numbers = std::vector<double>;
using Words = std::vector<std::string>;

constexpr double kDegree = std::numbers::pi / 180;

class Exports : public MadeResult {
 protected:
  std::string exported(const std::string& name, DetectorResult detector, ExportFormat format, const std::string& ending,
                       LengthUnit unit = LengthUnit::mm) {
    detector.exports = {format};
    result_.detectors = {{name, detector}};
    write(unit);
    return contents(scratch_ / (name + ending));
  }
};

TEST_F(Exports, CsvHasARowForEachPixelAndEachBin) {
  const auto rows =
      csv_rows(exported("sky", full_detector(MapLayout::far_field, {360, 60}), ExportFormat::csv, ".csv"));
  ASSERT_EQ(rows.size(), 7);
  EXPECT_EQ(rows[0],
            (Words{"\xEF\xBB\xBFname", "column", "row", "azimuth (deg)", "polar_angle (deg)", "intensity (W/sr)",
                   "intensity_error (W/sr)", "ghosts_intensity (W/sr)", "ghosts_intensity_error (W/sr)",
                   "color_luminous_intensity (cd)", "color_luminous_intensity_error (cd)", "color_tristimulus_x (cd)",
                   "color_tristimulus_z (cd)", "stokes_q (W/sr)", "stokes_u (W/sr)", "stokes_v (W/sr)"}));
  EXPECT_EQ(rows[4], (Words{"detector sky", "0", "1", "60", "45", "4", "0.4", "2", "0.2", "1200", "120", "800", "1600",
                            "0.8", "-1.2", "2.4"}));
  const auto bins = csv_rows(contents(scratch_ / "sky.spectrum.csv"));
  ASSERT_EQ(bins.size(), 5);
  EXPECT_EQ(bins[2], (Words{"detector sky", "475", "4", "0.4"}));
}

TEST_F(Exports, ANameInCsvIsOneCellThatStartsWithAWord) {
  const DetectorResult face = made_detector(MapLayout::flat, {1, 1}, {8, 1}, [](int, int) { return 1; });
  for (const std::string name : {"=1+1", "+x", "-2", "@a", "1e5", "007", "a,=1", "a;=1", "Größe 光"}) {
    const std::string text = exported(name, face, ExportFormat::csv, ".csv");
    EXPECT_EQ(csv_rows(text).at(1), (Words{"detector " + name, "0", "0", "0", "0", "1", "0.1"}));
    EXPECT_EQ(csv_rows(text, ';').at(1).size(), 1) << name;
  }
}

struct Hdu {
  Words keys;
  std::map<std::string, std::string> cards;
  Numbers data;

  double number(const std::string& key) const { return std::stod(cards.at(key)); }
  /// Of the first pixel.
  double start(const std::string& n) const {
    return number("CRVAL" + n) + (1 - number("CRPIX" + n)) * number("CDELT" + n);
  }
};

std::string card_value(const std::string& card) {
  std::string value = card.substr(10);
  if (value[0] != '\'') return value.substr(value.find_first_not_of(' '));
  value = value.substr(1, value.rfind('\'') - 1);
  for (std::size_t i = value.find('\''); i != std::string::npos; i = value.find('\'', i + 1)) {
    EXPECT_EQ(value[i + 1], '\'');
    value.erase(i, 1);
  }
  return value.substr(0, value.find_last_not_of(' ') + 1);
}

std::vector<Hdu> fits_units(const std::string& bytes) {
  EXPECT_EQ(bytes.size() % 2880, 0);
  const auto next_block = [](std::size_t at) { return (at + 2879) / 2880 * 2880; };
  std::vector<Hdu> units;
  for (std::size_t at = 0; at < bytes.size(); at = next_block(at)) {
    Hdu& hdu = units.emplace_back();
    for (; bytes.substr(at, 4) != "END "; at += 80) {
      const std::string card = bytes.substr(at, 80), key = card.substr(0, std::min<std::size_t>(card.find(' '), 8));
      EXPECT_TRUE(std::ranges::all_of(card, [](char c) { return c >= ' ' && c <= '~'; })) << card;
      if (key == "CONTINUE") {
        std::string& value = hdu.cards.at(hdu.keys.back());
        value.replace(value.rfind('&'), 1, card_value(card));
      } else {
        hdu.cards[hdu.keys.emplace_back(key)] = card_value(card);
      }
    }
    at = next_block(at + 80);
    hdu.data.resize(std::size_t(hdu.number("NAXIS1") * (hdu.number("NAXIS") == 2 ? hdu.number("NAXIS2") : 1)));
    for (double& value : hdu.data) {
      std::uint64_t bits = 0;
      for (int i = 0; i < 8; ++i) bits = bits * 256 + std::uint8_t(bytes.at(at++));
      value = std::bit_cast<double>(bits);
    }
  }
  return units;
}

TEST_F(Exports, FitsHasAnImageForEachMap) {
  const auto units =
      fits_units(exported("tube", full_detector(MapLayout::round, {360, 8}), ExportFormat::fits, ".fits"));
  ASSERT_EQ(units.size(), 13);
  const Hdu &first = units[0], &lux = units[4], &spectrum = units[11];
  EXPECT_EQ(Words(first.keys.begin(), first.keys.begin() + 5),
            (Words{"SIMPLE", "BITPIX", "NAXIS", "NAXIS1", "NAXIS2"}));
  EXPECT_EQ(first.data, (Numbers{1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(first.cards.at("BUNIT"), "W/mm2");
  EXPECT_EQ(first.cards.at("CTYPE1"), "AZIMUTH");
  EXPECT_EQ(first.start("1"), 60);
  EXPECT_EQ(first.start("2"), -2);
  EXPECT_EQ(Words(lux.keys.begin(), lux.keys.begin() + 7),
            (Words{"XTENSION", "BITPIX", "NAXIS", "NAXIS1", "NAXIS2", "PCOUNT", "GCOUNT"}));
  EXPECT_EQ(lux.cards.at("EXTNAME"), "COLOR_ILLUMINANCE");
  EXPECT_EQ(lux.cards.at("BUNIT"), "lx");
  EXPECT_EQ(lux.data, times(300, first.data));
  EXPECT_EQ(spectrum.data, (Numbers{1, 4, 2, 0}));
  EXPECT_EQ(spectrum.start("1"), 425);
}

TEST_F(Exports, FitsHoldsAnyNameAndGivesInchesInMillimetres) {
  const std::string quotes(90, '\'');
  const DetectorResult face = made_detector(MapLayout::flat, {2, 1}, {4, 1}, [](int, int) { return 645.16; });
  const Hdu hdu = fits_units(exported("é" + quotes + "%&", face, ExportFormat::fits, ".fits", LengthUnit::in)).at(0);
  EXPECT_EQ(hdu.cards.at("OBJECT"), "%C3%A9" + quotes + "%25%26");
  EXPECT_EQ(hdu.cards.at("BUNIT"), "W/mm2");
  EXPECT_DOUBLE_EQ(hdu.data.at(0), 1);
  EXPECT_EQ(hdu.cards.at("CUNIT1"), "mm");
  EXPECT_DOUBLE_EQ(hdu.start("1"), -25.4);
}

struct Ies {
  Numbers head, gamma, c;
  std::vector<Numbers> planes;

  explicit Ies(const std::string& text) {
    std::istringstream in(text.substr(text.find("TILT=") + std::strlen("TILT=NONE")));
    const auto read = [&](double count) {
      Numbers values(static_cast<std::size_t>(count));
      for (double& value : values) in >> value;
      return values;
    };
    head = read(13);
    gamma = read(head[3]);
    c = read(head[4]);
    while (planes.size() < c.size()) planes.push_back(read(head[3]));
    EXPECT_TRUE(in && (in >> std::ws).eof());
  }

  double at(double plane, double angle) const {
    return planes.at(std::ranges::find(c, plane) - c.begin()).at(std::ranges::find(gamma, angle) - gamma.begin());
  }

  /// Linear in both angles, and summed by the midpoint rule in 400 steps from node to node.
  double flux() const {
    constexpr int kSteps = 400;
    double sum = 0;
    for (std::size_t p = 1; p < c.size(); ++p)
      for (std::size_t g = 1; g < gamma.size(); ++g)
        for (int step = 0; step < kSteps; ++step) {
          const double t = (step + 0.5) / kSteps;
          const double value =
              std::lerp(planes[p - 1][g - 1] + planes[p][g - 1], planes[p - 1][g] + planes[p][g], t) / 2;
          sum += value * std::sin(std::lerp(gamma[g - 1], gamma[g], t) * kDegree) * (gamma[g] - gamma[g - 1]) *
                 (c[p] - c[p - 1]);
        }
    return sum * kDegree * kDegree / kSteps;
  }
};

double flux_of(const DetectorResult& field) {
  const auto [columns, rows] = field.pixels;
  const auto cosine = [&](std::int64_t edge) {
    return std::cos(field.size[1] * kDegree * double(edge) / double(rows));
  };
  double sum = 0;
  for (std::int64_t i = 0; i < columns * rows; ++i)
    sum += field.irradiance[i] * (cosine(i / columns) - cosine(i / columns + 1));
  return sum * 360 * kDegree / double(columns);
}

TEST_F(Exports, IesKeepsTheFluxOfAnyFarField) {
  std::mt19937 random(1);
  for (const double half_angle : {0.05, 30.0, 89.999, 90.0, 135.0, 180.0})
    for (const auto& [columns, rows] : {std::pair{1, 1}, {5, 7}}) {
      // Rough, and strongest at the pole or at the rim, where interpolation does most harm.
      const int strong_row = random() % 2 == 0 ? 0 : rows - 1;
      const DetectorResult field =
          made_detector(MapLayout::far_field, {columns, rows}, {360, half_angle},
                        [&](int, int row) { return double(1 + random() % 100) * (row == strong_row ? 1e-3 : 1e-6); });
      const Ies ies(exported("sky", field, ExportFormat::ies, ".ies"));
      // Values have 7 digits, and the midpoint rule is good to about 1 / 400^2.
      EXPECT_NEAR(ies.flux() / (1000 * flux_of(field)), 1, 1e-5) << half_angle << " " << rows;
      EXPECT_EQ(ies.gamma.front(), 0);
      EXPECT_EQ(ies.gamma.back(), half_angle <= 90 ? 90 : 180);
      EXPECT_EQ(std::ranges::adjacent_find(ies.gamma, std::greater_equal()), ies.gamma.end());
      EXPECT_EQ(ies.c.back(), 360);
      EXPECT_EQ(ies.planes.front(), ies.planes.back());
      for (const Numbers& plane : ies.planes) EXPECT_EQ(plane[0], ies.planes[0][0]);
    }
}

TEST_F(Exports, IesIsAbsoluteTypeCAndRunsAgainstTheAzimuth) {
  DetectorResult field = full_detector(MapLayout::far_field, {360, 60});
  const std::string candela = exported("sky", field, ExportFormat::ies, ".ies");
  EXPECT_TRUE(candela.starts_with("IESNA:LM-63-2002\r\n"));
  EXPECT_TRUE(mentions(candela, {"\n[TEST] ", "\n[TESTLAB] ", "\n[ISSUEDATE] 2", "\n[MANUFAC] ", "\nTILT=NONE\r\n"}));
  EXPECT_EQ(candela.find("mW/sr"), std::string::npos);
  const Ies ies(candela);
  EXPECT_EQ(ies.head, (Numbers{1, -1, 1, 7, 7, 1, 2, 0, 0, 0, 1, 1, 0}));
  EXPECT_EQ(ies.at(300, 15), 300);
  EXPECT_EQ(ies.at(60, 45), 1800);
  EXPECT_EQ(ies.at(60, 90), 0);

  field = made_detector(MapLayout::far_field, {72, 90}, {360, 180}, [](int, int) { return 1 / 3.0; });
  const std::string radiant = exported("TILT=" + std::string(95, '['), field, ExportFormat::ies, ".ies");
  EXPECT_TRUE(mentions(radiant, {"[_INTENSITYUNITS] mW/sr"}));
  for (const Numbers& plane : Ies(radiant).planes) EXPECT_EQ(plane, Numbers(181, 333.3333));
  std::istringstream lines(radiant);
  for (std::string line; std::getline(lines, line);) ASSERT_TRUE(line.size() < 80 && line.ends_with('\r')) << line;
}

template <class Value>
Value value_at(const std::string& bytes, std::size_t offset) {
  Value value{};
  std::memcpy(&value, bytes.substr(offset, sizeof value).data(), std::min(sizeof value, bytes.size() - offset));
  return value;
}

using RayRecord = std::array<float, 8>;

DetectorResult with_two_rays() {
  DetectorResult detector = full_detector(MapLayout::flat, {6, 2});
  detector.rays = {.rays = {{{1, 2, 3}, {0, 0.6F, 0.8F}, 30, 625}, {{-4, 5, 6}, {1, 0, 0}, 10, 500}}, .flux = 2};
  return detector;
}

TEST_F(Exports, Tm25HoldsScaledRaysInNanometres) {
  const std::string bytes = exported("é光", with_two_rays(), ExportFormat::tm25, ".tm25ray");
  ASSERT_EQ(bytes.size(), 36288 + 2 * 32);
  EXPECT_EQ(value_at<float>(bytes, 12), 3000);
  EXPECT_EQ(value_at<float>(bytes, 16), 2);
  EXPECT_EQ(value_at<std::uint64_t>(bytes, 20), 2);
  EXPECT_EQ(value_at<int>(bytes, 60), 2);
  EXPECT_EQ(value_at<float>(bytes, 68), 500);
  EXPECT_EQ(value_at<float>(bytes, 72), 625);
  EXPECT_EQ(value_at<int>(bytes, 76), 0);
  EXPECT_EQ((value_at<std::array<int, 11>>(bytes, 256)), (std::array{1, 1, 1, 1, 0, 0, 0, 0, 0xE9, 0x5149, 0}));
  EXPECT_EQ(value_at<RayRecord>(bytes, 36288), (RayRecord{1, 2, 3, 0, 0.6F, 0.8F, 1.5, 625}));
  EXPECT_EQ(value_at<RayRecord>(bytes, 36320), (RayRecord{-4, 5, 6, 1, 0, 0, 0.5, 500}));
}

TEST_F(Exports, SdfHoldsScaledRaysInMicrometres) {
  const std::string bytes = exported(std::string(100, 'n'), with_two_rays(), ExportFormat::sdf, ".sdf");
  ASSERT_EQ(bytes.size(), 208 + 2 * 32);
  EXPECT_EQ(value_at<int>(bytes, 4), 2);
  EXPECT_EQ(bytes.substr(8, 100), std::string(99, 'n') + '\0');
  EXPECT_EQ(value_at<float>(bytes, 112), 2);
  EXPECT_EQ(value_at<RayRecord>(bytes, 208), (RayRecord{1, 2, 3, 0, 0.6F, 0.8F, 1.5, 0.625}));
  EXPECT_EQ(value_at<RayRecord>(bytes, 240), (RayRecord{-4, 5, 6, 1, 0, 0, 0.5, 0.5}));
}

TEST_F(Exports, RayFilesHaveTheFixedFieldsOfRealOnes) {
  SKIP_WITHOUT_DATA();
  DetectorResult detector = with_two_rays();
  detector.rays->flux = 1;
  const std::string sdf = exported("a", detector, ExportFormat::sdf, ".sdf");
  const std::string real_sdf = contents(data_file("optics/rays/spectral.sdf"));
  EXPECT_EQ(sdf.substr(0, 4), real_sdf.substr(0, 4));
  EXPECT_EQ(sdf.substr(108, 100), real_sdf.substr(108, 100));
  const std::string tm25 = exported("a", detector, ExportFormat::tm25, ".tm25ray");
  const std::string real_tm25 = contents(data_file("optics/rays/led_blue_100k.tm25ray"));
  for (const auto& [offset, size] : {std::pair{0, 8}, {56, 4}, {64, 4}, {80, 188}})
    EXPECT_EQ(tm25.substr(offset, size), real_tm25.substr(offset, size)) << offset;
}

TEST_F(Exports, ARayFileWithoutRaysIsWrittenWithAWarning) {
  EXPECT_EQ(exported("dark", full_detector(MapLayout::flat, {6, 2}), ExportFormat::tm25, ".tm25ray").size(), 36288);
  EXPECT_TRUE(mentions(summary_text(result_), {"\"dark\" holds no rays"}));
}

TEST_F(Exports, ACsvFileThatIsTooLongForASpreadsheetGetsAWarning) {
  DetectorResult& face = result_.detectors["face"];
  face.exports = {ExportFormat::csv};
  face.pixels = {1024, 1024};
  EXPECT_TRUE(any_mentions(plan_folder(result_).diagnostics, {"face", "1048576 rows"}));
  face.pixels = {1023, 1025};  // With the heading, it just fits.
  EXPECT_TRUE(plan_folder(result_).diagnostics.empty());
}

TEST_F(Exports, AnExportThatFailsLeavesTheEarlierFiles) {
  const std::string earlier = exported("a", full_detector(MapLayout::flat, {6, 2}), ExportFormat::csv, ".csv");
  result_.detectors["a"].irradiance[0] = 99;
  result_.detectors["a"].exports.push_back(ExportFormat::fits);
  std::filesystem::remove(scratch_ / "result.h5");
  std::filesystem::create_directory(scratch_ / "result.h5");
  EXPECT_TRUE(mentions(refusal([&] { write(); }), {"result.h5"}));
  EXPECT_EQ(contents(scratch_ / "a.csv"), earlier);
}

}  // namespace
}  // namespace fulgor::optics
