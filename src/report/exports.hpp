// A detector's result in the formats of other programs. See docs/formats.md.
#pragma once

#include <iosfwd>
#include <string>
#include <string_view>

#include "fulgor/optics/result.hpp"
#include "fulgor/shape.hpp"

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

/// For formats that hold only printable ASCII: other bytes, "%" and the `reserved` ones become %XX, as in a URL.
std::string percent_encoded(std::string_view text, std::string_view reserved = "");

/// The present UTC time, in a format of std::strftime.
std::string time_now(const char* format);

/// Without the mark, Excel reads the file in the system's code page.
constexpr std::string_view kCsvFirstHeading = "\uFEFFname";

/// Quotes alone do not keep a spreadsheet from reading =1+1, 007 or MAR1 as a formula, a number or a date. A word in
/// front does. It is the first cell of its row, where its quotes hold even if the separator is taken to be ";".
std::string csv_name_cell(const std::string& name);

}  // namespace fulgor::optics
