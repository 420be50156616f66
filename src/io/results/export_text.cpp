#include "io/results/export_text.hpp"

#include <array>
#include <cctype>
#include <charconv>
#include <ctime>
#include <ostream>

namespace fulgor {
namespace {

/// `is_unfit` is given each byte and its place.
std::string with_percent_codes(std::string_view text, std::string_view reserved, const auto& is_unfit) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string encoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto c = static_cast<unsigned char>(text[i]);
    if (c < ' ' || reserved.find(text[i]) != std::string_view::npos || is_unfit(c, i))
      encoded += {'%', kDigits[c / 16], kDigits[c % 16]};
    else
      encoded += text[i];
  }
  return encoded;
}

void add_csv_cell(std::ostream& out, auto... number) {
  std::array<char, 32> text{','};
  out.write(text.data(), std::to_chars(text.data() + 1, text.data() + text.size(), number...).ptr - text.data());
}

}  // namespace

std::string percent_encoded(std::string_view text, std::string_view reserved) {
  return with_percent_codes(text, reserved, [](unsigned char c, std::size_t) { return c > '~' || c == '%'; });
}

std::string escaped_name(std::string_view name, std::string_view reserved) {
  if (name.empty()) return "%00";
  const auto is_digit = [&](std::size_t i) {
    return i < name.size() && std::isxdigit(static_cast<unsigned char>(name[i])) != 0;
  };
  return with_percent_codes(name, reserved, [&](unsigned char c, std::size_t i) {
    return (c == '.' && i == 0) || (c == '%' && is_digit(i + 1) && is_digit(i + 2));
  });
}

std::string time_now(const char* format) {
  const std::time_t now = std::time(nullptr);
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, std::gmtime(&now))};
}

std::string csv_name_cell(std::string_view kind, std::string_view name) {
  std::string cell = '"' + std::string(kind) + ' ';
  for (const char c : name) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

void add_csv_heading(std::ostream& out, std::string_view name, std::string_view unit) {
  out << ',' << escaped_name(name, R"(,;")") << " (" << unit << ')';
}

void add_csv_number(std::ostream& out, double value) {
  constexpr int kDigits = 12;  // Enough for any result, and too few to show the rounding of a coordinate.
  add_csv_cell(out, value, std::chars_format::general, kDigits);
}

void add_csv_number(std::ostream& out, float value) { add_csv_cell(out, value); }

}  // namespace fulgor
