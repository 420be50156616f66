#include "optics/sources/spectrum.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "core/format.hpp"
#include "core/words.hpp"
#include "optics/detectors/color.hpp"
#include "optics/limits.hpp"
#include "optics/materials/dispersion.hpp"
#include "optics/sources/photometry.hpp"

namespace fulgor::optics {
namespace {

constexpr double kLogStep = 0.0025;

/// Wavelength times temperature, in nm K. Below the first, a black body has less of its power than a tally resolves.
constexpr std::array kBlackBodyRange{2.4e5, 1e9};

/// The longest wavelength of a black body's tail, in nm, past which light is no longer rays.
constexpr double kLongestRays = 1e7;

/// Planck's law: the exitance in W / (m^2 nm).
/// The constants are CODATA 2018's.
double planck(double wavelength, double kelvin) {
  constexpr double kFirstConstant = 3.741771852e20;  // 2 pi h c^2, in W nm^4 / m^2
  constexpr double kSecondConstant = 1.438776877e7;  // h c / k, in nm K
  return kFirstConstant / (std::pow(wavelength, 5) * std::expm1(kSecondConstant / (wavelength * kelvin)));
}

/// All continua take their steps from one series, so that they share the rows of the scene's tables.
std::vector<double> steps_across(std::array<double, 2> range, const SpectralTable& table = {}) {
  std::set<double> steps(range.begin(), range.end());
  for (int i = int(std::log(range[0]) / kLogStep) + 1; std::exp(i * kLogStep) < range[1]; ++i)
    steps.insert(std::exp(i * kLogStep));
  for (const auto& [wavelength, value] : table)
    if (wavelength > range[0] && wavelength < range[1]) steps.insert(wavelength);
  return {steps.begin(), steps.end()};
}

SourceSpectrum of_lines(std::vector<SpectralLine> lines) {
  std::set<double> wavelengths;
  for (const SpectralLine& line : lines) wavelengths.insert(line.wavelength);
  return {.lines = std::move(lines), .wavelengths{wavelengths.begin(), wavelengths.end()}};
}

SourceSpectrum of_table(const SpectralTable& table, std::optional<std::array<double, 2>> kept) {
  if (table.size() == 1) return of_lines({{table[0][0]}});
  std::array range{table.front()[0], table.back()[0]};
  if (kept) range = {std::max(range[0], (*kept)[0]), std::min(range[1], (*kept)[1])};
  return {.density = [&table](double wavelength) { return value_at(table, wavelength); },
          .wavelengths = range[0] < range[1] ? steps_across(range, table) : std::vector<double>{}};
}

SourceSpectrum of_black_body(double kelvin, std::optional<std::array<double, 2>> range) {
  return {.density = [kelvin](double wavelength) { return planck(wavelength, kelvin); },
          .wavelengths = steps_across(range.value_or(
              std::array{kBlackBodyRange[0] / kelvin, std::max(kBlackBodyRange[1] / kelvin, kLongestRays)}))};
}

/// A few distinct wavelengths are kept exactly.
SourceSpectrum of_rays(const RaySet& set) {
  std::set<double> distinct;
  for (const StoredRay& ray : set.rays) {
    distinct.insert(ray.wavelength);
    if (distinct.size() <= kMaxRows) continue;
    const auto [least, most] = std::ranges::minmax(set.rays, {}, &StoredRay::wavelength);
    return {.wavelengths = steps_across({least.wavelength, most.wavelength})};
  }
  return {.wavelengths{distinct.begin(), distinct.end()}};
}

/// The spectrum that a source states. Unset if it states none.
std::optional<SourceSpectrum> given_spectrum(const Source& source) {
  const Spectrum* spectrum = source.spectrum ? &*source.spectrum : nullptr;
  if (source.type == SourceType::thermal)
    return of_black_body(source.temperature, spectrum != nullptr ? spectrum->range : std::nullopt);
  if (!source.lines.empty()) return of_lines(source.lines);
  if (spectrum != nullptr)
    return spectrum->temperature ? of_black_body(*spectrum->temperature, spectrum->range)
                                 : of_table(spectrum->table, spectrum->range);
  if (source.type != SourceType::rays) return std::nullopt;
  if (source.rays->rays.front().wavelength > 0) return of_rays(*source.rays);
  if (!source.rays->spectrum.empty()) return of_table(source.rays->spectrum, {});
  return std::nullopt;
}

/// The integral of the spectrum times `factor`.
double weighed(const SourceSpectrum& spectrum, const std::function<double(double)>& factor) {
  double sum = 0;
  for (const SpectralLine& line : spectrum.lines) sum += line.weight * factor(line.wavelength);
  if (!spectrum.density) return sum;
  const SourceSpectrum product{.density = [&](double at) { return spectrum.density(at) * factor(at); }};
  for (std::size_t i = 1; i < spectrum.wavelengths.size(); ++i)
    sum += product.within(spectrum.wavelengths[i - 1], spectrum.wavelengths[i]);
  return sum;
}

double total_of(const SourceSpectrum& spectrum) {
  return weighed(spectrum, [](double /*wavelength*/) { return 1.0; });
}

/// The luminous efficacy at a wavelength, in lm/W.
double efficacy_at(double wavelength) { return lumens_per_watt(wavelength)[1]; }

double efficacy_of(const Source& source, const SourceSpectrum& spectrum) {
  if (!spectrum.is_of_rays()) return weighed(spectrum, efficacy_at) / total_of(spectrum);
  const std::vector<double> weights = ray_weights(source, spectrum);
  double lumens = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) lumens += weights[i] * efficacy_at(source.rays->rays[i].wavelength);
  return lumens / std::reduce(weights.begin(), weights.end());
}

[[noreturn]] void refuse_lumens(const Source& source) {
  throw InputError(source.origin.of("lumens"), "the source's flux is in lumens, but its light cannot be seen",
                   "Give it wavelengths from 360 to 830 nm, or a power in watts");
}

}  // namespace

