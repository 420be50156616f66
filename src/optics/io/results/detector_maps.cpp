#include "optics/io/results/detector_maps.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/units.hpp"

namespace fulgor::optics {

std::vector<double> Axis::centers() const {
  std::vector<double> all(cells);
  for (std::int64_t i = 0; i < cells; ++i) all[i] = center(i);
  return all;
}

std::string NamedMap::flat_name() const {
  std::string name = path;
  std::ranges::replace(name, '/', '_');
  return name;
}

Quantity radiant_quantity(const DetectorResult& detector, LengthUnit unit) {
  if (detector.layout == MapLayout::far_field) return {"intensity", "W/sr"};
  return {"irradiance", "W/" + std::string(name_of(unit)) + "2"};
}

Quantity luminous_quantity(const DetectorResult& detector) {
  if (detector.layout == MapLayout::far_field) return {"luminous_intensity", "cd"};
  return {"illuminance", "lx"};
}

std::array<Axis, 2> axes_of(const DetectorResult& detector, LengthUnit unit) {
  const auto length = [&](const char* name, std::size_t i) {
    return Axis{name, std::string(name_of(unit)), detector.pixels.at(i), 0, detector.size.at(i)};
  };
  const auto angle = [&](const char* name, std::size_t i) {
    return Axis{name, "deg", detector.pixels.at(i), detector.size.at(i) / 2, detector.size.at(i)};
  };
  if (detector.layout == MapLayout::flat) return {length("x", 0), length("y", 1)};
  return {angle("azimuth", 0), detector.layout == MapLayout::round ? length("z", 1) : angle("polar_angle", 1)};
}

Axis axis_of(const SpectrumExposure& spectrum) {
  const auto [low, high] = spectrum.range;
  return {"wavelength", "nm", std::ssize(spectrum.power), (low + high) / 2, high - low};
}

std::vector<NamedMap> maps_of(const DetectorResult& detector, LengthUnit unit) {
  std::vector<NamedMap> maps;
  const auto add = [&](const char* group, const Quantity& quantity, std::span<const double> values,
                       std::span<const double> errors) {
    maps.push_back({group + quantity.name, quantity.unit, values});
    maps.push_back({group + quantity.name + "_error", quantity.unit, errors});
  };
  const Quantity radiant = radiant_quantity(detector, unit);
  add("", radiant, detector.irradiance, detector.irradiance_error);
  if (const auto& ghosts = detector.ghosts) add("ghosts/", radiant, ghosts->irradiance, ghosts->irradiance_error);
  if (const auto& color = detector.color) {
    const Quantity luminous = luminous_quantity(detector);
    add("color/", luminous, color->tristimulus[1], color->illuminance_error);
    maps.push_back({"color/tristimulus_x", luminous.unit, color->tristimulus[0]});
    maps.push_back({"color/tristimulus_z", luminous.unit, color->tristimulus[2]});
  }
  for (std::size_t i = 0; detector.stokes && i < 3; ++i)
    maps.push_back({std::string("stokes/") + "quv"[i], radiant.unit, detector.stokes->maps.at(i)});
  return maps;
}

double degree_of_polarization(const StokesExposure& stokes, double power) {
  const auto [q, u, v] = stokes.power;
  return power > 0 ? std::hypot(q, u, v) / power : std::numeric_limits<double>::quiet_NaN();
}

}  // namespace fulgor::optics
