// What the cells of a detector's maps stand for. See docs/optics/results.md.
#pragma once

#include <string>
#include <vector>

#include "fulgor/optics/result.hpp"

namespace fulgor::optics {

struct Quantity {
  std::string name, unit;
};

/// Equal cells.
struct Axis {
  std::string name, unit;
  std::int64_t cells;
  double middle, extent;

  [[nodiscard]] double step() const { return extent / double(cells); }
  [[nodiscard]] double center(std::int64_t cell) const {
    return middle + ((double(cell) + 0.5) / double(cells) - 0.5) * extent;
  }
  [[nodiscard]] std::vector<double> centers() const;
};

/// Irradiance or intensity.
Quantity radiant_quantity(const DetectorResult& detector, LengthUnit unit);
/// Illuminance or luminous intensity.
Quantity luminous_quantity(const DetectorResult& detector);

/// Of the columns, and of the rows.
std::array<Axis, 2> axes_of(const DetectorResult& detector, LengthUnit unit);
Axis axis_of(const SpectrumExposure& spectrum);

}  // namespace fulgor::optics
