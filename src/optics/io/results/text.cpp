#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/format.hpp"
#include "core/words.hpp"
#include "io/results/summary_json.hpp"
#include "io/results/summary_lines.hpp"
#include "optics/io/results/detector_maps.hpp"
#include "optics/io/results/path_words.hpp"
#include "optics/io/results/report.hpp"

namespace fulgor::optics {
namespace {

constexpr std::size_t kMaxSourcesShown = 6;

std::string ghost_line(const Ghosts& ghosts) {
  if (ghosts.power == 0) return "none";
  const std::string power = formatted("{:.5g} +/- {:.2g} W", ghosts.power, ghosts.error);
  if (std::isnan(ghosts.ratio)) return power + ", and no direct light";
  return formatted("{}; ghost / direct = {:.4g} +/- {:.2g}", power, ghosts.ratio, ghosts.ratio_error);
}

std::string color_line(const ColorExposure& color, const Quantity& luminous) {
  if (std::isnan(color.x)) return "no visible light";
  return formatted("{:.6g} +/- {:.2g} lm; peak {:.4g} +/- {:.2g} {}; x = {:.4f}, y = {:.4f}", color.lumens, color.error,
                   color.peak_illuminance, color.peak_error, luminous.unit, color.x, color.y);
}

std::string stokes_line(const StokesExposure& stokes, double degree) {
  if (std::isnan(degree)) return "no light";
  std::vector<std::string> parts;
  parts.reserve(3);
  for (std::size_t i = 0; i < 3; ++i)
    parts.push_back(formatted("{} = {:.5g} +/- {:.2g}", "QUV"[i], stokes.power.at(i), stokes.error.at(i)));
  return formatted("{} W; degree of polarisation {:.4f}", listed(parts), degree);
}

std::string spectrum_line(const SpectrumExposure& spectrum) {
  const double power = std::reduce(spectrum.power.begin(), spectrum.power.end());
  const std::string range = formatted("from {:g} to {:g} nm", spectrum.range[0], spectrum.range[1]);
  if (power == 0) return "no light " + range;
  const auto strongest = std::ranges::max_element(spectrum.power) - spectrum.power.begin();
  return formatted("{:.5g} W {}; the strongest of {} bins is at {:g} nm", power, range, spectrum.power.size(),
                   axis_of(spectrum).center(strongest));
}

/// The strongest path that is not direct.
const LightPath* strongest_stray(const DetectorResult& detector) {
  if (!detector.paths) return nullptr;
  const auto found = std::ranges::find_if(
      detector.paths->paths, [](const LightPath& path) { return path.ghost_order + path.scatter_order > 0; });
  return found != detector.paths->paths.end() ? &*found : nullptr;
}

std::string sources_line(const std::map<std::string, double>& emitted) {
  std::vector<std::string> parts;
  parts.reserve(emitted.size());
  for (const auto& [name, power] : emitted) parts.push_back(formatted("{} {:.6g} W", name, power));
  return listed(parts, kMaxSourcesShown);
}

std::string detector_lines(const std::string& name, const DetectorResult& detector, LengthUnit unit) {
  std::string text;
  const auto add = [&](std::string_view label, const std::string& line) { text += summary_line(label, line); };
  add(name, formatted("{:.7g} +/- {:.2g} W; peak {:.4g} +/- {:.2g} {}", detector.power, detector.error,
                      detector.peak_irradiance, detector.peak_error, radiant_quantity(detector, unit).unit));
  if (const auto& region = detector.region)
    add("  region", formatted("{:.7g} +/- {:.2g} W", region->power, region->error));
  if (detector.ghosts) add("  ghosts", ghost_line(*detector.ghosts));
  if (detector.color) add("  color", color_line(*detector.color, luminous_quantity(detector)));
  if (detector.stokes)
    add("  stokes", stokes_line(*detector.stokes, degree_of_polarization(*detector.stokes, detector.power)));
  if (detector.spectrum) add("  spectrum", spectrum_line(*detector.spectrum));
  if (const LightPath* path = strongest_stray(detector))
    add("  top stray", formatted("{:.4g} +/- {:.2g} W: {}", path->power, path->error, outline_of(*path)));
  return text;
}

}  // namespace

std::string summary_json(const Result& result) { return json_text(json_of(fields_of(result))); }

std::string summary_text(const Result& result) {
  if (result.rays == 0 && result.detectors.empty())
    return "No round of rays had finished, so there is no result.\n" + diagnostic_lines(Diagnostics::of(result));
  std::string text = device_line(result);
  const auto add = [&](std::string_view label, const std::string& line) { text += summary_line(label, line); };
  add("traced", formatted("{} rays, {:.3g} segments in {:.3g} s, in {} precision; the deepest path has {} hits",
                          result.rays, double(result.segments), result.seconds.solve,
                          result.precision == Precision::float64 ? "double" : "single", result.deepest_path));
  text += stopped_line(result.ending, result.rays, result.rays_planned);
  for (std::size_t i = 0; i < result.plan.size(); ++i) add(i == 0 ? "plan" : "", "--set " + shell_word(result.plan[i]));
  if (!result.emitted.empty()) add("sources", sources_line(result.emitted));
  text += named_lines(result.detectors, "detector", [&](const std::string& name, const DetectorResult& detector) {
    return detector_lines(name, detector, result.units);
  });
  const Ledger& power = result.power;
  add("ledger", formatted("{:.6g} W = {:.6g} absorbed + {:.6g} escaped + {:.3g} cut + {:.3g} lost {} {:.2g} sampling",
                          power.emitted, power.absorbed, power.escaped, power.cut, power.lost,
                          power.sampling < 0 ? '-' : '+', std::abs(power.sampling)));
  return text + diagnostic_lines(Diagnostics::of(result));
}

}  // namespace fulgor::optics
