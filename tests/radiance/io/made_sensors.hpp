// Radiance results that are made in code.
#pragma once

#include <functional>

#include "fulgor/radiance/result.hpp"

namespace fulgor::radiance {

inline Reading made_reading(const std::vector<float>& rays, double factor) {
  Reading reading{0, rays};
  for (float& value : reading.rays) {
    value = float(factor * value);
    reading.mean += value / double(rays.size());
  }
  return reading;
}

/// Each of its readings is its own multiple of `rays`.
inline BandResult made_band(const std::vector<float>& rays, double factor) {
  return {made_reading(rays, factor), made_reading(rays, factor / 4096), made_reading(rays, 2 * factor), {}};
}

/// Its points are 2000, 2000.5 ... cm-1, and its transmittance is 1 / (1 + radiance).
inline SensorResult made_sensor(SensorKind type, std::array<std::int64_t, 2> pixels, std::size_t points,
                                const std::function<double(std::size_t ray, std::size_t point)>& radiance_at) {
  SensorResult sensor;
  sensor.type = type;
  sensor.pixels = pixels;
  sensor.exports = {Export::csv, Export::envi, Export::png};
  sensor.widths.assign(points, 0.5);
  sensor.spectrum = sensor.transmittance_spectrum = std::vector<double>(points);
  for (std::size_t point = 0; point < points; ++point) {
    sensor.points.push_back(2000 + 0.5 * double(point));
    sensor.brightness_temperature_spectrum.push_back(300 + double(point % 100));
  }
  std::vector<float> rays(pixels[0] * pixels[1]);
  for (std::size_t ray = 0; ray < rays.size(); ++ray)
    for (std::size_t point = 0; point < points; ++point) {
      const float radiance = sensor.cube.emplace_back(float(radiance_at(ray, point)));
      rays[ray] += radiance / 2;
      sensor.spectrum[point] += radiance / double(rays.size());
      sensor.transmittance_spectrum[point] +=
          sensor.transmittance_cube.emplace_back(1 / (1 + radiance)) / double(rays.size());
    }
  static_cast<BandResult&>(sensor) = made_band(rays, 1);
  sensor.bands["red"] = made_band(rays, 0.5);
  sensor.columns["CO"] = made_reading(rays, 1024);
  return sensor;
}

/// One ray at each of 0, 45 and 90 degrees, which radiate 10, 40 and 20 W/sr.
inline SensorResult made_intensity() {
  SensorResult sensor = made_sensor(SensorKind::intensity, {3, 1}, 2, [](auto ray, auto) { return 1 + ray; });
  sensor.pixels = {1, 1};
  sensor.angles = {0, 45, 90};
  sensor.intensity = {10, 40, 20};
  sensor.bands["red"].intensity = {1, 4, 2};
  sensor.spectral_intensity = {5, 15, 30, 50, 25, 15};
  sensor.cube = sensor.transmittance_cube = {};
  return sensor;
}

}  // namespace fulgor::radiance
