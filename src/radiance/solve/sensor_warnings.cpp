#include "radiance/solve/sensor_warnings.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "core/format.hpp"
#include "core/words.hpp"

namespace fulgor::radiance {
namespace {

/// Errors of groups beyond these are large: in a mean, and in one ray or over a spectrum.
constexpr double kLargeMeanError = 0.02;
constexpr double kLargeDetailError = 0.1;
/// By how much the checked rays' mean may be off the sensor's.
constexpr double kLargeSampleError = 0.2;
/// A disc that fewer pixels cover has an area that may be off by several percent.
constexpr double kFewRays = 100;
constexpr std::size_t kMaxSensorsWarnedOf = 8;

std::vector<std::string> large_errors(const GroupError& error) {
  std::vector<std::string> large;
  const auto add = [&](double value, double limit, const std::string& what) {
    if (std::abs(value) > limit) large.push_back(formatted("{:+.3g} % in {}", 100 * value, what));
  };
  add(error.radiance, kLargeMeanError, "its radiance");
  for (const auto& [name, value] : error.bands) add(value, kLargeMeanError, "band " + in_quotes(name));
  add(error.worst_ray, error.rays > 1 ? kLargeDetailError : kFar<double>, "its worst ray");
  if (error.spectrum > kLargeDetailError)
    large.push_back(formatted("{:.3g} % rms over its spectrum", 100 * error.spectrum));
  return large;
}

/// Whether, at any angle, the light rests on few rays. They are counted by the effective sample size of Kish (1965),
/// Survey Sampling.
bool is_coarse(const BandResult& band) {
  const std::span<const float> rays = band.radiance.rays;
  for (std::size_t views = band.intensity.size(), view = 0; view < views; ++view) {
    double sum = 0, squares = 0;
    for (const double radiance : rays.subspan(view * (rays.size() / views), rays.size() / views)) {
      sum += radiance;
      squares += square(radiance);
    }
    if (square(sum) < kFewRays * squares) return true;
  }
  return false;
}

}  // namespace

void warn_of_sensors(const Model& model, const Findings& findings, const std::set<std::string>& blind_sensors,
                     const Result& result, Diagnostics& diagnostics) {
  std::vector<std::string> blind, coarse, unchecked, rough;
  for (const auto& [name, sensor] : result.sensors) {
    if (model.volume_count > 0 && blind_sensors.contains(name)) blind.push_back(in_quotes(name));
    if (is_coarse(sensor) || std::ranges::any_of(sensor.bands, [](const auto& band) { return is_coarse(band.second); }))
      coarse.push_back(in_quotes(name));
    if (const auto checked = findings.checked_radiances.find(name);
        checked != findings.checked_radiances.end() &&
        std::abs(checked->second - sensor.radiance.mean) > kLargeSampleError * sensor.radiance.mean)
      unchecked.push_back(in_quotes(name));
    if (const auto large = large_errors(sensor.group_error.value_or(GroupError{})); !large.empty())
      rough.push_back(formatted("sensor {} by {}", in_quotes(name), listed(large, 6)));
  }
  const auto sensors = [](const std::vector<std::string>& names) {
    return formatted("sensor{} {}", names.size() > 1 ? "s" : "", listed(names, kMaxSensorsWarnedOf));
  };
  if (!blind.empty())
    diagnostics.warn("", formatted("No ray of {} meets a volume.", sensors(blind)),
                     "Check the position and the direction, and that no wall is in the way.");
  if (!coarse.empty())
    diagnostics.warn(
        "",
        formatted("At some angle fewer than {} rays carry the light of {}, so the intensity may be far off.", kFewRays,
                  sensors(coarse)),
        "Give more pixels, or frame the source with position and size.");
  if (!unchecked.empty())
    diagnostics.warn("",
                     formatted("The rays on which groups were checked do not stand for the light of {}, so the error "
                               "may be larger than is given.",
                               sensors(unchecked)),
                     "Raise spectrum.check_rays, or give a small source a sensor of its own.");
  if (!rough.empty())
    diagnostics.warn(
        "", formatted("Groups are off line-by-line for {}.", listed(rough, kMaxSensorsWarnedOf)),
        formatted(R"(Raise spectrum.groups from {}, or use method = "line-by-line".)", model.settings.groups));
}

}  // namespace fulgor::radiance
