#include <ostream>

#include "optics/io/results/detector_maps.hpp"
#include "optics/io/results/exports.hpp"

namespace fulgor::optics {

void write_map_csv(const Export& from, std::ostream& out) {
  const auto [columns, rows] = axes_of(from.detector, from.unit);
  const std::vector<NamedMap> maps = maps_of(from.detector, from.unit);
  // The indices come first: Gnumeric would take a minus sign just after the quoted name for the separator.
  out << kCsvFirstHeading << ",column,row";
  add_csv_heading(out, columns.name, columns.unit);
  add_csv_heading(out, rows.name, rows.unit);
  for (const NamedMap& map : maps) add_csv_heading(out, map.flat_name(), map.unit);
  out << "\r\n";
  const std::string name = csv_name_cell("detector", from.name);
  for (std::int64_t cell = 0; cell < rows.cells * columns.cells; ++cell) {
    const std::int64_t column = cell % columns.cells, row = cell / columns.cells;
    out << name;
    for (const double value : {double(column), double(row), columns.center(column), rows.center(row)})
      add_csv_number(out, value);
    for (const NamedMap& map : maps) add_csv_number(out, map.values[cell]);
    out << "\r\n";
  }
}

void write_spectrum_csv(const Export& from, std::ostream& out) {
  const SpectrumExposure& spectrum = *from.detector.spectrum;
  const Axis axis = axis_of(spectrum);
  out << kCsvFirstHeading << ",wavelength (nm),power (W),error (W)\r\n";
  const std::string name = csv_name_cell("detector", from.name);
  for (std::int64_t bin = 0; bin < axis.cells; ++bin) {
    out << name;
    for (const double value : {axis.center(bin), spectrum.power[bin], spectrum.error[bin]}) add_csv_number(out, value);
    out << "\r\n";
  }
}

}  // namespace fulgor::optics
