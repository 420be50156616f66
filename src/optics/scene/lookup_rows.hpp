// The axes, values and chances that kernels look up: see core/kernel/lookup.hpp.
#pragma once

#include <cmath>
#include <numeric>
#include <span>
#include <vector>

#include "core/kernel/lookup.hpp"

namespace fulgor::optics {

/// Sets the bounds of the last rows of a table, one for each weight, so that each is chosen in proportion to that.
template <class Row>
Range set_bounds(std::vector<Row>& table, std::span<const double> weights) {
  const Range range{int(table.size() - weights.size()), int(table.size())};
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  double sum = 0;
  for (std::size_t i = 0; i < weights.size() && total > 0; ++i) {
    sum += weights[i];
    table[range.first + i].bound = u32(min(std::round(sum / total * 0x1p32), 0x1p32 - 1));
  }
  return range;
}

template <class Real>
struct LookupRows {
  std::vector<Real> numbers;
  std::vector<Choice> choices;

  Range add_numbers(std::span<const double> values, double factor = 1) {
    for (const double value : values) numbers.push_back(Real(value * factor));
    return {int(numbers.size() - values.size()), int(numbers.size())};
  }

  Range add_choices(std::span<const double> weights) {
    choices.resize(choices.size() + weights.size());
    return set_bounds(choices, weights);
  }
};

}  // namespace fulgor::optics
