// Users' names and numbers in the text of exported files.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

namespace fulgor {

/// For formats that hold only printable ASCII: other bytes, "%" and the `reserved` ones become %XX, as in a URL.
std::string percent_encoded(std::string_view text, std::string_view reserved = "");

/// For a step of a path, or a heading: control characters, the `reserved` ones and a dot in front become %XX, and so
/// does a "%" that could be taken for such a code. An empty name is "%00".
std::string escaped_name(std::string_view name, std::string_view reserved);

/// The present UTC time, in a format of std::strftime.
std::string time_now(const char* format);

constexpr std::int64_t kMaxSpreadsheetRows = 1 << 20;

/// Without the mark, Excel reads the file in the system's code page.
constexpr std::string_view kCsvFirstHeading = "\uFEFFname";

/// Quotes alone do not keep a spreadsheet from reading =1+1, 007 or MAR1 as a formula, a number or a date. The word
/// `kind` in front does. It is the first cell of its row, where its quotes hold even if the separator is taken to be
/// ";".
std::string csv_name_cell(std::string_view kind, std::string_view name);

/// Each writes a comma, and then its cell.
void add_csv_heading(std::ostream& out, std::string_view name, std::string_view unit);
void add_csv_number(std::ostream& out, double value);
void add_csv_number(std::ostream& out, float value);

}  // namespace fulgor
