#include "radiance/spectroscopy/axis.hpp"

#include <algorithm>
#include <cmath>

#include "core/format.hpp"
#include "core/require.hpp"

namespace fulgor::radiance {
namespace {

/// The limits of a spectrum, in cm-1: from 10 cm to 10 nm, so that Planck's law fits in single precision.
constexpr double kMinWavenumber = 0.1;
constexpr double kMaxWavenumber = 1e6;

void check_points(const Spectrum& spectrum, std::string_view key, std::span<const double> points) {
  const auto [least, most] =
      std::minmax({wavenumber_of(kMinWavenumber, spectrum.unit), wavenumber_of(kMaxWavenumber, spectrum.unit)});
  require_axis(spectrum.origin, key, points, 1, least, most);
}

std::vector<double> stepped_points(const Spectrum& spectrum) {
  const Origin& origin = spectrum.origin;
  check_points(spectrum, "range", *spectrum.range);
  if (!spectrum.step)
    throw InputError(origin.place, "the spectrum has a range but no step", "Add one, as in step = 0.01");
  const auto [from, to] = *spectrum.range;
  const double steps = (to - from) / *spectrum.step;
  if (steps >= double(kMaxPoints))
    throw InputError(origin.of("step"), formatted("a step of {} makes {:.3g} points", *spectrum.step, steps + 1),
                     formatted("Make at most {}", kMaxPoints));
  // Where the step does not divide the range, the last one is shorter.
  std::vector<double> points(std::size_t(std::max(std::ceil(steps - 1e-6), 1.0)) + 1, to);
  for (std::size_t i = 0; i + 1 < points.size(); ++i) points[i] = from + double(i) * *spectrum.step;
  return points;
}

std::vector<double> trapezoid_widths(const std::vector<double>& points) {
  if (points.size() == 1) return {1};
  std::vector<double> widths(points.size());
  for (std::size_t i = 0; i < points.size(); ++i)
    widths[i] = (points[std::min(i + 1, points.size() - 1)] - points[std::max<std::size_t>(i, 1) - 1]) / 2;
  return widths;
}

}  // namespace

std::array<double, 2> Axis::span() const {
  const auto [low, high] = std::minmax({wavenumber(0), wavenumber(points.size() - 1)});
  return {low, high};
}

Axis axis_of(const Spectrum& spectrum) {
  const Origin& origin = spectrum.origin;
  if (spectrum.range.has_value() == !spectrum.points.empty() || (spectrum.step && !spectrum.range) ||
      (spectrum.range && !spectrum.widths.empty()))
    throw InputError(origin.place, "the spectrum must have either a range and a step, or points",
                     "Write range = [2000, 2300] and step = 0.01, or points = [2100, 2200] with optional widths");
  Axis axis{spectrum.unit, spectrum.range ? stepped_points(spectrum) : spectrum.points, spectrum.widths};
  if (!spectrum.range) {
    require_entries(origin, "points", axis.points.size(), 1, kMaxPoints);
    check_points(spectrum, "points", axis.points);
  }
  axis.is_continuous = axis.widths.empty() && axis.points.size() > 1;
  if (axis.widths.empty()) axis.widths = trapezoid_widths(axis.points);
  require_entries(origin, "widths", axis.widths.size(), axis.points.size(), axis.points.size());
  return axis;
}

std::array<double, 2> line_window(const Spectrum& spectrum) {
  const auto [low, high] = axis_of(spectrum).span();
  return {low - spectrum.wing, high + spectrum.wing};
}

}  // namespace fulgor::radiance
