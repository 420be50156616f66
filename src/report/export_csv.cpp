#include <charconv>
#include <ostream>

#include "report/detector_maps.hpp"
#include "report/exports.hpp"

namespace fulgor::optics {
namespace {

void add_heading(std::ostream& out, const std::string& name, const std::string& unit) {
  out << ',' << name << " (" << unit << ')';
}

void add_number(std::ostream& out, double value) {
  constexpr int kDigits = 12;  // Enough for any result, and too few to show the rounding of a coordinate.
  std::array<char, 32> text{','};
  const char* end =
      std::to_chars(text.data() + 1, text.data() + text.size(), value, std::chars_format::general, kDigits).ptr;
  out.write(text.data(), end - text.data());
}

}  // namespace

std::string csv_name_cell(const std::string& name) {
  std::string cell = "\"detector ";
  for (const char c : name) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

void write_map_csv(const Export& from, std::ostream& out) {
  const auto [columns, rows] = axes_of(from.detector, from.unit);
  const std::vector<NamedMap> maps = maps_of(from.detector, from.unit);
  // The indices come first: Gnumeric would take a minus sign just after the quoted name for the separator.
  out << kCsvFirstHeading << ",column,row";
  add_heading(out, columns.name, columns.unit);
  add_heading(out, rows.name, rows.unit);
  for (const NamedMap& map : maps) add_heading(out, map.flat_name(), map.unit);
  out << "\r\n";
  const std::string name = csv_name_cell(from.name);
  for (std::int64_t cell = 0; cell < rows.cells * columns.cells; ++cell) {
    const std::int64_t column = cell % columns.cells, row = cell / columns.cells;
    out << name;
    for (const double value : {double(column), double(row), columns.center(column), rows.center(row)})
      add_number(out, value);
    for (const NamedMap& map : maps) add_number(out, map.values[cell]);
    out << "\r\n";
  }
}

void write_spectrum_csv(const Export& from, std::ostream& out) {
  const SpectrumExposure& spectrum = *from.detector.spectrum;
  const Axis axis = axis_of(spectrum);
  out << kCsvFirstHeading << ",wavelength (nm),power (W),error (W)\r\n";
  const std::string name = csv_name_cell(from.name);
  for (std::int64_t bin = 0; bin < axis.cells; ++bin) {
    out << name;
    for (const double value : {axis.center(bin), spectrum.power[bin], spectrum.error[bin]}) add_number(out, value);
    out << "\r\n";
  }
}

}  // namespace fulgor::optics
