#include "optics/trace/spectral_rows.hpp"

#include <algorithm>
#include <set>

#include "core/format.hpp"
#include "optics/detectors/color.hpp"
#include "optics/limits.hpp"
#include "optics/materials/dispersion.hpp"

namespace fulgor::optics {
namespace {

/// A solid's extinction coefficient is ignored below this, where it changes a reflectance by under 1e-10.
constexpr double kMinExtinction = 1e-5;

}  // namespace

std::vector<double> wavelengths_of(const std::vector<SourceSpectrum>& spectra, const Origin& origin) {
  std::set<double> all;
  for (const SourceSpectrum& spectrum : spectra) {
    all.insert(spectrum.wavelengths.begin(), spectrum.wavelengths.end());
    if (all.size() > kMaxWavelengths)
      throw InputError(origin.place, formatted("the sources have over {} wavelengths", kMaxWavelengths),
                       "Use fewer lines, or coarser tables");
  }
  return {all.begin(), all.end()};
}

template <class Real>
SpectralRows<Real> make_spectral_rows(const Scene& scene, std::vector<double> wavelengths, const MediumList& media,
                                      std::size_t solid_media, bool continua, bool colors, Diagnostics& diagnostics) {
  if (wavelengths.size() * media.rows().size() > kMaxTableRows)
    throw InputError(scene.origin.place,
                     formatted("{} materials at {} wavelengths are over {} rows", media.rows().size(),
                               wavelengths.size(), kMaxTableRows),
                     "Use fewer of either");
  if (continua) wavelengths.push_back(wavelengths.back());
  SpectralRows<Real> rows{.wavelengths{wavelengths.begin(), wavelengths.end()}};
  for (const double wavelength : wavelengths) {
    for (std::size_t i = 0; i < media.rows().size(); ++i) {
      const auto& [name, material] = media.rows()[i];
      const double index = index_at(material, name, wavelength);
      const double absorption = absorption_at(material, wavelength, scene.units);
      const double extinction = extinction_of(absorption, wavelength, scene.units);
      const bool is_solid = i < solid_media;
      const bool is_clear = is_solid && extinction < kMinExtinction;
      rows.media.push_back({Real(index), Real(is_clear ? 0 : extinction), Real(absorption)});
      rows.solids_absorb |= is_solid && absorption > 0;
      rows.solids_are_metallic |= is_solid && !is_clear;
    }
    const auto [x, y, z] = lumens_per_watt(wavelength);
    if (colors) rows.colors.push_back(Vec3<Real>{Real(x), Real(y), Real(z)} * Real(1 / kPeakLumensPerWatt));
  }
  for (const auto& [name, material] : media.rows()) {
    const VolumeScatter volume_scatter = material.scatter.value_or(VolumeScatter{});
    rows.volume_scatters.push_back({Real(volume_scatter.coefficient), Real(volume_scatter.g)});
    if (!absorption_is_known(material, wavelengths.front()) || !absorption_is_known(material, wavelengths.back()))
      diagnostics.note(
          "",
          formatted(
              "The absorption of {} is not known at every wavelength used. Past its table, the nearest row is taken.",
              name));
  }
  return rows;
}

template SpectralRows<float> make_spectral_rows(const Scene&, std::vector<double>, const MediumList&, std::size_t, bool,
                                                bool, Diagnostics&);
template SpectralRows<double> make_spectral_rows(const Scene&, std::vector<double>, const MediumList&, std::size_t,
                                                 bool, bool, Diagnostics&);

}  // namespace fulgor::optics
