#include "optics/analysis/results.hpp"

#include <future>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/format.hpp"
#include "core/hash.hpp"
#include "core/units.hpp"
#include "optics/analysis/path_results.hpp"
#include "optics/analysis/peak.hpp"
#include "optics/detectors/color.hpp"
#include "optics/kernel/resolve_pixels.hpp"

namespace fulgor::optics {
namespace {

/// a - b, with no digits lost to what the two have in common.
double difference(Tally a, Tally b) {
  if (std::tie(a.high, a.low) < std::tie(b.high, b.low)) return -difference(b, a);
  return value_of<double>({a.low - b.low, a.high - b.high - (a.low < b.low ? 1 : 0)});
}

/// One sum for each batch, in source rays.
struct BatchSums {
  std::array<double, kBatches> values{};
  double total = 0;

  /// The batch sums of `all`, less those of `without` if that is given.
  explicit BatchSums(const std::vector<Tally>& all, const std::vector<Tally>& without = std::vector<Tally>(kBatches)) {
    for (u32 batch = 0; batch < kBatches; ++batch) total += values.at(batch) = difference(all[batch], without[batch]);
  }

  [[nodiscard]] double error(RayRange rays) const {
    return total * relative_error(rays, total, [&](u32 batch) { return values.at(batch); });
  }
};

class Collector {
 public:
  Collector(const Model& model, TallyStore& tallies, RayRange rays)
      : model_(model), tallies_(tallies), rays_(rays), watts_(model.power / double(rays.count())) {}

  Result collect(const PathSnapshot& paths) {
    const PathCounts counts = tallies_.counts();
    const std::vector<Tally> ledger = tallies_.ledger();
    std::vector<Tally> sinks = ledger;
    sinks.erase(sinks.begin() + kOnFacets);
    digest_.add(std::array{rays_.first, rays_.end, counts.segments, counts.deepest_path})
        .add(std::array{model_.power})
        .add(sinks);
    Result result{.rays = rays_.count(),
                  .segments = counts.segments,
                  .deepest_path = counts.deepest_path,
                  .precision = model_.precision()};
    auto tables = meanwhile(paths.rows.size() * kMapSide * kMapSide, [&] { return path_tables(model_, paths, rays_); });
    for (const DetectorLayout& layout : model_.detectors) result.detectors[layout.name] = detector(layout);
    if (!paths.bins.empty()) {
      digest_.add(paths.rows).add(paths.bins);
      auto layout = model_.detectors.begin();
      for (PathTable& table : tables.get()) result.detectors.at(layout++->name).paths = std::move(table);
    }
    result.digest = digest_.hex();

    const auto watts_in = [&](std::size_t account) { return value_of<double>(ledger[account]) * watts_; };
    result.power = {.emitted = model_.power,
                    .escaped = watts_in(kEscaped),
                    .cut = watts_in(kDropped) + watts_in(kOverMaxHits),
                    .lost = watts_in(kLost),
                    .sampling = difference(ledger[kSamplingLoss], ledger[kSamplingGain]) * watts_};
    result.on_facets = watts_in(kOnFacets);
    for (std::size_t i = 0; i < model_.names.objects.size(); ++i)
      result.power.absorbed += result.absorbed[model_.names.objects[i].name] = watts_in(kFirstObject + i);
    for (const SourceShare& source : model_.sources)
      if (!source.name.empty()) result.emitted[source.name] = source.watts;
    warn(result, watts_in(kOverMaxHits));
    return result;
  }

 private:
  /// Work on this many `cells`. A GPU can trace in less time than a large result takes the host, so after a GPU the
  /// work is done on another thread. Otherwise it is done when it is asked for.
  template <class Work>
  [[nodiscard]] std::future<std::invoke_result_t<Work>> meanwhile(std::size_t cells, Work work) const {
    constexpr std::size_t kFewestCells = 1 << 15;
    return std::async(tallies_.is_on_gpu() && cells >= kFewestCells ? std::launch::async : std::launch::deferred, work);
  }

  ImageSums image(CellRun cells) {
    ImageSums sums = tallies_.image(cells, rays_);
    digest_.add(sums.pixels).add(sums.batches);
    return sums;
  }

