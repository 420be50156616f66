// What a sensor makes of a spectrum: its bands, and its slit or its bins.
#pragma once

#include <vector>

#include "core/diagnostics.hpp"
#include "radiance/spectroscopy/axis.hpp"

namespace fulgor::radiance {

/// A weighted sum of spectral radiance over a run of points. Its transmittance is the mean with the same weights.
struct Channel {
  std::size_t first = 0;
  std::vector<double> weights;
};

struct Instrument {
  std::vector<Channel> bands;    ///< The whole spectrum, and then the sensor's own.
  std::vector<Channel> samples;  ///< One for each of `points`, or none if those are the scene's.
  SpectralUnit unit;
  std::vector<double> points, widths;
};

/// `usual_bins` is for a sensor that asks for neither bins nor a slit. Throws InputError.
Instrument instrument_of(const Sensor& sensor, const Axis& axis, std::optional<std::int64_t> usual_bins,
                         Diagnostics& diagnostics);

}  // namespace fulgor::radiance
