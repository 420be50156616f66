#include "radiance/solve/group_choice.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "radiance/solve/ray_sample.hpp"

namespace fulgor::radiance {
namespace {

constexpr u64 kGasSurveyRays = 1024;
/// The survey only ranks rays, so one pack of groups serves. Each shard repeats it, which is why it has a limit.
constexpr u64 kSurveyRays = 1 << 20;
constexpr std::int64_t kSurveyGroups = kPack;

/// The light that a sensor's sample rays see.
struct SampleLight {
  std::vector<double> bands, spectrum;  ///< Means that stand for the sensor's.
  std::vector<float> rays;
};

double relative_error(double value, double truth) { return truth > 0 ? value / truth - 1 : 0; }

GroupError group_error(const Sensor& sensor, const SampleLight& rough, const SampleLight& exact) {
  GroupError error{.rays = std::ssize(exact.rays), .radiance = relative_error(rough.bands[0], exact.bands[0])};
  for (std::size_t i = 0; i < sensor.bands.size(); ++i)
    error.bands[sensor.bands[i].name] = relative_error(rough.bands[i + 1], exact.bands[i + 1]);
  const double faint = 0.01 * std::ranges::max(exact.rays);
  for (std::size_t ray = 0; ray < exact.rays.size(); ++ray) {
    const double here = relative_error(rough.rays[ray], exact.rays[ray]);
    if (exact.rays[ray] >= faint && std::abs(here) > std::abs(error.worst_ray)) error.worst_ray = here;
  }
  const std::vector<double>& truth = exact.spectrum;
  const double squares = std::inner_product(truth.begin(), truth.end(), truth.begin(), 0.0);
  const double misses = std::inner_product(truth.begin(), truth.end(), rough.spectrum.begin(), 0.0, std::plus(),
                                           [](double a, double b) { return square(a - b); });
  error.spectrum = squares > 0 ? std::sqrt(misses / squares) : 0;
  return error;
}

Probe on_delegates(const Probe& probe, std::span<const SampleRay> sample_rays) {
  std::vector<Line<double>> lines;
  for (const SampleRay& each : sample_rays) lines.push_back(probe.spread_ray(each.ray, kSurveyRays));
  return probe.on_rays(std::move(lines));
}

class GroupChooser {
 public:
  GroupChooser(const Model& model, const SpectralTables& spectral_tables, Engine& engine, Tiler& tiler)
      : model_(model), spectral_tables_(spectral_tables), engine_(engine), tiler_(tiler) {}

  GroupChoice choose() {
    GasSurvey gas_survey(model_, spectral_tables_);
    std::vector<std::vector<SampleRay>> checked;
    for (const Probe& probe : model_.probes) {
      // Where a sensor has rays enough, groups are checked on other ones than they were chosen for.
      const RayRanking ranking(survey(probe));
      checked.push_back(ranking.sample_rays(model_.settings.check_rays, 0.7));
      const std::vector<SampleRay> counted = ranking.sample_rays(kGasSurveyRays, 0.2);
      auto next = counted.begin();
      tiler_.each_path(on_delegates(probe, counted), [&](const RayPath& path) {
        gas_survey.add(path, next->share, next->importance);
        ++next;
      });
    }

    if (survey_groups_) engine_.use(spectral_tables_);
    std::vector<SampleLight> by_lines;
    by_lines.reserve(model_.probes.size());
    for (const Probe& probe : model_.probes)
      by_lines.push_back(
          light_of(probe, checked[by_lines.size()], rows_of(probe.instrument, spectral_tables_.points())));

    GroupChoice choice{make_groups(model_, spectral_tables_, gas_survey, model_.settings.groups)};
    engine_.use(choice.groups.spectral_tables);
    for (std::size_t i = 0; i < checked.size(); ++i) {
      const Probe& probe = model_.probes[i];
      const SampleLight by_groups = light_of(probe, checked[i], rows_of(probe.instrument, choice.groups));
      choice.errors[probe.sensor.name] = group_error(probe.sensor, by_groups, by_lines[i]);
      choice.checked_radiances[probe.sensor.name] = by_groups.bands[0];
    }
    return choice;
  }

 private:
  Record solved(const Probe& sample, const InstrumentRows& rows) {
    Record record(sample, model_.absorbers.size());
    tiler_.learn_room(sample);
    tiler_.solve(sample, rows, {0, sample.bundles()}, record);
    return record;
  }

  /// Chooses the few groups of the survey, on evenly spread rays. Gas that those miss still has its cross-sections in
  /// the groups, and so shines.
  void use_survey_groups() {
    GasSurvey gas_survey(model_, spectral_tables_);
    for (const Probe& probe : model_.probes) {
      const double share = 1 / double(min(probe.rays(), kGasSurveyRays));
      tiler_.each_path(probe.sample(kGasSurveyRays), [&](const RayPath& path) { gas_survey.add(path, share, share); });
    }
    engine_.use(
        survey_groups_.emplace(make_groups(model_, spectral_tables_, gas_survey, kSurveyGroups)).spectral_tables);
  }

  /// A rough radiance for each ray, as Probe::spread_ray numbers them.
  std::vector<float> survey(const Probe& probe) {
    if (probe.rays() == 1) return {1};
    if (!survey_groups_) use_survey_groups();
    const Channel& whole = probe.instrument.bands[0];
    const Probe lean{.sensor = probe.sensor,
                     .instrument{{whole}, {whole}, probe.instrument.unit, {0}, {0}},
                     .views = probe.rays() <= kSurveyRays ? probe.views : probe.sample(kSurveyRays).views,
                     .bundle_rays = 256};
    return std::move(solved(lean, rows_of(lean.instrument, *survey_groups_)).bands[0][0]);
  }

  /// The light of some sample rays. Each has its own weight, so each is a bundle. They go in runs whose spectra fit any
  /// device.
  SampleLight light_of(const Probe& probe, std::span<const SampleRay> sample_rays, const InstrumentRows& rows) {
    const std::size_t points = probe.instrument.points.size();
    SampleLight light{std::vector<double>(probe.instrument.bands.size()), std::vector<double>(points)};
    while (!sample_rays.empty()) {
      const std::span run = sample_rays.first(min<std::size_t>(probe.bundle_rays, sample_rays.size()));
      sample_rays = sample_rays.subspan(run.size());
      Probe sample = on_delegates(probe, run);
      sample.bundle_rays = 1;
      const Record record = solved(sample, rows);
      for (std::size_t ray = 0; ray < run.size(); ++ray) {
        const double share = run[ray].share;
        light.rays.push_back(record.bands[0][0][ray]);
        for (std::size_t i = 0; i < light.bands.size(); ++i) light.bands[i] += share * record.bands[0][i][ray];
        for (std::size_t i = 0; i < points; ++i) light.spectrum[i] += share * record.sums[0][ray * points + i];
      }
    }
    return light;
  }

  const Model& model_;
  const SpectralTables& spectral_tables_;
  Engine& engine_;
  Tiler& tiler_;
  std::optional<Groups> survey_groups_;
};

}  // namespace

GroupChoice choose_groups(const Model& model, const SpectralTables& spectral_tables, Engine& engine, Tiler& tiler) {
  return GroupChooser(model, spectral_tables, engine, tiler).choose();
}

}  // namespace fulgor::radiance
