#include "core/range.hpp"

#include "core/format.hpp"

namespace fulgor {

void require(const Origin& origin, std::string_view key, double value, const ValidRange& range) {
  if (!range.has_bounds() || (range.may_be_zero && value == 0)) return;
  if (!range.cure.empty() && !(value >= range.least && value <= range.most)) {
    const std::string bounds =
        formatted(", but it is in {} and must be from {} to {}", range.unit, range.least, range.most);
    throw InputError(origin.of(key), formatted("{} is {}{}", key, value, range.unit.empty() ? "" : bounds), range.cure);
  }
  if (range.rule == ValidRange::Rule::open && !(value > range.least && value < range.most))
    throw InputError(origin.of(key), formatted("{} is {}", key, value),
                     formatted("Give a number above {} and below {}", range.least, range.most));
  if (range.rule == ValidRange::Rule::positive) require_positive(origin, key, value, range.most);
  require_between(origin, key, value, range.least, range.most);
}

void require(const Origin& origin, std::string_view key, std::int64_t value, const ValidRange& range) {
  if (range.has_bounds()) require_count(origin, key, value, std::int64_t(range.least), std::int64_t(range.most));
}

void require(const Origin& origin, std::string_view key, std::span<const double> values, const ValidRange& range) {
  require_entries(origin, key, values.size(), range.fewest_entries, range.most_entries);
  for (const double value : values) require(origin, key, value, range);
  if (range.rule == ValidRange::Rule::direction) require_direction(origin, key, values);
  if (range.rule == ValidRange::Rule::rising) require_axis(origin, key, values, 0, range.least, range.most);
}

}  // namespace fulgor
