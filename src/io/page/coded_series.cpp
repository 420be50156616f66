#include "io/page/coded_series.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace fulgor {
namespace {

constexpr auto kSeriesBase = std::int64_t(kSeriesDigits.size());

void append_digits(std::int64_t number, int digits, std::string& text) {
  if (digits > 1) append_digits(number / kSeriesBase, digits - 1, text);
  text += kSeriesDigits[number % kSeriesBase];
}

}  // namespace

void append_coded(std::span<const double> values, std::string& text) {
  constexpr double kUnitsPerDecade = 1e5, kMaxDecades = 12;
  constexpr double kMinDecade = -324;  // Of a double.
  constexpr auto kSteps = double(kSeriesBase * kSeriesBase - 2);
  const auto is_lit = [](double value) { return value > 0 && std::isfinite(value); };
  double least = std::numeric_limits<double>::max(), greatest = 0;
  for (const double value : values)
    if (is_lit(value)) {
      least = std::min(least, value);
      greatest = std::max(greatest, value);
    }
  if (greatest == 0) least = greatest = 1;
  const double top = std::ceil(kUnitsPerDecade * std::log10(greatest));
  const double span =
      std::clamp(std::ceil(top - kUnitsPerDecade * std::log10(least)), 1.0, kMaxDecades * kUnitsPerDecade);
  append_digits(std::llround(top - kMinDecade * kUnitsPerDecade), 4, text);
  append_digits(std::llround(span), 4, text);
  for (const double value : values) {
    const double depth = is_lit(value) ? (top - kUnitsPerDecade * std::log10(value)) / span : 2;
    const std::int64_t steps = std::llround(kSteps * depth);
    append_digits(steps <= std::int64_t(kSteps) ? 1 + steps : 0, 2, text);
  }
}

}  // namespace fulgor
