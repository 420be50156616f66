// Checks a description against the ranges of its keys.
#pragma once

#include <map>
#include <optional>
#include <ranges>
#include <variant>

#include "schema/key.hpp"

namespace fulgor {

/// Checks the numbers of one key's value, and calls `check_table` for each table in it.
template <class T>
void require_range(const Origin& origin, std::string_view name, T& value, const ValidRange& range, auto check_table) {
  if constexpr (std::is_same_v<T, double> || std::is_same_v<T, std::int64_t> ||
                std::is_convertible_v<T&, std::span<const double>>) {
    require(origin, name, value, range);
  } else if constexpr (requires { value.has_value(); }) {
    if (value) require_range(origin, name, *value, range, check_table);
  } else if constexpr (requires { std::variant_size<T>::value; }) {
    if (const double* number = std::get_if<double>(&value)) require(origin, name, *number, range);
  } else if constexpr (requires { typename T::mapped_type; }) {
    for (auto& [key, entry] : value) require_range(origin, name, entry, range, check_table);
  } else if constexpr (std::ranges::range<T> && !std::is_same_v<T, std::string>) {
    require_entries(origin, name, value.size(), range.fewest_entries, range.most_entries);
    for (auto& entry : value)
      require_range(origin, name, entry, range.with_entries(0, ValidRange::kAnyCount), check_table);
  } else if constexpr (requires { value.origin; }) {
    check_table(value);
  }
}

class RangeChecker : public KeyVisitor<RangeChecker> {
 public:
  explicit RangeChecker(const Origin& origin) : origin_(origin) {}

  template <class T>
  void key(Presence presence, std::string_view name, T& value, const AboutKey& about) {
    if constexpr (requires { value.empty(); }) {
      if (value.empty() && presence != Presence::required) return;
    }
    require_range(origin_, name, value, about.range, [this](auto& table) {
      RangeChecker checker(table.origin.place.empty() ? origin_ : table.origin);
      describe(checker, table);
    });
  }

 private:
  const Origin& origin_;
};

/// Throws InputError for the first number that is out of its range. It takes a copy, since `describe` may write to it.
template <class Table>
void check_ranges(Table table) {
  RangeChecker checker(table.origin);
  describe(checker, table);
}

}  // namespace fulgor
