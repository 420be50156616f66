// A detector's result in the formats of other programs. See docs/formats.md.
#pragma once

#include <iosfwd>
#include <string>

#include "fulgor/optics/result.hpp"
#include "fulgor/shape.hpp"
#include "io/results/export_text.hpp"

namespace fulgor::optics {

struct Export {
  const std::string& name;
  const DetectorResult& detector;
  LengthUnit unit;
};

void write_map_csv(const Export& from, std::ostream& out);
void write_spectrum_csv(const Export& from, std::ostream& out);
void write_fits(const Export& from, std::ostream& out);
/// Of a far field.
void write_ies(const Export& from, std::ostream& out);
void write_tm25(const Export& from, std::ostream& out);
void write_sdf(const Export& from, std::ostream& out);

}  // namespace fulgor::optics
