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
  std::function<double(double)> density;  ///< Per nm. A black body's is its exitance, in W / (m^2 nm).
  std::vector<double> wavelengths;        ///< Rising. Those of the lines, or close steps between which all is smooth.

  [[nodiscard]] bool is_of_rays() const { return lines.empty() && !density; }

  /// The integral of the density over one step, by Simpson's rule.
  [[nodiscard]] double within(double from, double to) const {
    return (to - from) * (density(from) + 4 * density((from + to) / 2) + density(to)) / 6;
  }
};

/// Throws InputError if it holds no light.
SourceSpectrum spectrum_of(const Source& source);

/// In proportion to the rays' watts.
std::vector<double> ray_weights(const Source& source, const SourceSpectrum& spectrum);

/// In W, for a source whose area is `square_metres`.
double power_of(const Source& source, const SourceSpectrum& spectrum, double square_metres, Diagnostics& diagnostics);

}  // namespace fulgor::optics
