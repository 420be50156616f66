#include "core/require.hpp"

#include <algorithm>
#include <cmath>

#include "core/format.hpp"

namespace fulgor {

void require_between(const Origin& origin, std::string_view key, double value, double least, double most) {
  if (value >= least && value <= most) return;
  throw InputError(origin.of(key), formatted("{} is {}", key, value),
                   formatted("Give a number from {} to {}", least, most));
}

void require_positive(const Origin& origin, std::string_view key, double value, double most) {
  if (value > 0 && value <= most) return;
  throw InputError(origin.of(key), formatted("{} is {}", key, value),
                   value > most ? formatted("Give a number of at most {}", most) : "Give a number above 0");
}

void require_size(const Origin& origin, std::string_view key, double value) {
  require_positive(origin, key, value, kLargestSize);
  require_between(origin, key, value, kSmallestSize, kLargestSize);
}

void require_coordinates(const Origin& origin, std::string_view key, std::span<const double> values) {
  for (const double value : values) require_between(origin, key, value, -kLargestSize, kLargestSize);
}

void require_direction(const Origin& origin, std::string_view key, std::span<const double> values) {
  require_coordinates(origin, key, values);
  if (std::ranges::any_of(values, [](double value) { return std::abs(value) > 1e-100; })) return;
  throw InputError(origin.of(key), formatted("{} is [0, 0, 0], which points nowhere", key),
                   "Give a vector that is not zero, such as [0, 0, 1]");
}

void require_count(const Origin& origin, std::string_view key, std::int64_t count, std::int64_t least,
                   std::int64_t most) {
  if (count >= least && count <= most) return;
  throw InputError(origin.of(key), formatted("{} is {}", key, count),
                   formatted("Give a whole number from {} to {}", least, most));
}

void require_entries(const Origin& origin, std::string_view key, std::size_t entries, std::size_t least,
                     std::size_t most) {
  if (entries >= least && entries <= most) return;
  throw InputError(origin.of(key), formatted("{} has {} entries", key, entries),
                   least == most ? formatted("Give {}", most) : formatted("Give from {} to {}", least, most));
}

void require_axis(const Origin& origin, std::string_view key, std::span<const double> points, std::size_t fewest,
                  double least, double most) {
  require_entries(origin, key, points.size(), fewest, 1'000'000);
  for (const double point : points) require_between(origin, key, point, least, most);
  if (const auto fall = std::ranges::adjacent_find(points, std::greater_equal()); fall != points.end())
    throw InputError(origin.of(key), formatted("{} has {} after {}", key, fall[1], fall[0]), "Give rising numbers");
}

void require_values(const Origin& origin, std::string_view key, std::span<const double> values, std::size_t count,
                    double most) {
  require_entries(origin, key, values.size(), count, count);
  for (const double value : values) require_between(origin, key, value, 0, most);
}

}  // namespace fulgor
