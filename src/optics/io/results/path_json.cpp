#include "optics/io/results/path_json.hpp"

#include "optics/analysis/estimates.hpp"
#include "optics/io/results/path_words.hpp"

namespace fulgor::optics {

nlohmann::ordered_json ledger_json(const Ledger& power) {
  return {{"emitted", power.emitted}, {"absorbed", power.absorbed}, {"escaped", power.escaped},
          {"cut", power.cut},         {"lost", power.lost},         {"sampling", power.sampling}};
}

nlohmann::ordered_json estimate_json(const Estimate& estimate) {
  return {{"power", estimate.power}, {"error", estimate.error}};
}

nlohmann::ordered_json table_json(const PathTable& table, std::size_t most) {
  using Ordered = nlohmann::ordered_json;
  Ordered paths = Ordered::array();
  Estimate other = table.other;
  for (const LightPath& path : table.paths) {
    if (paths.size() == most) {
      other = independent_sum(other, path);
      continue;
    }
    Ordered& json = paths.emplace_back(estimate_json(path));
    if (path.peak_irradiance)
      json.update({{"peak_irradiance", *path.peak_irradiance}, {"peak_error", path.peak_error}});
    json.update({{"source", path.source}, {"ghost_order", path.ghost_order}, {"scatter_order", path.scatter_order}});
    Ordered& events = json["events"] = Ordered::array();
    for (const auto& [face, kind, order] : path.events) {
      events.push_back({{"face", face}, {"kind", name_of(kind)}});
      if (kind == EventKind::diffract) events.back()["order"] = order;
    }
  }
  nlohmann::json by_face = nlohmann::json::object();  // A tree, since there may be thousands.
  for (const auto& [face, light] : table.by_last_scatter) by_face[face] = estimate_json(light);
  Ordered all{{"paths", paths}, {"other", estimate_json(other)}, {"by_last_scatter", by_face}};
  for (const Estimate& light : table.by_ghost_order) all["by_ghost_order"].push_back(estimate_json(light));
  for (const Estimate& light : table.by_scatter_order) all["by_scatter_order"].push_back(estimate_json(light));
  return all;
}

}  // namespace fulgor::optics
