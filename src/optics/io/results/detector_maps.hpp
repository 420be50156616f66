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

/// In the order of MapLayout.
constexpr std::array<std::string_view, 3> kMapLayoutNames{"flat", "round", "far_field"};

constexpr std::string_view name_of(MapLayout layout) { return kMapLayoutNames.at(std::size_t(layout)); }

/// All that it has, with the irradiance or intensity first.
std::vector<NamedMap> maps_of(const DetectorResult& detector, LengthUnit unit);

/// Of all the light on a detector, whose power is `power`. NaN if there is none.
double degree_of_polarization(const StokesExposure& stokes, double power);

}  // namespace fulgor::optics
