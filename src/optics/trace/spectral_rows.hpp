// The tables that have a row for each wavelength of a scene.
#pragma once

#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "optics/kernel/scene_view.hpp"
#include "optics/materials/materials.hpp"
#include "optics/sources/spectrum.hpp"

namespace fulgor::optics {

/// The wavelengths of all sources, in rising order.
std::vector<double> wavelengths_of(const std::vector<SourceSpectrum>& spectra, const Origin& origin);

template <class Real>
struct SpectralRows {
  std::vector<Real> wavelengths;
  std::vector<Medium<Real>> media;
  std::vector<VolumeScatterRow<Real>> volume_scatters;
  std::vector<Vec3<Real>> colors;
  bool solids_absorb = false;
  bool solids_are_metallic = false;
};

/// The first `solid_media` fill solids, and the rest are films and metals. With `continua`, the last row is repeated.
template <class Real>
SpectralRows<Real> make_spectral_rows(const Scene& scene, std::vector<double> wavelengths, const MediumList& media,
                                      std::size_t solid_media, bool continua, bool colors, Diagnostics& diagnostics);

}  // namespace fulgor::optics
