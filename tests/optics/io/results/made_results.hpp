// Results that are made by hand, and a folder to write them to.
#pragma once

#include <functional>

#include "optics/io/results/report.hpp"
#include "support/files.hpp"

namespace fulgor::optics {

/// Its errors are a tenth of its values.
inline DetectorResult made_detector(MapLayout layout, std::array<std::int64_t, 2> pixels, std::array<double, 2> size,
                                    const std::function<double(int column, int row)>& value_at) {
  DetectorResult detector{{.power = 10, .error = 0.5}, pixels, size, {}, layout};
  for (int row = 0; row < pixels[1]; ++row)
    for (int column = 0; column < pixels[0]; ++column) {
      const double value = value_at(column, row);
      detector.irradiance.push_back(value);
      detector.irradiance_error.push_back(value / 10);
      detector.peak_irradiance = std::max(detector.peak_irradiance, value);
    }
  return detector;
}

inline std::vector<double> times(double factor, std::vector<double> values) {
  for (double& value : values) value *= factor;
  return values;
}

/// 3 columns and 2 rows, which hold 1 to 6. Each further map is its own multiple of those.
inline DetectorResult full_detector(MapLayout layout, std::array<double, 2> size) {
  DetectorResult detector =
      made_detector(layout, {3, 2}, size, [](int column, int row) { return 1 + column + 3 * row; });
  const auto map = [&](double factor) { return times(factor, detector.irradiance); };
  detector.ghosts = Ghosts{{1, 0.1, 3, map(0.5), map(0.05)}, 9, 0.4, 0.11, 0.01};
  detector.color = {3000, 20, 1800, 0.25, 0.375, {map(200), map(300), map(400)}, map(30)};
  detector.stokes = {{2, -3, 6}, {0.01, 0.02, 0.03}, {map(0.2), map(-0.3), map(0.6)}};
  detector.spectrum = {{400, 600}, {1, 4, 2, 0}, {0.1, 0.4, 0.2, 0}};
  return detector;
}

class MadeResult : public testing::Test {
 protected:
  void write(LengthUnit unit = LengthUnit::mm) {
    result_.units = unit;
    write_result_folder(result_, "", scratch_.path());
  }

  Scratch scratch_;
  Result result_;
};

}  // namespace fulgor::optics
