#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "core/format.hpp"
#include "core/words.hpp"
#include "io/results/summary_json.hpp"
#include "io/results/summary_lines.hpp"
#include "radiance/io/results/report.hpp"
#include "radiance/io/results/sensor_files.hpp"

namespace fulgor::radiance {
namespace {

constexpr std::size_t kMaxPartsShown = 8;

std::string rough_count_of(std::uint64_t count, std::string_view thing) {
  return count < 1000 ? count_of(count, thing) : formatted("{:.3g} {}s", double(count), thing);
}

std::string signed_percent(double share) { return formatted("{:+.3g} %", 100 * share); }

std::string band_line(const BandResult& band) {
  return formatted("{:.7g} {}; transmittance {:.6g}; brightness {:.5g} K", band.radiance.mean, kRadianceUnit,
                   band.transmittance.mean, band.brightness_temperature.mean);
}

std::string table_line(const std::string& species, const TableResult& table) {
  std::string line = formatted("{}: {}", species, count_of(table.lines, "line"));
  if (table.exact_states > 0) line += "; " + count_of(table.exact_states, "exact state");
  const auto [temperatures, pressures, fractions] = table.nodes;
  if (temperatures > 0)
    line += formatted("; {} x {} x {} nodes, within {:.2g} %", temperatures, pressures, fractions, 100 * table.error);
  return line;
}

std::string intensity_line(const SensorResult& sensor) {
  const auto at = [&](auto found) {
    return formatted("{:.6g} {} at {:g} deg", *found, kIntensityUnit,
                     sensor.angles.at(found - sensor.intensity.begin()));
  };
  const auto [least, most] = std::ranges::minmax_element(sensor.intensity);
  return sensor.intensity.size() == 1 ? at(most) : formatted("from {} to {}", at(least), at(most));
}

std::string group_error_line(const GroupError& error) {
  return formatted("{} against line-by-line on {}; worst ray {}; spectrum {:.3g} % rms", signed_percent(error.radiance),
                   count_of(error.rays, "ray"), signed_percent(error.worst_ray), 100 * error.spectrum);
}

std::string sensor_lines(const std::string& name, const SensorResult& sensor, Method method) {
  std::string text = summary_line(name, band_line(sensor));
  const auto add = [&](std::string_view label, const std::string& line) { text += summary_line(label, line); };
  if (const std::vector<float>& rays = sensor.radiance.rays; rays.size() > 1)
    add("  mean of",
        formatted("{}; the brightest has {:.6g} {}",
                  sensor.type == SensorKind::camera ? formatted("{} x {} pixels", sensor.pixels[0], sensor.pixels[1])
                                                    : count_of(rays.size(), "ray"),
                  std::ranges::max(rays), kRadianceUnit));
  if (!sensor.intensity.empty()) add("  radiates", intensity_line(sensor));
  const std::optional<GroupError>& error = sensor.group_error;
  const auto line_of_band = [&](const std::string& band_name, const BandResult& band) {
    const bool is_checked = error && error->bands.contains(band_name);
    return summary_line("  band",
                        formatted("{}: {}{}", band_name, band_line(band),
                                  is_checked ? "; groups " + signed_percent(error->bands.at(band_name)) : ""));
  };
  text += named_lines(sensor.bands, "band", line_of_band, kMaxPartsShown);
  std::vector<std::string> columns;
  columns.reserve(sensor.columns.size());
  for (const auto& [species, column] : sensor.columns) columns.push_back(formatted("{} {:.5g}", species, column.mean));
  if (!columns.empty()) add("  columns", formatted("{} {}", listed(columns, kMaxPartsShown), kColumnUnit));
  if (method == Method::groups) add("  groups", error ? group_error_line(*error) : "not checked against line-by-line");
  return text;
}

/// Of the sensors that have no lines of their own.
std::string other_sensors_remark(const Result& result) {
  std::optional<double> worst;
  for (const auto& [name, sensor] : result.sensors | std::views::drop(kMaxNamesShown))
    if (const auto& error = sensor.group_error; error && std::abs(error->radiance) >= std::abs(worst.value_or(0)))
      worst = error->radiance;
  return worst ? "; their groups are at worst " + signed_percent(*worst) + " against line-by-line" : "";
}

}  // namespace

std::string summary_json(const Result& result) { return json_text(json_of(fields_of(result))); }

std::string summary_text(const Result& result) {
  std::string text = device_line(result);
  const auto add = [&](std::string_view label, const std::string& line) { text += summary_line(label, line); };
  add("spectrum",
      formatted("{}{}{}", count_of(result.points, "point"),
                result.method == Method::groups ? " in " + count_of(result.groups, "group") : ", line-by-line",
                result.tables.empty() ? "" : formatted("; lines are cut at {:g} cm-1", result.wing)));
  std::string_view label = "tables";
  for (const auto& [species, table] : result.tables) add(std::exchange(label, ""), table_line(species, table));
  if (!result.tables.empty() || result.method == Method::groups)
    add("prepared", formatted("{} in {:.3g} s", result.method == Method::groups ? "tables and groups" : "tables",
                              result.seconds.tables));
  add("traced",
      formatted("{}, {} and {} in {:.3g} s", count_of(result.rays, "ray"), rough_count_of(result.crossings, "crossing"),
                rough_count_of(result.steps, "step"), result.seconds.solve));
  text += stopped_line(result.ending, result.rays, result.rays_planned);
  if (result.sensors.empty()) add("sensors", "none has all of its rays yet");
  const auto lines_of = [&](const std::string& name, const SensorResult& sensor) {
    return sensor_lines(name, sensor, result.method);
  };
  text += named_lines(result.sensors, "sensor", lines_of, kMaxNamesShown, other_sensors_remark(result));
  return text + diagnostic_lines(Diagnostics::of(result));
}

}  // namespace fulgor::radiance
