// The values that a number, or each number of a list, may have.
#pragma once

#include <cstdint>
#include <limits>

#include "core/require.hpp"

namespace fulgor {

/// One with no bounds allows anything. Any other refuses NaN.
struct ValidRange {
  static constexpr double kNoBound = std::numeric_limits<double>::infinity();
  static constexpr std::size_t kAnyCount = std::numeric_limits<std::size_t>::max();

  enum class Rule : std::uint8_t {
    closed,     ///< Both bounds are allowed.
    open,       ///< Neither bound is allowed.
    positive,   ///< As `closed`, but above 0.
    direction,  ///< As `closed`, and not all numbers of the list are 0.
    rising,     ///< As `closed`, and each number of the list is above the one before.
  };

  double least = -kNoBound, most = kNoBound;
  Rule rule = Rule::closed;
  bool may_be_zero = false;  ///< Even outside the bounds, since 0 stands for a value that is not given.
  std::size_t fewest_entries = 0, most_entries = kAnyCount;
  std::string_view unit;  ///< If set, an error names it, since a wrong unit is the likeliest cause.
  std::string_view cure;  ///< If set, an error has this in place of the bounds.

  [[nodiscard]] constexpr bool has_bounds() const { return least > -kNoBound || most < kNoBound; }

  [[nodiscard]] constexpr ValidRange or_zero() const {
    ValidRange range = *this;
    range.may_be_zero = true;
    return range;
  }

  [[nodiscard]] constexpr ValidRange with_entries(std::size_t from, std::size_t to) const {
    ValidRange range = *this;
    range.fewest_entries = from;
    range.most_entries = to;
    return range;
  }
};

constexpr ValidRange between(double least, double most) { return {least, most}; }
constexpr ValidRange above_zero(double most = 1e30) { return {0, most, ValidRange::Rule::positive}; }
constexpr ValidRange entries_up_to(std::size_t most) { return {.most_entries = most}; }

/// The axis of a table, with at least `fewest` points.
constexpr ValidRange rising(std::size_t fewest, double least, double most) {
  return ValidRange{least, most, ValidRange::Rule::rising}.with_entries(fewest, 1'000'000);
}

constexpr ValidRange kSize{kSmallestSize, kLargestSize, ValidRange::Rule::positive};
constexpr ValidRange kCoordinate{-kLargestSize, kLargestSize};
constexpr ValidRange kDirection{-kLargestSize, kLargestSize, ValidRange::Rule::direction};

/// Each throws InputError at the key's place.
void require(const Origin& origin, std::string_view key, double value, const ValidRange& range);
void require(const Origin& origin, std::string_view key, std::int64_t value, const ValidRange& range);
void require(const Origin& origin, std::string_view key, std::span<const double> values, const ValidRange& range);

}  // namespace fulgor
