// The labels and units of what a sensor gives, for its CSV files, its pictures and the page.
#pragma once

#include <string>
#include <vector>

#include "fulgor/radiance/result.hpp"

namespace fulgor::radiance {

constexpr const char* kRadianceUnit = "W/(m2 sr)";
constexpr const char* kIntensityUnit = "W/sr";
constexpr const char* kColumnUnit = "molecules/cm2";

/// In the order of SensorKind.
constexpr std::array<std::string_view, 4> kSensorKindNames{"ray", "rays", "camera", "intensity"};

template <class Values>
struct SensorQuantity {
  std::string label;  ///< "band red radiance"
  std::string unit;
  const Values* values;
};

/// All that has a number for each ray, with the radiance first.
std::vector<SensorQuantity<Reading>> readings_of(const SensorResult& sensor);
/// All that has a number for each angle: the intensity of the whole spectrum, and then of each band.
std::vector<SensorQuantity<std::vector<double>>> intensities_of(const SensorResult& sensor);
/// The mean spectra: radiance, transmittance and brightness temperature.
std::vector<SensorQuantity<std::vector<double>>> spectra_of(const SensorResult& sensor);

}  // namespace fulgor::radiance
