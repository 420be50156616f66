#include <nlohmann/json.hpp>

#include "core/units.hpp"
#include "io/results/summary_json.hpp"
#include "optics/io/results/detector_maps.hpp"
#include "optics/io/results/path_json.hpp"
#include "optics/io/results/report.hpp"

namespace fulgor::optics {
namespace {

using Json = nlohmann::ordered_json;

/// result.h5 has them all.
constexpr std::size_t kMaxPathsInSummary = 100;

Json exposure_json(const Exposure& exposure, const Quantity& radiant) {
  return {{"power", exposure.power},
          {"error", exposure.error},
          {"peak_" + radiant.name, exposure.peak_irradiance},
          {"peak_error", exposure.peak_error}};
}

Json detector_json(const DetectorResult& detector, LengthUnit unit) {
  const Quantity radiant = radiant_quantity(detector, unit);
  Json json = exposure_json(detector, radiant);
  json["layout"] = name_of(detector.layout);
  json["pixels"] = detector.pixels;
  json["size"] = detector.size;
  if (const auto& ghosts = detector.ghosts) {
    json["direct"] = {{"power", ghosts->direct_power}, {"error", ghosts->direct_error}};
    json["ghosts"] = exposure_json(*ghosts, radiant);
    json["ghosts"].update({{"ratio", ghosts->ratio}, {"ratio_error", ghosts->ratio_error}});
  }
  if (const auto& color = detector.color)
    json["color"] = {{"lumens", color->lumens},
                     {"error", color->error},
                     {"peak_" + luminous_quantity(detector).name, color->peak_illuminance},
                     {"peak_error", color->peak_error},
                     {"x", color->x},
                     {"y", color->y}};
  if (const auto& stokes = detector.stokes)
    json["stokes"] = {{"power", stokes->power},
                      {"error", stokes->error},
                      {"degree_of_polarization", degree_of_polarization(detector)}};
  if (const auto& spectrum = detector.spectrum)
    json["spectrum"] = {{"range", spectrum->range},
                        {"wavelength", axis_of(*spectrum).centers()},
                        {"power", spectrum->power},
                        {"error", spectrum->error}};
  if (const auto& region = detector.region) (json["region"] = estimate_json(*region))["corners"] = region->region;
  if (detector.paths) json.update(table_json(*detector.paths, kMaxPathsInSummary));
  return json;
}

}  // namespace

std::string summary_json(const Result& result) {
  const LengthUnit unit = result.units;
  ResultFiles files = result.files.empty() ? plan_folder(result).names() : result.files;
  Json detectors = Json::object();
  for (const auto& [name, detector] : result.detectors) {
    Json& json = detectors[name] = detector_json(detector, unit);
    json["files"] = files[name];
  }
  nlohmann::json objects = nlohmann::json::object();  // A tree, since there may be thousands.
  for (const auto& [name, absorbed] : result.absorbed) objects[name]["absorbed"] = absorbed;
  nlohmann::json sources = nlohmann::json::object();
  for (const auto& [name, emitted] : result.emitted) sources[name]["power"] = emitted;
  const Json summary{{"format", kSummaryFormat},
                     {"command", "trace"},
                     {"units", name_of(unit)},
                     {"device", result.device},
                     {"device_choice", result.device_choice},
                     {"digest", result.digest},
                     {"ending", ending_word(result.ending)},
                     {"precision", result.precision == Precision::float64 ? "double" : "single"},
                     {"rays", result.rays},
                     {"rays_planned", result.rays_planned},
                     {"segments", result.segments},
                     {"deepest_path", result.deepest_path},
                     {"detectors", detectors},
                     {"sources", sources},
                     {"objects", objects},
                     {"power", ledger_json(result.power)},
                     {"plan", result.plan},
                     {"files", all_names(result.files)},
                     {"longest_launch_ms", result.longest_launch_ms},
                     {"seconds",
                      {{"compile", result.seconds.compile},
                       {"solve", result.seconds.solve},
                       {"total", result.seconds.total},
                       {"draft", result.seconds.draft}}}};
  return json_text(Diagnostics::of(result).added_to(summary));
}

}  // namespace fulgor::optics
