// Series of numbers as short text for a page. page/modules/coded_series.js reads them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace fulgor {

/// Numbers are written in this base. None of its digits needs an escape in JSON or in a page.
constexpr std::string_view kSeriesDigits =
    "#$%&'()*+,-./0123456789:;=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_`abcdefghijklmnopqrstuvwxyz{|}~";

constexpr std::int64_t coded_bytes(std::int64_t values) { return 8 + 2 * values; }

/// A series starts with the logarithm of its greatest value and the decades that it spans, at most 12, in four digits
/// each. Each value then has two: 0 for nothing, or else 1 and its equal steps down through those decades. So a
/// transmittance that stays near 1 is as well resolved as a spectrum that falls through many decades.
void append_coded(std::span<const double> values, std::string& text);

}  // namespace fulgor
