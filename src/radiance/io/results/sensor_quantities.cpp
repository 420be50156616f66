#include "radiance/io/results/sensor_quantities.hpp"

#include "radiance/spectroscopy/axis.hpp"

namespace fulgor::radiance {
namespace {

/// `visit` is given what stands before a quantity in its label, and the band or the whole.
void for_whole_and_bands(const SensorResult& sensor, const auto& visit) {
  visit("", sensor);
  for (const auto& [name, band] : sensor.bands) visit("band " + name + " ", band);
}

}  // namespace

SpectrumUnits spectrum_units(const SensorResult& sensor) {
  const std::string axis = sensor.unit == SpectralUnit::per_cm ? "wavenumber" : "wavelength";
  const std::string point(name_of(sensor.unit));
  if (sensor.is_peak_normalized) return {axis, point, kRadianceUnit, kIntensityUnit};
  return {axis, point, "W/(m2 sr " + point + ")", "W/(sr " + point + ")"};
}

std::vector<SensorQuantity<Reading>> readings_of(const SensorResult& sensor) {
  std::vector<SensorQuantity<Reading>> all;
  for_whole_and_bands(sensor, [&](const std::string& label, const BandResult& band) {
    all.push_back({label + "radiance", kRadianceUnit, &band.radiance});
    all.push_back({label + "transmittance", "1", &band.transmittance});
    all.push_back({label + "brightness temperature", "K", &band.brightness_temperature});
  });
  for (const auto& [name, column] : sensor.columns) all.push_back({"column " + name, kColumnUnit, &column});
  return all;
}

std::vector<SensorQuantity<std::vector<double>>> intensities_of(const SensorResult& sensor) {
  std::vector<SensorQuantity<std::vector<double>>> all;
  for_whole_and_bands(sensor, [&](const std::string& label, const BandResult& band) {
    if (!band.intensity.empty()) all.push_back({label + "intensity", kIntensityUnit, &band.intensity});
  });
  return all;
}

std::vector<SensorQuantity<std::vector<double>>> spectra_of(const SensorResult& sensor) {
  return {{"radiance", spectrum_units(sensor).radiance, &sensor.spectrum},
          {"transmittance", "1", &sensor.transmittance_spectrum},
          {"brightness temperature", "K", &sensor.brightness_temperature_spectrum}};
}

}  // namespace fulgor::radiance
