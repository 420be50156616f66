// Interpolation by cubics.
#pragma once

#include <algorithm>
#include <span>

namespace fulgor::radiance {

/// The cubic through the two nodes on either side of `at`, or the four at that end. There are four or more, rising.
inline double four_point_lagrange(std::span<const double> nodes, std::span<const double> values, double at) {
  const std::size_t above = std::ranges::lower_bound(nodes, at) - nodes.begin();
  const std::size_t first = std::clamp<std::size_t>(above, 2, nodes.size() - 2) - 2;
  double sum = 0;
  for (std::size_t i = first; i < first + 4; ++i) {
    double term = values[i];
    for (std::size_t j = first; j < first + 4; ++j)
      if (j != i) term *= (at - nodes[j]) / (nodes[i] - nodes[j]);
    sum += term;
  }
  return sum;
}

}  // namespace fulgor::radiance
