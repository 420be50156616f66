#include "radiance/io/results/json.hpp"

#include "io/results/summary_json.hpp"
#include "radiance/io/results/report.hpp"
#include "radiance/io/results/sensor_files.hpp"

namespace fulgor::radiance {
namespace {

using SummaryJson = nlohmann::ordered_json;

/// result.h5 has any that is longer.
constexpr std::size_t kMaxPointsInSummary = 256;

SummaryJson band_figures(const BandResult& band) {
  return {{"radiance", band.radiance.mean},
          {"transmittance", band.transmittance.mean},
          {"brightness_temperature", band.brightness_temperature.mean}};
}

SummaryJson sensor_summary(const SensorResult& sensor, const std::vector<std::string>& files) {
  SummaryJson json = sensor_figures(sensor);
  if (sensor.points.size() <= kMaxPointsInSummary) {
    json["points"] = sensor.points;
    for (const auto& spectrum : spectra_of(sensor)) json[spectrum.path] = *spectrum.values;
  }
  if (sensor.type == SensorKind::intensity) {
    json["angles"] = sensor.angles;
    json["intensity"] = sensor.intensity;
    for (const auto& [name, band] : sensor.bands) json["bands"][name]["intensity"] = band.intensity;
  }
  json["files"] = files;
  return json;
}

}  // namespace

nlohmann::ordered_json sensor_figures(const SensorResult& sensor) {
  const SpectrumUnits units = spectrum_units(sensor);
  SummaryJson json{{"type", kind_word(sensor.type)}, {"pixels", sensor.pixels}};
  json.update(band_figures(sensor));
  json["bands"] = json["columns"] = SummaryJson::object();
  for (const auto& [name, band] : sensor.bands) json["bands"][name] = band_figures(band);
  for (const auto& [name, column] : sensor.columns) json["columns"][name] = column.mean;
  if (const auto& error = sensor.group_error)
    json["group_error"] = {{"rays", error->rays},
                           {"radiance", error->radiance},
                           {"worst_ray", error->worst_ray},
                           {"spectrum", error->spectrum},
                           {"bands", error->bands}};
  json.update({{"point_count", sensor.points.size()}, {"unit", units.point}, {"spectrum_unit", units.radiance}});
  return json;
}

nlohmann::ordered_json job_figures(const Result& result) {
  SummaryJson tables = SummaryJson::object();
  for (const auto& [name, table] : result.tables)
    tables[name] = {
        {"lines", table.lines}, {"exact_states", table.exact_states}, {"nodes", table.nodes}, {"error", table.error}};
  return Diagnostics::of(result).added_to(SummaryJson{{"format", kSummaryFormat},
                                                      {"command", "radiance"},
                                                      {"device", result.device},
                                                      {"device_choice", result.device_choice},
                                                      {"digest", result.digest},
                                                      {"ending", ending_word(result.ending)},
                                                      {"method", method_word(result.method)},
                                                      {"points", result.points},
                                                      {"groups", result.groups},
                                                      {"wing", result.wing},
                                                      {"rays", result.rays},
                                                      {"rays_planned", result.rays_planned},
                                                      {"crossings", result.crossings},
                                                      {"steps", result.steps},
                                                      {"sensors", SummaryJson::object()},
                                                      {"tables", tables},
                                                      {"longest_launch_ms", result.longest_launch_ms},
                                                      {"seconds",
                                                       {{"compile", result.seconds.compile},
                                                        {"tables", result.seconds.tables},
                                                        {"solve", result.seconds.solve},
                                                        {"total", result.seconds.total}}}});
}

std::string summary_json(const Result& result) {
  ResultFiles files = result.files.empty() ? plan_folder(result).names() : result.files;
  SummaryJson summary = job_figures(result);
  for (const auto& [name, sensor] : result.sensors) summary["sensors"][name] = sensor_summary(sensor, files[name]);
  summary["files"] = all_names(result.files);
  return json_text(summary);
}

}  // namespace fulgor::radiance
