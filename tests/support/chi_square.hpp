// Pearson's test of a sampler: rays of equal power, counted in a detector's pixels, against a density.
#pragma once

#include <algorithm>
#include <functional>
#include <numeric>

#include "core/format.hpp"
#include "core/kernel/vector.hpp"
#include "core/units.hpp"
#include "support/on_device.hpp"

namespace fulgor {

/// Independent rays, which that test assumes.
constexpr std::string_view kCountedRays = "trace = { rays = 100000, sampler = 'random', mode = 'monte-carlo' }\n";

/// `found` and `due` are in proportion to counts, of which there are `count`. Cells that are due under ten are pooled.
inline testing::AssertionResult fits(const std::vector<double>& found, const std::vector<double>& due, double count) {
  const double per_found = count / std::reduce(found.begin(), found.end());
  const double per_due = count / std::reduce(due.begin(), due.end());
  double statistic = 0;
  double pooled_excess = 0;
  double pooled_due = 0;
  int cells = 0;
  for (std::size_t i = 0; i < due.size(); ++i) {
    const double expected = due[i] * per_due;
    const double excess = found[i] * per_found - expected;
    if (expected >= 10) {
      statistic += excess * excess / expected;
      cells += 1;
    } else {
      pooled_excess += excess;
      pooled_due += expected;
    }
  }
  statistic += square(pooled_excess) / (pooled_due + 1);
  // Wilson and Hilferty's bound, at four deviations.
  const double most = cells * std::pow(1 - 2.0 / (9 * cells) + 4 * std::sqrt(2.0 / (9 * cells)), 3);
  return shown(testing::AssertionResult(cells > 1 && count > 1000 && statistic < most)
               << formatted("chi-square is {:.1f} in {} cells, with {:.0f} rays", statistic, cells, count));
}

/// The mean of `density(u, v)` over each pixel, for u and v from 0 to 1 along the columns and the rows.
inline std::vector<double> pixel_means(std::array<std::int64_t, 2> pixels,
                                       const std::function<double(double, double)>& density, int steps = 32) {
  const auto [columns, rows] = pixels;
  std::vector<double> means(columns * rows);
  for (std::int64_t j = 0; j < rows * steps; ++j)
    for (std::int64_t i = 0; i < columns * steps; ++i)
      means[j / steps * columns + i / steps] +=
          density((double(i) + 0.5) / double(columns * steps), (double(j) + 0.5) / double(rows * steps)) /
          square(steps);
  return means;
}

inline double rays_on(const optics::Result& result, const optics::Exposure& detector, double watts) {
  return detector.power / watts * double(result.rays);
}

/// For the flat detector "map", and a density of x and y.
inline testing::AssertionResult lands_as(const optics::Result& result,
                                         const std::function<double(double, double)>& density) {
  const auto& map = result.detectors.at("map");
  return fits(
      map.irradiance,
      pixel_means(map.pixels,
                  [&](double u, double v) { return density((u - 0.5) * map.size[0], (v - 0.5) * map.size[1]); }),
      rays_on(result, map, result.power.emitted));
}

/// For the far field "sky", and a density of directions in its frame. All rays together leave with `kept` of the power.
inline testing::AssertionResult leaves_as(const optics::Result& result,
                                          const std::function<double(Vec3<double>)>& density, double kept = 1) {
  const auto& sky = result.detectors.at("sky");
  const double widest = radians(sky.size[1]);
  std::vector<double> found = pixel_means(sky.pixels, [&](double /*u*/, double v) { return std::sin(v * widest); });
  std::ranges::transform(found, sky.irradiance, found.begin(), std::multiplies());
  return fits(found,
              pixel_means(sky.pixels,
                          [&](double u, double v) {
                            return density(about_z(std::sin(v * widest), u, std::cos(v * widest))) *
                                   std::sin(v * widest);
                          }),
              rays_on(result, sky, kept * result.power.emitted));
}

inline std::string sky(double half_angle = 180, std::string_view more = "") {
  return formatted("[[far_field]]\nname = 'sky'\npixels = [12, 18]\nhalf_angle = {}\n{}\n", half_angle, more);
}

/// A clear square, which records the light and lets it go on.
inline std::string map_at(double z, double side) {
  return formatted(
      "[[object]]\nname = 'map'\nshape = 'rectangle'\nsize = [{0}, {0}]\nposition = [0, 0, {1}]\nfinish = "
      "'clear'\ndetector.pixels = [12, 12]\n",
      side, z);
}

}  // namespace fulgor
