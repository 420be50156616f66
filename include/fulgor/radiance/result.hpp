// What a radiance job gives. Radiance is in W/(m2 sr), and spectral radiance in that per unit of the sensor's points.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fulgor/radiance/scene.hpp"

namespace fulgor::radiance {

/// One number for each ray. A camera's rays run row by row from its top left, and those of an intensity sensor view
/// by view.
struct Reading {
  double mean = 0;
  std::vector<float> rays;
};

/// What comes through a band, or through the whole spectrum.
struct BandResult {
  Reading radiance;
  Reading transmittance;  ///< Of the gas, as far as a wall.
  /// K, of the black body that gives the same radiance. Its `mean` is that of the mean radiance. 0 where that is 0.
  Reading brightness_temperature;
  std::vector<double> intensity;  ///< W/sr, at each of the sensor's angles.
};

/// Groups against line-by-line, on a sample of the sensor's rays. Each is (groups - lines) / lines.
struct GroupError {
  std::int64_t rays = 0;
  double radiance = 0;                  ///< Of their mean.
  double worst_ray = 0;                 ///< Among those with 1 % or more of the brightest one's radiance.
  std::map<std::string, double> bands;  ///< Of their mean.
  double spectrum = 0;                  ///< The root mean square over their mean spectrum, against that of the lines.
};

struct SensorResult : BandResult {
  SensorKind type = SensorKind::ray;
  std::array<std::int64_t, 2> pixels{1, 1};  ///< Columns and rows. A list of rays is one row.
  std::vector<double> angles;                ///< Intensity: one view of `pixels` for each.

  SpectralUnit unit = SpectralUnit::per_cm;
  bool is_peak_normalized = false;  ///< By its slit, so that its spectra are in W/(m2 sr).
  std::vector<double> points;       ///< Rising: the scene's, or those of its slit or its bins.
  std::vector<double> widths;       ///< Of each point: its share of the axis, its bin, or the slit at half its height.
  std::vector<double> spectrum, transmittance_spectrum;  ///< Means over the rays.
  std::vector<double> brightness_temperature_spectrum;   ///< K, of `spectrum`.
  std::vector<float> cube, transmittance_cube;           ///< As [ray][point], or empty.
  std::vector<double> spectral_intensity;                ///< W/sr per unit, as [angle][point].

  std::map<std::string, BandResult> bands;
  std::map<std::string, Reading> columns;  ///< Molecules per cm2, of each species that absorbs.
  std::optional<GroupError> group_error;
  std::vector<Export> exports;
};

struct SpectrumUnits {
  std::string axis;  ///< "wavenumber" or "wavelength"
  std::string point, radiance, intensity;
};

/// The units of a sensor's points, and of its spectral radiance and spectral intensity.
SpectrumUnits spectrum_units(const SensorResult& sensor);

/// The cross-sections that were made from a species' lines.
struct TableResult {
  std::int64_t lines = 0;
  std::int64_t exact_states = 0;        ///< Uniform gas, which has cross-sections of its own.
  std::array<std::int64_t, 3> nodes{};  ///< Of the grid for all other gas: temperature, pressure, mole fraction.
  double error = 0;                     ///< The largest that was found between them.
};

/// A job that was stopped, or is a shard, has only the sensors of which every ray is done.
struct Result {
  Ending ending = Ending::finished;
  std::string device;
  std::string device_choice;  ///< Why that device was taken.
  std::string digest;         ///< A hash of every number that the device gave.
  Method method = Method::line_by_line;
  std::int64_t points = 0;
  std::int64_t groups = 0;  ///< 0 for line-by-line.
  double wing = 0;          ///< cm-1
  std::uint64_t rays = 0;
  std::uint64_t rays_planned = 0;
  std::uint64_t crossings = 0;  ///< Of cells, regions and layers, by all rays.
  std::uint64_t steps = 0;      ///< More than those, where gradients are steep.
  std::map<std::string, SensorResult> sensors;
  std::map<std::string, TableResult> tables;
  double longest_launch_ms = 0;
  Seconds seconds;
  std::vector<std::string> warnings;  ///< What calls for action.
  std::vector<std::string> notes;     ///< What was assumed.
  ResultFiles files;                  ///< Empty until it is saved.
};

}  // namespace fulgor::radiance