  /// An image in W for each pixel's area, times `factor`.
  [[nodiscard]] Exposure expose(const DetectorLayout& layout, const ImageSums& sums, double factor = 1) const {
    const BatchSums batches(sums.batches);
    Exposure exposure{.power = batches.total * watts_ * factor, .error = batches.error(rays_) * watts_ * factor};
    exposure.irradiance.resize(sums.pixels.size());
    exposure.irradiance_error.resize(sums.pixels.size());
    for (u32 i = 0; i < sums.pixels.size(); ++i) {
      if (sums.pixels[i].empty()) continue;
      exposure.irradiance[i] = value_of<double>(sums.pixels[i]) * watts_ * factor / layout.pixel_area(i);
      exposure.irradiance_error[i] = exposure.irradiance[i] * sums.relative_errors[i];
    }
    return exposure;
  }

  static Exposure with_peak(const DetectorLayout& layout, Exposure exposure) {
    const Peak peak = peak_of(int(layout.settings.pixels[0]), int(layout.settings.pixels[1]), [&](int pixel) {
      const double area = layout.pixel_area(pixel);
      return PixelSum{exposure.irradiance[pixel] * area, square(exposure.irradiance_error[pixel] * area), area};
    });
    exposure.peak_irradiance = peak.value;
    exposure.peak_error = peak.error;
    return exposure;
  }

  /// The error of a - factor * b, whose two terms are correlated, relative to a.
  [[nodiscard]] double error_of_difference(const BatchSums& a, double factor, const BatchSums& b) const {
    return relative_error(rays_, a.total, [&](u32 batch) {
      return a.values.at(batch) -
             factor * (b.values.at(batch) - b.total * double(rays_.in_batch(batch)) / double(rays_.count()));
    });
  }

  void compare_with_direct(const BatchSums& ghost, const BatchSums& direct, Ghosts& ghosts) const {
    ghosts.direct_power = direct.total * watts_;
    ghosts.direct_error = direct.error(rays_) * watts_;
    ghosts.ratio = direct.total > 0 ? ghost.total / direct.total : std::numeric_limits<double>::quiet_NaN();
    ghosts.ratio_error = ghosts.ratio * error_of_difference(ghost, ghosts.ratio, direct);
  }

  ColorExposure color(const DetectorLayout& layout) {
    const double per_square_metre =
        layout.layout == MapLayout::far_field ? 1 : square(1000 / millimetres_in(model_.units));
    ColorExposure color;
    std::array<double, 3> totals{};
    for (u32 which = 0; which < 3; ++which) {
      Exposure exposure = expose(layout, image(layout.color(which)), kPeakLumensPerWatt * per_square_metre);
      if (which == 1) exposure = with_peak(layout, std::move(exposure));
      totals.at(which) = exposure.power / per_square_metre;
      color.tristimulus.at(which) = std::move(exposure.irradiance);
      if (which != 1) continue;
      color.lumens = totals[1];
      color.error = exposure.error / per_square_metre;
      color.peak_illuminance = exposure.peak_irradiance;
      color.peak_error = exposure.peak_error;
      color.illuminance_error = std::move(exposure.irradiance_error);
    }
    color.x = totals[0] / (totals[0] + totals[1] + totals[2]);
    color.y = totals[1] / (totals[0] + totals[1] + totals[2]);
    return color;
  }

  /// The Stokes images, from tallies that hold (I + Q) / 2, (I + U) / 2 and (I + V) / 2.
  StokesExposure stokes(const DetectorLayout& layout, const Exposure& all, const BatchSums& all_batches) {
    StokesExposure stokes;
    for (u32 which = 0; which < 3; ++which) {
      const ImageSums sums = image(layout.stokes(which));
      Exposure sum = expose(layout, sums, 2);
      std::ranges::transform(sum.irradiance, all.irradiance, sum.irradiance.begin(), std::minus());
      stokes.power.at(which) = sum.power - all.power;
      stokes.error.at(which) = all.power * error_of_difference(all_batches, 2, BatchSums(sums.batches));
      stokes.maps.at(which) = std::move(sum.irradiance);
    }
    return stokes;
  }

  SpectrumExposure spectrum(const DetectorLayout& layout, const SpectrumBins& bins) {
    Exposure exposure = expose({.pixel_area = [](u32 /*bin*/) { return 1.0; }}, image(layout.spectrum()));
    return {bins.range, std::move(exposure.irradiance), std::move(exposure.irradiance_error)};
  }

