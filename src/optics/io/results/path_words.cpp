#include "optics/io/results/path_words.hpp"

#include "core/format.hpp"
#include "core/words.hpp"

namespace fulgor::optics {

std::string outline_of(const LightPath& path) {
  constexpr std::size_t kMaxEventsShown = 8;
  std::vector<std::string> turns;
  for (const auto& [name, kind, order, part] : path.events) {
    const std::string face = part.empty() ? name : formatted("{} of part {}", name, in_quotes(part));
    if (kind == EventKind::diffract)
      turns.push_back(formatted("diffracted at {} (order {})", face, order));
    else if (kind != EventKind::transmit)
      turns.push_back(formatted("{}ed at {}", name_of(kind), face));
  }
  const std::size_t passes = path.events.size() - turns.size();
  const std::string straight = path.ghost_order > 0 ? "off the lens's sequence of faces" : "straight";
  return (turns.empty() ? straight : listed(turns, kMaxEventsShown)) +
         (passes > 0 ? formatted("; through {} face{}", passes, passes > 1 ? "s" : "") : "");
}

std::string watts_of(const Estimate& estimate) {
  return formatted("{:.4e} +/- {:.1e} W", estimate.power, estimate.error);
}

}  // namespace fulgor::optics
