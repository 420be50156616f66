#include "optics/sources/photometry.hpp"

#include <cmath>
#include <numeric>

#include "core/units.hpp"

namespace fulgor::optics {

std::vector<double> cell_fluxes(const Photometry& photometry) {
  const auto& [origin, c, gamma, values, unit] = photometry;
  std::vector<double> fluxes;
  for (std::size_t i = 0; i + 1 < c.size(); ++i) {
    const auto across_c = [&](std::size_t j) {
      return radians(c[i + 1] - c[i]) * (values[i * gamma.size() + j] + values[(i + 1) * gamma.size() + j]) / 2;
    };
    for (std::size_t j = 0; j + 1 < gamma.size(); ++j) {
      // A line times sin(gamma), integrated about the middle of the cell so that narrow cells keep their digits.
      const double middle = radians(gamma[j + 1] + gamma[j]) / 2, half = radians(gamma[j + 1] - gamma[j]) / 2;
      const double first = across_c(j), last = across_c(j + 1);
      const double slope_weight = half < 1e-4 ? half * half / 3 : std::sin(half) / half - std::cos(half);
      fluxes.push_back((first + last) * std::sin(middle) * std::sin(half) +
                       (last - first) * std::cos(middle) * slope_weight);
    }
  }
  return fluxes;
}

double flux_of(const Photometry& photometry) {
  const std::vector<double> fluxes = cell_fluxes(photometry);
  return std::accumulate(fluxes.begin(), fluxes.end(), 0.0);
}

}  // namespace fulgor::optics
