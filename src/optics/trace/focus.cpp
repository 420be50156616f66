#include "optics/trace/focus.hpp"

#include <algorithm>
#include <numeric>

#include "core/format.hpp"
#include "core/options.hpp"
#include "core/words.hpp"

namespace fulgor::optics {
namespace {

/// The index of the detector `name`, or of the only one. Errors tell the user to give the name in `key`.
std::size_t detector_named(const std::string& name, const std::vector<DetectorLayout>& detectors,
                           const std::string& place, std::string_view key) {
  std::vector<std::string> names(detectors.size());
  std::ranges::transform(detectors, names.begin(), &DetectorLayout::name);
  if (names.empty()) throw InputError(place, "the scene has no detector", "Add one");
  if (name.empty() && names.size() > 1)
    throw InputError(place, "the scene has several detectors", formatted("Give {} one of {}", key, listed(names)));
  const auto found = name.empty() ? names.begin() : std::ranges::find(names, name);
  if (found == names.end())
    throw InputError(place, formatted("there is no detector {}", in_quotes(name)), suggest(name, names));
  return found - names.begin();
}

void note_interest(const TraceSettings& trace, std::vector<DetectorLayout>& detectors) {
  const Origin& at = trace.origin;
  if (trace.target_error && detectors.empty())
    throw InputError(at.of("target_error"), "target_error is set, but the scene has no detector", "Add one");
  if (trace.for_detector.empty() && !trace.for_region && trace.allocate == Allocate::manual) return;
  const char* cause = !trace.for_detector.empty() ? "for_detector" : trace.for_region ? "for_region" : "allocate";
  DetectorLayout& detector =
      detectors[detector_named(trace.for_detector, detectors, at.of(cause), "trace.for_detector")];
  detector.region = trace.for_region;
  if (trace.for_region) detector.window = detector.window_of(*trace.for_region, at.of("for_region"));
}

}  // namespace

std::vector<int> choose_detectors(const TraceSettings& trace, const std::optional<Focus>& focus,
                                  std::vector<DetectorLayout>& detectors) {
  std::vector<int> rows(detectors.size(), -1);
  if (!focus) {
    note_interest(trace, detectors);
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
  }
  const std::size_t chosen = detector_named(focus->detector, detectors, "", option("detector"));
  DetectorLayout detector = detectors[chosen];
  detector.settings = {.origin = detector.settings.origin,
                       .pixels = focus->has_pixels ? detector.settings.pixels : std::array<std::int64_t, 2>{16, 16},
                       .filter = detector.settings.filter};
  if (focus->region) detector.window = detector.window_of(*focus->region, "");
  detectors = {detector};
  rows[chosen] = 0;
  return rows;
}

}  // namespace fulgor::optics
