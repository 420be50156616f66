#include "optics/job/sweep_values.hpp"

#include <cmath>
#include <ranges>

#include "core/format.hpp"
#include "core/options.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"

namespace fulgor::optics {

Sweep parse_sweep(std::string_view text) {
  const std::size_t equals = text.rfind('=');
  std::vector<std::optional<double>> numbers;
  if (equals != std::string_view::npos && equals > 0) {
    for (const auto part : std::views::split(text.substr(equals + 1), ':')) {
      const std::string_view word(part.begin(), part.end());
      numbers.push_back(number_in<double>(word.starts_with('+') ? word.substr(1) : word));
    }
  }
  const std::string asked = formatted("{} is {}", option("sweep"), in_quotes(text));
  if (numbers.size() != 3 || !numbers[0] || !numbers[1] || !numbers[2])
    throw InputError("", asked, "Write KEY=FROM:TO:STEPS, as in source.sun.angles.y=5:60:12");
  if (*numbers[2] != std::floor(*numbers[2]) || std::abs(*numbers[2]) > 1e18)
    throw InputError("", asked,
                     formatted("STEPS counts the points, so give a whole number from 2 to {}", kMostSweepSteps));
  return {std::string(text.substr(0, equals)), *numbers[0], *numbers[1], std::int64_t(*numbers[2])};
}

std::vector<double> values_of(const Sweep& sweep) {
  const auto& [key, from, to, steps] = sweep;
  const std::string place = formatted("{} {}={}:{}:{}", option("sweep"), key, from, to, steps);
  if (steps < 2 || steps > kMostSweepSteps)
    throw InputError(place, formatted("STEPS is {}", steps),
                     formatted("It counts the points with both ends, so give 2 to {}", kMostSweepSteps));
  if (!std::isfinite(from * double(steps)) || !std::isfinite(to * double(steps)))
    throw InputError(place, "FROM or TO is out of range", "Give finite numbers");
  std::vector<double> values{from};
  for (std::int64_t i = 1; i < steps; ++i) {
    // Rounding must not turn 0.3 into 0.30000000000000004, nor 0 into 1e-17.
    double value = (from * double(steps - 1 - i) + to * double(i)) / double(steps - 1);
    if (std::abs(value) < 1e-14 * std::abs(to - from)) value = 0;
    values.push_back(i + 1 == steps ? to : *number_in<double>(formatted("{:.14g}", value)));
    if (values[i] == values[i - 1])
      throw InputError(place, formatted("two steps have the value {}", values[i]), "Move FROM and TO apart");
  }
  return values;
}

}  // namespace fulgor::optics
