// The points of a spectrum, and its units.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "fulgor/radiance/scene.hpp"

namespace fulgor::radiance {

constexpr std::size_t kMaxPoints = 1 << 24;

/// In the order of SpectralUnit.
constexpr std::array<std::string_view, 3> kSpectralUnitNames{"cm-1", "um", "nm"};

constexpr std::string_view name_of(SpectralUnit unit) { return kSpectralUnitNames.at(std::size_t(unit)); }

/// Converts a value from `unit` to cm-1. The conversion is its own inverse.
constexpr double wavenumber_of(double value, SpectralUnit unit) {
  return unit == SpectralUnit::per_cm ? value : (unit == SpectralUnit::um ? 1e4 : 1e7) / value;
}

constexpr double converted(double value, SpectralUnit from, SpectralUnit to) {
  return from == to ? value : wavenumber_of(wavenumber_of(value, from), to);
}

struct Axis {
  SpectralUnit unit;
  std::vector<double> points;  ///< The spectral points, in rising order.
  std::vector<double> widths;
  /// Whether integrals use the trapezoid rule. Otherwise each point stands for a bin about itself.
  bool is_continuous;

  [[nodiscard]] double wavenumber(std::size_t point) const { return wavenumber_of(points[point], unit); }
  /// cm-1 per unit, which a spectral radiance is multiplied by.
  [[nodiscard]] double jacobian(std::size_t point) const { return wavenumber(point) / points[point]; }
  /// The least and the greatest wavenumber, in cm-1.
  [[nodiscard]] std::array<double, 2> span() const;
};

/// Throws InputError for any setting of the spectrum that cannot be used.
Axis axis_of(const Spectrum& spectrum);

/// The wavenumbers between which a line's centre must lie for it to count. Throws as axis_of does.
std::array<double, 2> line_window(const Spectrum& spectrum);

}  // namespace fulgor::radiance
