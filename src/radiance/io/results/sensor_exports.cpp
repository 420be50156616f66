// A sensor's result as CSV and ENVI.
#include <bit>
#include <ostream>

#include "core/format.hpp"
#include "io/results/export_text.hpp"
#include "radiance/io/results/sensor_files.hpp"

namespace fulgor::radiance {
namespace {

using CsvColumns = std::vector<SensorQuantity<std::vector<double>>>;

void write_csv_columns(const std::string& name, const CsvColumns& columns, std::ostream& out) {
  // An index comes first: Gnumeric would take a minus sign just after the quoted name for the separator.
  out << kCsvFirstHeading << ",index";
  for (const auto& column : columns) add_csv_heading(out, column.label, column.unit);
  out << "\r\n";
  const std::string cell = csv_name_cell("sensor", name);
  for (std::size_t row = 0; row < columns.front().values->size(); ++row) {
    add_csv_number(out << cell, double(row));
    for (const auto& column : columns) add_csv_number(out, column.values->at(row));
    out << "\r\n";
  }
}

/// In short lines, since some readers limit their length.
void write_envi_list(std::string_view key, std::span<const double> values, std::ostream& out) {
  constexpr std::size_t kOnLine = 6;
  out << key << " = {";
  for (std::size_t i = 0; i < values.size(); ++i)
    out << formatted("{}{}{:.12g}", i == 0 ? "" : ",", i % kOnLine == 0 ? "\n  " : " ", values[i]);
  out << "}\n";
}

}  // namespace

void write_spectrum_csv(const std::string& name, const SensorResult& sensor, std::ostream& out) {
  const SpectrumUnits units = spectrum_units(sensor);
  CsvColumns columns = spectra_of(sensor);
  columns.insert(columns.begin(), {{units.axis, units.point, &sensor.points}, {"width", units.point, &sensor.widths}});
  write_csv_columns(name, columns, out);
}

void write_intensity_csv(const std::string& name, const SensorResult& sensor, std::ostream& out) {
  CsvColumns columns = intensities_of(sensor);
  columns.insert(columns.begin(), {"angle", "deg", &sensor.angles});
  write_csv_columns(name, columns, out);
}

void write_rays_csv(const std::string& name, const SensorResult& sensor, std::ostream& out) {
  const auto readings = readings_of(sensor);
  out << kCsvFirstHeading << ",index";
  for (const auto& reading : readings) add_csv_heading(out, reading.label, reading.unit);
  out << "\r\n";
  const std::string cell = csv_name_cell("sensor", name);
  for (std::size_t ray = 0; ray < sensor.radiance.rays.size(); ++ray) {
    add_csv_number(out << cell, double(ray));
    for (const auto& reading : readings) add_csv_number(out, reading.values->rays.at(ray));
    out << "\r\n";
  }
}

void write_envi_header(const std::string& name, const SensorResult& camera, const std::string& holds,
                       std::ostream& out) {
  constexpr int kFloat32 = 4;
  out << formatted(
      "ENVI\ndescription = {{fulgor sensor {}: {}}}\nfulgor format = {}\nsamples = {}\nlines = {}\nbands = {}\n"
      "header offset = 0\nfile type = ENVI Standard\ndata type = {}\ninterleave = bip\nbyte order = {}\n"
      "wavelength units = {}\n",
      percent_encoded(name, "{}="), holds, kResultFormat, camera.pixels[0], camera.pixels[1], camera.points.size(),
      kFloat32, int(std::endian::native == std::endian::big),
      std::array{"Wavenumber", "Micrometers", "Nanometers"}.at(std::size_t(camera.unit)));
  write_envi_list("wavelength", camera.points, out);
  write_envi_list("fwhm", camera.widths, out);
}

void write_envi_cube(std::span<const float> cube, std::ostream& out) {
  out.write(reinterpret_cast<const char*>(cube.data()), std::streamsize(cube.size_bytes()));
}

}  // namespace fulgor::radiance
