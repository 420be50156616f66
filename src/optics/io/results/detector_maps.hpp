// The names, units and axes of a detector's maps, which every form of a result shares.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fulgor/optics/map_axes.hpp"

namespace fulgor::optics {

struct NamedMap {
  std::string path;  ///< "ghosts/irradiance"
  std::string unit;
  std::span<const double> values;

  /// "ghosts_irradiance"
  [[nodiscard]] std::string flat_name() const;
};

std::string_view name_of(MapLayout layout);

/// All that it has, with the irradiance or intensity first.
std::vector<NamedMap> maps_of(const DetectorResult& detector, LengthUnit unit);

/// Of all the light on a detector that has `stokes`. NaN if there is none.
double degree_of_polarization(const DetectorResult& detector);

}  // namespace fulgor::optics
