#include "radiance/sensors/instrument.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <set>

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/words.hpp"

namespace fulgor::radiance {
namespace {

constexpr std::size_t kMaxWeights = 1 << 28;

using Interval = std::array<double, 2>;

Interval converted(Interval interval, SpectralUnit from, SpectralUnit to) {
  const auto [low, high] = std::minmax({converted(interval[0], from, to), converted(interval[1], from, to)});
  return {low, high};
}

/// The part of the axis that a point stands for.
Interval bin_of(const Axis& axis, std::size_t i) {
  const std::vector<double>& p = axis.points;
  if (!axis.is_continuous) return {std::max(p[i] - axis.widths[i] / 2, p[i] / 1e3), p[i] + axis.widths[i] / 2};
  return {i == 0 ? p[i] : (p[i - 1] + p[i]) / 2, i + 1 == p.size() ? p[i] : (p[i] + p[i + 1]) / 2};
}

Interval covered_by(const Axis& axis, SpectralUnit unit) {
  return converted({bin_of(axis, 0)[0], bin_of(axis, axis.points.size() - 1)[1]}, axis.unit, unit);
}

bool is_within(Interval inner, Interval outer) {
  return inner[0] >= outer[0] * (1 - 1e-9) && inner[1] <= outer[1] * (1 + 1e-9);
}

/// Over the points in and next to `reach`, which is in the axis' unit, without the zeros at its ends.
template <class Weight>
Channel channel_over(const Axis& axis, Interval reach, Weight weight_at) {
  const std::size_t first =
      std::max<std::ptrdiff_t>(std::ranges::lower_bound(axis.points, reach[0]) - axis.points.begin() - 1, 0);
  const std::size_t end = std::min<std::size_t>(
      std::ranges::upper_bound(axis.points, reach[1]) - axis.points.begin() + 1, axis.points.size());
  Channel channel{first};
  for (std::size_t i = first; i < end; ++i) {
    const double weight = weight_at(i);
    if (weight > 0 || !channel.weights.empty()) channel.weights.push_back(weight);
    if (channel.weights.empty()) channel.first = i + 1;
  }
  while (!channel.weights.empty() && channel.weights.back() == 0) channel.weights.pop_back();
  return channel;
}

double curve_at(const Curve& curve, double x) {
  if (!(x >= curve.points.front() && x <= curve.points.back())) return 0;
  const std::size_t i = std::max<std::ptrdiff_t>(std::ranges::lower_bound(curve.points, x) - curve.points.begin(), 1);
  return std::lerp(curve.values[i - 1], curve.values[i],
                   (x - curve.points[i - 1]) / (curve.points[i] - curve.points[i - 1]));
}

double area_under(const Curve& curve, Interval within = {-kLargestSize, kLargestSize}) {
  double area = 0;
  for (std::size_t i = 1; i < curve.points.size(); ++i) {
    const double from = std::max(curve.points[i - 1], within[0]);
    const double to = std::min(curve.points[i], within[1]);
    if (to > from) area += (to - from) * curve_at(curve, (from + to) / 2);
  }
  return area;
}

void check_curve(const Origin& origin, const Curve& curve, double least, double highest) {
  const Origin at{origin.of("file")};
  require_axis(at, "the curve's axis", curve.points, 2, least, kLargestSize);
  require_values(at, "the curve", curve.values, curve.points.size(), highest);
  if (!(area_under(curve) > 0))
    throw InputError(origin.of("file"), "the curve is 0 everywhere", "Check its second column");
}

SpectralUnit unit_for(const Origin& origin, std::optional<SpectralUnit> given, const Curve* curve, const Axis& axis) {
  const std::optional<SpectralUnit> stated = curve != nullptr ? curve->unit : std::nullopt;
  if (given && stated && given != stated)
    throw InputError(origin.of("unit"),
                     formatted("unit is {}, but the curve's file says {}", name_of(*given), name_of(*stated)),
                     "Remove the key");
  return given.value_or(stated.value_or(axis.unit));
}

Channel band_channel(const Band& band, const Axis& axis, Diagnostics& diagnostics) {
  const Origin& origin = band.origin;
  if (band.range.has_value() == (band.filter != nullptr))
    throw InputError(origin.place, formatted("band {} needs either a range or a file", in_quotes(band.name)),
                     "Give it one of the two");
  const SpectralUnit unit = unit_for(origin, band.unit, band.filter.get(), axis);
  const Interval covered = covered_by(axis, unit);
  const std::string spectrum =
      formatted("the spectrum, which covers {:.7g} to {:.7g} {}", covered[0], covered[1], name_of(unit));
  Channel channel;
  if (band.range) {
    if (!is_within(*band.range, covered))
      throw InputError(origin.of("range"), formatted("band {} reaches beyond {}", in_quotes(band.name), spectrum),
                       "Widen the spectrum, or check the band's unit");
    const Interval range = converted(*band.range, unit, axis.unit);
    channel = channel_over(axis, range, [&](std::size_t i) {
      const Interval bin = bin_of(axis, i);
      return std::max(std::min(bin[1], range[1]) - std::max(bin[0], range[0]), 0.0);
    });
  } else {
    const Curve& curve = *band.filter;
    check_curve(origin, curve, kSmallestSize, 1);
    channel = channel_over(
        axis, converted({curve.points.front(), curve.points.back()}, unit, axis.unit),
        [&](std::size_t i) { return axis.widths[i] * curve_at(curve, converted(axis.points[i], axis.unit, unit)); });
    if (const double outside = 1 - area_under(curve, covered) / area_under(curve); outside > 1e-3)
      diagnostics.warn(origin.place,
                       formatted("{:.3g} % of the filter of band {} is left out, since it is beyond {}.", 100 * outside,
                                 in_quotes(band.name), spectrum),
                       "Widen the spectrum.");
  }
  if (channel.weights.empty())
    throw InputError(origin.place, formatted("band {} holds no point of {}", in_quotes(band.name), spectrum),
                     "Add points there, or check the band's unit");
  return channel;
}

/// With a peak of 1, unless it is the user's own.
Curve slit_curve(const Slit& slit) {
  const Origin& origin = slit.origin;
  if (slit.shape == SlitShape::curve) {
    if (!slit.curve) throw InputError(origin.place, "the slit has no file", "Add one, or choose another shape");
    check_curve(origin, *slit.curve, -kLargestSize, 1e30);
    if (slit.curve->points.front() > 0 || slit.curve->points.back() < 0)
      throw InputError(
          origin.of("file"),
          formatted("the slit's curve runs from {} to {}", slit.curve->points.front(), slit.curve->points.back()),
          "Give distances from its centre, which is 0");
    return *slit.curve;
  }
  if (slit.shape == SlitShape::gaussian)
    return {{-2.5 * slit.width, 2.5 * slit.width}, {1, 1}};  // Beyond, it is below 3e-8.
  if (slit.shape == SlitShape::trapezoid) require_between(origin, "top", slit.top, 0, slit.width);
  const double top = slit.shape == SlitShape::triangle ? 0 : slit.shape == SlitShape::trapezoid ? slit.top : slit.width;
  const double foot = slit.width - top / 2;
  if (top == 0) return {{-foot, 0, foot}, {0, 1, 0}};
  if (top == slit.width) return {{-foot, foot}, {1, 1}};
  return {{-foot, -top / 2, top / 2, foot}, {0, 1, 1, 0}};
}

std::vector<double> slit_points(const Slit& slit, double width, Interval centres) {
  if (!slit.points.empty()) return slit.points;
  const double step = slit.step.value_or(width / 4);
  require_between(slit.origin, "step", step, std::max(centres[1] - centres[0], width) / 1e6, kLargestSize);
  std::vector<double> points;
  for (auto i = std::int64_t(std::ceil(centres[0] / step - 1e-9)); double(i) <= centres[1] / step + 1e-9; ++i)
    points.push_back(double(i) * step);
  if (points.empty()) points.push_back((centres[0] + centres[1]) / 2);
  return points;
}

void add_slit(const Slit& slit, const Axis& axis, Instrument& instrument) {
  const Curve curve = slit_curve(slit);
  const SpectralUnit unit = instrument.unit = unit_for(slit.origin, slit.unit, slit.curve.get(), axis);
  const bool is_gaussian = slit.shape == SlitShape::gaussian;
  const double area = is_gaussian ? slit.width * std::sqrt(std::numbers::pi / 4 / std::numbers::ln2)
                                  : area_under(curve) / std::ranges::max(curve.values);
  const double width = slit.shape == SlitShape::curve ? area : slit.width;
  const Interval covered = covered_by(axis, unit);
  instrument.points = slit_points(slit, width, {covered[0] - curve.points.front(), covered[1] - curve.points.back()});
  instrument.widths.assign(instrument.points.size(), width);
  std::size_t weights = 0;
  for (const double centre : instrument.points) {
    const Interval reach{centre + curve.points.front(), centre + curve.points.back()};
    if (!is_within(reach, covered))
      throw InputError(
          slit.origin.place,
          formatted("the slit at {:.7g} {} reaches from {:.7g} to {:.7g}, but the spectrum covers {:.7g} to {:.7g}",
                    centre, name_of(unit), reach[0], reach[1], covered[0], covered[1]),
          "Widen the spectrum, or check the slit's unit");
    double sampled_area = 0;
    Channel channel = channel_over(axis, converted(reach, unit, axis.unit), [&](std::size_t i) {
      const double point = converted(axis.points[i], axis.unit, unit);
      const double height =
          curve_at(curve, point - centre) * (is_gaussian ? std::exp2(-4 * std::pow((point - centre) / width, 2)) : 1);
      sampled_area += height * axis.widths[i] * point / axis.points[i];
      return height * axis.widths[i];
    });
    weights += channel.weights.size();
    if (channel.weights.size() < 2 || weights > kMaxWeights)
      throw InputError(
          slit.origin.place,
          weights > kMaxWeights
              ? formatted("the slit needs over {} weights", kMaxWeights)
              : formatted("the slit at {:.7g} {} holds under two points of the spectrum", centre, name_of(unit)),
          weights > kMaxWeights ? "Give it a larger step" : "Give the spectrum a finer step, or check the slit's unit");
    for (double& weight : channel.weights) weight *= (slit.normalize == SlitNorm::peak ? area : 1) / sampled_area;
    instrument.samples.push_back(std::move(channel));
  }
}

void add_bins(std::size_t bins, const Axis& axis, Instrument& instrument) {
  for (std::size_t bin = 0; bin < bins; ++bin) {
    const auto first = std::ptrdiff_t(axis.points.size() * bin / bins);
    const auto end = std::ptrdiff_t(axis.points.size() * (bin + 1) / bins);
    Channel channel{std::size_t(first), {axis.widths.begin() + first, axis.widths.begin() + end}};
    const double width = std::accumulate(channel.weights.begin(), channel.weights.end(), 0.0);
    for (double& weight : channel.weights) weight /= width;
    instrument.points.push_back(
        std::inner_product(channel.weights.begin(), channel.weights.end(), axis.points.begin() + first, 0.0));
    instrument.widths.push_back(width);
    instrument.samples.push_back(std::move(channel));
  }
}

}  // namespace

Instrument instrument_of(const Sensor& sensor, const Axis& axis, std::optional<std::int64_t> usual_bins,
                         Diagnostics& diagnostics) {
  Instrument instrument{.bands{{0, axis.widths}}, .unit = axis.unit};
  std::set<std::string> names;
  for (const Band& band : sensor.bands) {
    if (band.name.empty() || !names.insert(band.name).second)
      throw InputError(
          band.origin.place,
          band.name.empty() ? "the band has no name" : formatted("two bands are named {}", in_quotes(band.name)),
          "Give each a name of its own");
    instrument.bands.push_back(band_channel(band, axis, diagnostics));
  }
  const auto points = std::int64_t(axis.points.size());
  if (sensor.bins) require_count(sensor.origin, "bins", *sensor.bins, 1, points);
  if (sensor.bins && sensor.slit)
    throw InputError(sensor.origin.of("bins"), "the sensor has both bins and a slit", "Keep one");
  if (const std::int64_t bins = sensor.bins.value_or(usual_bins.value_or(points)); sensor.slit) {
    add_slit(*sensor.slit, axis, instrument);
  } else if (bins < points) {
    add_bins(std::size_t(bins), axis, instrument);
  } else {
    instrument.points = axis.points;
    instrument.widths = axis.widths;
  }
  return instrument;
}

}  // namespace fulgor::radiance
