// The names and units of what a sensor gives, which every form of a radiance result shares.
#pragma once

#include <string>
#include <vector>

#include "fulgor/radiance/result.hpp"

namespace fulgor::radiance {

constexpr const char* kRadianceUnit = "W/(m2 sr)";
constexpr const char* kIntensityUnit = "W/sr";
constexpr const char* kColumnUnit = "molecules/cm2";

/// As a scene has them.
const char* kind_word(SensorKind kind);
const char* method_word(Method method);

template <class Values>
struct SensorQuantity {
  std::string path;   ///< In the archive: "bands/red/radiance"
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

/// A user's name as one step of a path in the archive.
std::string archive_step(const std::string& name);

}  // namespace fulgor::radiance