  DetectorResult detector(const DetectorLayout& layout) {
    const Detector& settings = layout.settings;
    const ImageSums all = image(layout.all_light());
    auto exposure = meanwhile(all.pixels.size(), [&] { return with_peak(layout, expose(layout, all)); });
    std::optional<Ghosts> ghosts;
    if (settings.ghosts) {
      const ImageSums ghost = image(layout.ghosts());
      compare_with_direct(BatchSums(ghost.batches), BatchSums(all.batches, ghost.batches),
                          ghosts.emplace(Ghosts{with_peak(layout, expose(layout, ghost))}));
    }
    DetectorResult result{exposure.get(), settings.pixels, layout.size};
    result.layout = layout.layout;
    result.exports = settings.exports;
    result.ghosts = std::move(ghosts);
    if (settings.color) result.color = color(layout);
    if (settings.stokes) result.stokes = stokes(layout, result, BatchSums(all.batches));
    if (settings.spectrum) result.spectrum = spectrum(layout, *settings.spectrum);
    if (layout.region)
      result.region = {estimate_of(tallies_.batch_sums(layout.in_region()), rays_, watts_), *layout.region};
    return result;
  }

  void warn(Result& result, double over_max_hits) const {
    Diagnostics diagnostics = model_.diagnostics;
    if (over_max_hits > 0) {
      diagnostics.warn("", formatted("{:.3g} W was cut at max_hits = {}.", over_max_hits, model_.settings.max_hits),
                       "It is trapped, as by total reflection in a clear solid, or needs a higher trace.max_hits.");
    }
    for (const DetectorLayout& layout : model_.detectors) {
      if (result.detectors.at(layout.name).power > 0) continue;
      diagnostics.warn("",
                       formatted("No ray reached {}{}.", layout.name,
                                 model_.features.study            ? " within the region and the filter"
                                 : layout.settings.filter.empty() ? ""
                                                                  : " and passed its filter"),
                       "If light should, trace more rays, or look for what blocks it with fulgor view.");
    }
    if (result.power.lost > 1e-6 * model_.power) {
      diagnostics.warn("", formatted("{:.3g} W was lost to a geometry fault.", result.power.lost),
                       R"(Look for surfaces that cross, or try trace.precision = "double".)");
    }
    if (result.on_facets > 1e-6 * model_.power) {
      diagnostics.note(
          "", formatted("{:.3g} W met a triangle where its true surface could not be found.", result.on_facets));
    }
    const bool is_sampled = model_.has_random_sources || model_.features.scatter || model_.features.volume_scatter ||
                            model_.settings.mode == Mode::monte_carlo || model_.features.split_limit ||
                            std::abs(result.power.sampling) > 1e-7 * model_.power;
    const u64 rays = rays_.count();
    if (rays < kBatches && is_sampled) {
      diagnostics.warn("",
                       rays == 1 ? "One source ray gives no estimate of the errors, which are shown as 0."
                                 : formatted("The errors come from only {} source rays, so they are rough.", rays),
                       "Trace at least 32.");
    }
    for (const SourceShare& source : model_.sources) {
      const double share = source.of_rays;
      const std::size_t stored_rays = source.stored_rays;
      if (stored_rays > 0 && share * double(rays) > double(stored_rays)) {
        diagnostics.warn("",
                         formatted("{:.3g} rays were drawn from a ray file of {}. The errors leave out that file's own "
                                   "noise, which more rays do not lower.",
                                   share * double(rays), stored_rays),
                         "For less noise, get a larger file.");
      }
      if (share < 1 && share * double(rays) < kBatches) {
        diagnostics.warn("",
                         formatted(R"(Source "{}" has {:.2g} of the power, and only about {:.2g} of the rays.)",
                                   source.name, source.watts / model_.power, share * double(rays)),
                         "Trace more rays, or give it a share.");
      }
    }
    diagnostics.report_to(result);
  }

  const Model& model_;
  TallyStore& tallies_;
  RayRange rays_;
  double watts_;  ///< The power of one source ray.
  Hash digest_;
};

}  // namespace

Result collect_result(const Model& model, TallyStore& tallies, RayRange rays) {
  PathSnapshot paths;
  tallies.paths().save(paths);
  return collect_result(model, tallies, rays, paths);
}

Result collect_result(const Model& model, TallyStore& tallies, RayRange rays, const PathSnapshot& paths) {
  return Collector(model, tallies, rays).collect(paths);
}

Estimate light_of_interest(const Model& model, const DetectorLayout& detector, TallyStore& tallies, RayRange rays) {
  return estimate_of(tallies.batch_sums(detector.of_interest()), rays, model.power / double(rays.count()));
}

double accounted_rays(const TallyStore& tallies) {
  const std::vector<Tally> ledger = tallies.ledger();
  double sum = -2 * value_of<double>(ledger[kSamplingGain]) - value_of<double>(ledger[kOnFacets]);
  for (const Tally& account : ledger) sum += value_of<double>(account);
  return sum;
}

}  // namespace fulgor::optics
