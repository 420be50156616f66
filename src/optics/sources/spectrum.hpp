// The spectrum and the power of a source. Wavelengths are in nm.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "fulgor/optics/source.hpp"

namespace fulgor::optics {

/// Lines, a continuum, or neither: then each stored ray has its own wavelength.
struct SourceSpectrum {
  std::vector<SpectralLine> lines;
  /// The spectral density, per nm. A black body's is its exitance, in W / (m^2 nm).
  std::function<double(double)> density;
  /// In rising order: those of the lines, or close steps between which all is smooth.
  std::vector<double> wavelengths;

  [[nodiscard]] bool is_of_rays() const { return lines.empty() && !density; }

  /// The integral of the density over one step, by Simpson's rule.
  [[nodiscard]] double within(double from, double to) const {
    return (to - from) * (density(from) + 4 * density((from + to) / 2) + density(to)) / 6;
  }
};

/// The spectrum of a source. Throws InputError if it holds no light.
SourceSpectrum spectrum_of(const Source& source);

/// A weight for each stored ray, in proportion to its radiant power.
std::vector<double> ray_weights(const Source& source, const SourceSpectrum& spectrum);

/// The power in W of a source whose area is `square_metres`.
double power_of(const Source& source, const SourceSpectrum& spectrum, double square_metres, Diagnostics& diagnostics);

}  // namespace fulgor::optics
