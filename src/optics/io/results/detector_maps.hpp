// The names, units and axes of a detector's maps, which every form of a result shares.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fulgor/optics/result.hpp"
#include "fulgor/shape.hpp"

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

struct NamedMap {
  std::string path;  ///< "ghosts/irradiance"
  std::string unit;
  std::span<const double> values;

  /// "ghosts_irradiance"
  [[nodiscard]] std::string flat_name() const;
};

std::string_view name_of(MapLayout layout);

/// Irradiance or intensity.
Quantity radiant_quantity(const DetectorResult& detector, LengthUnit unit);
/// Illuminance or luminous intensity.
Quantity luminous_quantity(const DetectorResult& detector);

/// Of the columns, and of the rows.
std::array<Axis, 2> axes_of(const DetectorResult& detector, LengthUnit unit);
Axis axis_of(const SpectrumExposure& spectrum);

/// All that it has, with the irradiance or intensity first.
std::vector<NamedMap> maps_of(const DetectorResult& detector, LengthUnit unit);

/// Of all the light on a detector that has `stokes`. NaN if there is none.
double degree_of_polarization(const DetectorResult& detector);

}  // namespace fulgor::optics
