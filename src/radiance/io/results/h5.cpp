#include <numeric>

#include "io/results/archive.hpp"
#include "radiance/io/results/report.hpp"
#include "radiance/io/results/sensor_files.hpp"

namespace fulgor::radiance {
namespace {

using ArrayShape = std::vector<std::size_t>;

template <class Number>
HighFive::DataSet write_shaped(HighFive::Group& group, const std::string& name, const std::vector<Number>& values,
                               const ArrayShape& shape, const std::string& unit) {
  if (values.size() != std::reduce(shape.begin(), shape.end(), std::size_t{1}, std::multiplies{}))
    throw std::length_error(name + " does not match its sensor's size");
  return write_array(group, name, values.data(), shape, unit);
}

void write_sensor_group(HighFive::Group group, const SensorResult& sensor) {
  group.createAttribute("type", std::string(kind_word(sensor.type)));
  const SpectrumUnits units = spectrum_units(sensor);
  write_quantity(group, "points", sensor.points, units.point);
  write_quantity(group, "widths", sensor.widths, units.point);
  for (const auto& spectrum : spectra_of(sensor)) write_quantity(group, spectrum.path, *spectrum.values, spectrum.unit);

  ArrayShape shape{std::size_t(sensor.pixels[1]), std::size_t(sensor.pixels[0])};
  if (sensor.type == SensorKind::intensity) {
    shape.insert(shape.begin(), sensor.angles.size());
    write_quantity(group, "angles", sensor.angles, "deg");
    for (const auto& curve : intensities_of(sensor)) write_quantity(group, curve.path, *curve.values, curve.unit);
    if (!sensor.spectral_intensity.empty())
      write_shaped(group, "spectral_intensity", sensor.spectral_intensity, {shape[0], sensor.points.size()},
                   units.intensity);
  }
  for (const auto& reading : readings_of(sensor))
    write_shaped(group, reading.path, reading.values->rays, shape, reading.unit)
        .createAttribute("mean", reading.values->mean);

  shape.push_back(sensor.points.size());
  if (!sensor.cube.empty()) write_shaped(group, "cube", sensor.cube, shape, units.radiance);
  if (!sensor.transmittance_cube.empty())
    write_shaped(group, "transmittance_cube", sensor.transmittance_cube, shape, "1");
}

}  // namespace

void write_result_h5(const Result& result, const std::string& scene_text, const std::filesystem::path& file) {
  write_archive(file, {"radiance", result.digest, scene_text}, [&](HighFive::File& h5) {
    HighFive::Group sensors = h5.createGroup("sensors");
    for (const auto& [name, sensor] : result.sensors)
      write_sensor_group(sensors.createGroup(archive_step(name)), sensor);
  });
}

}  // namespace fulgor::radiance