SourceSpectrum spectrum_of(const Source& source) {
  SourceSpectrum spectrum = given_spectrum(source).value_or(of_lines({SpectralLine{}}));
  if (spectrum.density && !(total_of(spectrum) > 1e-100))
    throw InputError(source.origin.of("spectrum"), "the spectrum has no light in its range",
                     "Check the range, which is in nm");
  return spectrum;
}

std::vector<double> ray_weights(const Source& source, const SourceSpectrum& spectrum) {
  std::vector<double> weights;
  weights.reserve(source.rays->rays.size());
  const bool converts = source.rays->is_luminous && spectrum.is_of_rays();
  for (const StoredRay& ray : source.rays->rays) {
    weights.push_back(converts && ray.flux > 0 ? ray.flux / efficacy_at(ray.wavelength) : ray.flux);
    if (std::isinf(weights.back())) refuse_lumens(source);
  }
  return weights;
}

double power_of(const Source& source, const SourceSpectrum& spectrum, double square_metres, Diagnostics& diagnostics) {
  const auto from_lumens = [&](double lumens) {
    const double efficacy = efficacy_of(source, spectrum);
    if (!(efficacy > 0)) refuse_lumens(source);
    if (!given_spectrum(source))
      diagnostics.note(source.origin.place,
                       formatted("The source has no spectrum, so its {:.6g} lm are taken as {:.6g} W at {} nm.", lumens,
                                 lumens / efficacy, SpectralLine{}.wavelength));
    return lumens / efficacy;
  };
  if (source.power) return *source.power;
  if (source.lumens) return from_lumens(*source.lumens);
  if (source.irradiance) return *source.irradiance * square_metres;
  if (source.type == SourceType::thermal) return source.emissivity * total_of(spectrum) * square_metres;
  if (source.type == SourceType::rays)
    return source.rays->is_luminous ? from_lumens(source.rays->flux) : source.rays->flux;
  if (source.type != SourceType::photometry || !source.photometry) return 1;
  const double flux = flux_of(*source.photometry);
  if (source.photometry->unit == IntensityUnit::candela) return from_lumens(flux);
  if (!given_spectrum(source))
    diagnostics.note(source.origin.place, formatted("The source has no spectrum, so its light is taken to be of {} nm.",
                                                    SpectralLine{}.wavelength));
  return source.photometry->unit == IntensityUnit::milliwatts_per_sr ? flux / 1000 : flux;
}

}  // namespace fulgor::optics
