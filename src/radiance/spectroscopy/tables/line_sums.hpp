// Cross-sections from a species' lines, summed on the device.
#pragma once

#include "device/item_runner.hpp"
#include "radiance/scene/model.hpp"

namespace fulgor::radiance {

/// Cross-sections are held in this unit, in cm2 per molecule, so that they and columns are both of a modest size.
constexpr double kCrossSectionUnit = 1e-20;

struct LineConditions {
  double temperature, pressure, fraction;  ///< K, atm, and the species' own mole fraction.
};

/// For each of the conditions, the cross-section at each point.
using LineSums = std::function<std::vector<float>(std::span<const LineConditions>)>;

/// The absorber must have lines that have been checked. It and the runner must outlive the result.
LineSums line_sums(const Absorber& absorber, const Axis& axis, const Spectrum& settings, ItemRunner& runner);

}  // namespace fulgor::radiance
