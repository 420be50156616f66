#include "radiance/solve/results.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "radiance/sensors/brightness.hpp"

namespace fulgor::radiance {
namespace {

double mean_of(std::span<const float> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / double(values.size());
}

Reading reading_of(std::vector<float> values) { return {mean_of(values), std::move(values)}; }

/// The mean spectrum over the rays of some bundles.
std::vector<double> mean_spectrum(const Probe& probe, const std::vector<float>& sums, BundleRange bundles) {
  const std::size_t points = probe.instrument.points.size();
  std::vector<double> mean(points);
  for (u64 bundle = bundles.first; bundle < bundles.end; ++bundle)
    for (std::size_t i = 0; i < points; ++i) mean[i] += sums[bundle * points + i];
  const auto rays = double(probe.first_ray_of(bundles.end) - probe.first_ray_of(bundles.first));
  for (double& value : mean) value /= rays;
  return mean;
}

BandResult band_result(const Axis& axis, const Probe& probe, std::size_t band, Record& record) {
  BandResult result{reading_of(std::move(record.bands[0][band])), reading_of(std::move(record.bands[1][band]))};
  const Channel& channel = probe.instrument.bands[band];
  result.brightness_temperature = {brightness_temperature(axis, channel, result.radiance.mean),
                                   brightness_temperatures(axis, channel, result.radiance.rays)};
  for (std::size_t view = 0; probe.frame_area > 0 && view < probe.views.size(); ++view)
    result.intensity.push_back(
        probe.frame_area *
        mean_of(std::span(result.radiance.rays).subspan(view * probe.view_rays(), probe.view_rays())));
  return result;
}

}  // namespace

SensorResult sensor_result(const Model& model, const Probe& probe, Record record) {
  const Sensor& sensor = probe.sensor;
  const Instrument& instrument = probe.instrument;
  SensorResult result{
      band_result(model.axis, probe, 0, record), sensor.type, {probe.views[0].columns, probe.views[0].rows}};
  result.unit = instrument.unit;
  result.is_peak_normalized = sensor.slit && sensor.slit->normalize == SlitNorm::peak;
  result.points = instrument.points;
  result.widths = instrument.widths;
  result.spectrum = mean_spectrum(probe, record.sums[0], {0, probe.bundles()});
  result.transmittance_spectrum = mean_spectrum(probe, record.sums[1], {0, probe.bundles()});
  for (std::size_t i = 0; i < result.points.size(); ++i)
    result.brightness_temperature_spectrum.push_back(brightness_temperature(
        model.axis, instrument.samples.empty() ? Channel{i, {1}} : instrument.samples[i], result.spectrum[i]));
  result.cube = std::move(record.cubes[0]);
  result.transmittance_cube = std::move(record.cubes[1]);
  for (std::size_t i = 0; i < sensor.bands.size(); ++i)
    result.bands[sensor.bands[i].name] = band_result(model.axis, probe, i + 1, record);
  for (std::size_t i = 0; i < model.absorbers.size(); ++i)
    result.columns[model.absorbers[i].name] = reading_of(std::move(record.columns[i]));
  result.exports = sensor.exports;
  if (sensor.type != SensorKind::intensity) return result;
  result.angles = sensor.angles;
  for (u64 first = 0; first < probe.bundles(); first += probe.view_bundles())
    for (const double radiance : mean_spectrum(probe, record.sums[0], {first, first + probe.view_bundles()}))
      result.spectral_intensity.push_back(radiance * probe.frame_area);
  return result;
}

}  // namespace fulgor::radiance
