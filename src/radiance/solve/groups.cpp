#include "radiance/solve/groups.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "radiance/solve/clusters.hpp"

namespace fulgor::radiance {
namespace {

/// Optical depths below this count by their differences, and those above by their ratios.
constexpr double kClearDepth = 1e-2;

/// The points at which some sensor's band starts or ends. None if they would leave too few groups between them.
std::set<std::size_t> band_edges(const Model& model, std::int64_t groups) {
  std::set<std::size_t> edges;
  for (const Probe& probe : model.probes)
    for (const auto& [first, weights] : probe.instrument.bands) edges.insert({first, first + weights.size()});
  if (4 * (std::ssize(edges) - 1) > groups) edges.clear();
  return edges;
}

std::vector<Traits> traits_of(const Model& model, const SpectralTables& spectral_tables, const GasSurvey& gas_survey,
                              std::int64_t groups) {
  static_assert(GasSurvey::kClasses + 2 <= Traits{}.size());
  constexpr float kNeverAlike = 1000;
  const std::set<std::size_t> edges = band_edges(model, groups);
  float stretch = 0;
  const std::vector<std::vector<double>> depths = gas_survey.depths();
  const double spread = gas_survey.c2_over_t()[1];
  std::vector<Traits> traits(spectral_tables.points());
  for (std::size_t i = 0; i < traits.size(); ++i) {
    for (std::size_t gas = 0; gas < depths.size(); ++gas)
      traits[i].at(gas) = float(std::log(depths[gas][i] + kClearDepth));
    if (edges.contains(i)) stretch += kNeverAlike;
    traits[i].at(GasSurvey::kClasses) = stretch;
    // Points that are far apart differ in how their emission grows with temperature.
    traits[i].back() = float((spectral_tables.wavenumbers[i] - spectral_tables.wavenumbers[0]) * 2 * spread);
  }
  return traits;
}

/// The wavenumber at which Planck's law falls by `ratio` between two values of c2 / T.
double wavenumber_for(double ratio, std::array<double, 2> c2_over_ts, std::array<double, 2> span) {
  for (int turn = 0; turn < 60; ++turn) {
    const double middle = (span[0] + span[1]) / 2;
    span.at(planck(1.0, middle, c2_over_ts[1]) > ratio * planck(1.0, middle, c2_over_ts[0]) ? 0 : 1) = middle;
  }
  return span[0];
}

ChannelRows grouped(const std::vector<Channel>& channels, const Groups& groups) {
  ChannelRows rows;
  for (const auto& [first, weights] : channels) {
    const auto [low, high] = std::ranges::minmax(std::span(groups.group_of).subspan(first, weights.size()));
    rows.channels.push_back({{low, high + 1}, u32(rows.weights.size())});
    std::vector<std::array<double, 2>> sums(high + 1 - low);
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (std::size_t i = 0; i < weights.size(); ++i) {
      std::array<double, 2>& sum = sums[groups.group_of[first + i] - low];
      sum = {sum[0] + weights[i] * groups.share[first + i], sum[1] + weights[i] / total};
    }
    for (const auto& [radiance, transmittance] : sums) rows.weights.push_back({float(radiance), float(transmittance)});
  }
  return rows;
}

}  // namespace

// A group's cross-section is the mean of its points', weighted by the light that they carry. Its source is Planck's
// law at a wavenumber and with a scale that give the true mean at two temperatures, on either side of the usual one.
Groups make_groups(const Model& model, const SpectralTables& spectral_tables, const GasSurvey& gas_survey,
                   std::int64_t most_groups) {
  Groups groups{
      .spectral_tables{spectral_tables.layout},
      .group_of = clusters_of(traits_of(model, spectral_tables, gas_survey, most_groups), std::size_t(most_groups))};
  const std::size_t count = std::ranges::max(groups.group_of) + 1;
  const std::size_t points = spectral_tables.points();
  const auto [mean, spread] = gas_survey.c2_over_t();
  const double usual = min(mean, 300 / model.axis.span()[1]);  // No colder than a double can weigh.
  const double apart = std::clamp(spread / mean, 0.01, 0.5);
  const std::array c2_over_ts{usual * (1 - apart), usual * (1 + apart)};

  struct Sums {
    double width = 0, usual = 0, warm = 0, cool = 0;
  };
  std::vector<Sums> sums(count);
  std::vector<double> weights(points);
  for (std::size_t i = 0; i < points; ++i) {
    const double width = model.axis.widths[i];
    const auto light = [&](double c2_over_t) {
      return width * planck(spectral_tables.planck_scales[i], spectral_tables.wavenumbers[i], c2_over_t);
    };
    weights[i] = light(usual);
    Sums& sum = sums[groups.group_of[i]];
    sum = {sum.width + width, sum.usual + weights[i], sum.warm + light(c2_over_ts[0]), sum.cool + light(c2_over_ts[1])};
  }
  for (const Sums& sum : sums) {
    const double wavenumber = wavenumber_for(sum.cool / sum.warm, c2_over_ts, model.axis.span());
    groups.spectral_tables.wavenumbers.push_back(wavenumber);
    groups.spectral_tables.planck_scales.push_back(sum.warm / sum.width / planck(1.0, wavenumber, c2_over_ts[0]));
  }
  for (std::size_t i = 0; i < points; ++i) {
    const Sums& sum = sums[groups.group_of[i]];
    weights[i] /= sum.usual;
    groups.share.push_back(weights[i] * sum.width / model.axis.widths[i]);
  }
  for (std::size_t row = 0; row < spectral_tables.rows(); ++row) {
    std::vector<double> means(count);
    for (std::size_t i = 0; i < points; ++i)
      means[groups.group_of[i]] += weights[i] * spectral_tables.cross_sections[row * points + i];
    groups.spectral_tables.cross_sections.insert(groups.spectral_tables.cross_sections.end(), means.begin(),
                                                 means.end());
  }
  return groups;
}

InstrumentRows rows_of(const Instrument& instrument, const Groups& groups) {
  std::vector<Channel> each_point;
  for (std::size_t i = 0; instrument.samples.empty() && i < groups.group_of.size(); ++i) each_point.push_back({i, {1}});
  return {grouped(instrument.bands, groups),
          grouped(instrument.samples.empty() ? each_point : instrument.samples, groups),
          groups.spectral_tables.points()};
}

}  // namespace fulgor::radiance
