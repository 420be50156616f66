#include "optics/io/results/answer_report.hpp"

#include <ranges>

#include "core/format.hpp"
#include "io/results/summary_json.hpp"
#include "io/results/summary_lines.hpp"
#include "io/stored/staged_files.hpp"
#include "optics/io/results/detector_maps.hpp"
#include "optics/io/results/path_words.hpp"
#include "optics/io/results/pictures.hpp"
#include "optics/io/results/report.hpp"

namespace fulgor::optics {
namespace {

constexpr std::size_t kMaxPathsShown = 20;
constexpr std::size_t kMaxFacesShown = 12;

std::string diagnostics_paragraph(const Result& result) {
  const Diagnostics diagnostics = Diagnostics::of(result);
  return diagnostics.empty() ? "" : "\n" + diagnostic_lines(diagnostics);
}

std::string more_in_json(std::size_t all, std::size_t shown) {
  return all > shown ? formatted("and {} more with --json\n", all - shown) : "";
}

}  // namespace

std::string summary_text(const Explanation& explanation) {
  const auto& [x0, y0, x1, y1] = explanation.region;
  const auto percent = [&](const Estimate& light) { return 100 * light.power / explanation.power; };
  const Result& replay = explanation.replay;
  const Quantity radiant = radiant_quantity(replay.detectors.at(explanation.detector), explanation.units);
  std::string text = device_line(replay);
  text += summary_line("region", formatted("{:g},{:g},{:g},{:g} of {}{}", x0, y0, x1, y1, explanation.detector,
                                           explanation.region_was_found ? ", the brightest spot" : ""));
  if (!explanation.filter.empty()) text += summary_line("filter", explanation.filter);
  text += summary_line("power", formatted("{}, from {} rays", watts_of(explanation), replay.rays));
  if (explanation.power == 0) return text + diagnostics_paragraph(replay);

  const std::vector<LightPath>& paths = explanation.table.paths;
  text += formatted("\npath   share  {:<25} {:<21} way\n", "power", "peak, " + radiant.unit);
  for (std::size_t i = 0; i < std::min(paths.size(), kMaxPathsShown); ++i) {
    text += formatted("{:>4} {:>6.2f}%  {:<25} {:.3e} +/- {:.1e} {}{}\n", i + 1, percent(paths[i]), watts_of(paths[i]),
                      paths[i].peak_irradiance.value_or(0), paths[i].peak_error,
                      replay.emitted.size() > 1 ? "from " + paths[i].source + ": " : "", outline_of(paths[i]));
  }
  text += more_in_json(paths.size(), kMaxPathsShown);
  if (const Estimate& other = explanation.table.other; other.power > 0)
    text += formatted("rest {:>6.2f}%  {}\n", percent(other), watts_of(other));
  if (!explanation.faces.empty()) text += formatted("\n       share  {:<25} face\n", "power");
  for (const FaceLight& face : explanation.faces | std::views::take(kMaxFacesShown))
    text +=
        formatted("     {:>6.2f}%  {:<25} {}ed at {}\n", percent(face), watts_of(face), name_of(face.kind), face.face);
  return text + more_in_json(explanation.faces.size(), kMaxFacesShown) + diagnostics_paragraph(replay);
}

std::string summary_json(const Explanation& explanation) { return json_text(json_of(fields_of(explanation))); }

void write_explanation(const Explanation& explanation, const std::string& page, const std::filesystem::path& folder) {
  const DetectorResult& detector = explanation.replay.detectors.at(explanation.detector);
  StagedFiles staged(folder);
  const auto add_picture = [&](const char* name, const std::vector<double>& map) {
    staged.add(name, [&](const std::filesystem::path& file) {
      write_log_picture(detector, {.irradiance = map}, explanation.units, file);
    });
  };
  add_picture("region.png", detector.irradiance);
  add_picture("path.png",
              explanation.image.empty() ? std::vector<double>(detector.irradiance.size()) : explanation.image);
  staged.add_bytes("report.html", page);
  staged.add_bytes("explanation.json", summary_json(explanation));
  staged.commit();
}

std::string summary_text(const Surroundings& surroundings) {
  constexpr std::size_t kMaxSeenShown = 30;
  const Result& totals = surroundings.totals;
  std::string text = device_line(totals);
  text += summary_line("from", formatted("{}, with {} rays for each trace", surroundings.detector, totals.rays));
  if (surroundings.faces.empty())
    text += "\nIt sees no face.\n";
  else
    text += formatted("\n{:<23} {:<25} {:<25} face\n", "seen, sr", "lit directly", "lit in all");
  const auto lit = [](const Estimate& light) { return light.power > 0 ? watts_of(light) : "-"; };
  for (const SeenFace& face : surroundings.faces | std::views::take(kMaxSeenShown))
    text += formatted("{:.4e} +/- {:.1e}  {:<25} {:<25} {}\n", face.solid_angle, face.solid_angle_error, lit(face.lit),
                      lit(face.lit_all), face.face);
  text += more_in_json(surroundings.faces.size(), kMaxSeenShown);
  if (!surroundings.thermal_sources.empty() || !surroundings.thermal_objects.empty())
    text += "\n" + summary_line("thermal", watts_of(surroundings.thermal));
  for (const auto& [kind, glows] :
       {std::pair{"source", &surroundings.thermal_sources}, {"object", &surroundings.thermal_objects}}) {
    for (const Glow& glow : *glows | std::views::take(kMaxFacesShown))
      text += summary_line("", formatted("{} from {} {}", watts_of(glow), kind, glow.name));
    text += more_in_json(glows->size(), kMaxFacesShown);
  }
  return text + diagnostics_paragraph(totals);
}

std::string summary_json(const Surroundings& surroundings) { return json_text(json_of(fields_of(surroundings))); }

}  // namespace fulgor::optics
