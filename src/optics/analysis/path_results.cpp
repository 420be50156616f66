#include "optics/analysis/path_results.hpp"

#include <algorithm>

#include "optics/kernel/resolve_pixels.hpp"
#include "optics/trace/sample_rays.hpp"

namespace fulgor::optics {
namespace {

static_assert(kPathMapSide == kMapSide);

constexpr std::size_t kPathsWithRays = 200;
constexpr u64 kMaxStepsForRays = 400'000;

double sum_of(std::span<const Tally> tallies) {
  Tally sum;
  for (const Tally& tally : tallies) sum += tally;
  return value_of<double>(sum);
}

class PathTabulator {
 public:
  PathTabulator(const Model& model, const PathSnapshot& snapshot, RayRange rays)
      : model_(model), snapshot_(snapshot), rays_(rays), sources_(model.source_names()), all_bins_(snapshot.bins) {
    for (const PathRow& row : snapshot.rows) add_to_bins(row, all_bins_);
  }

  [[nodiscard]] PathTable table_of(u32 detector, const std::vector<const PathRow*>& rows) const {
    const BinLayout layout = bin_layout(model_);
    const std::size_t first = std::size_t{detector} * layout.per_detector();
    const auto bin = [&](std::size_t i) {
      return estimate(std::span(all_bins_).subspan((first + i) * kBatches, kBatches));
    };
    PathTable table;
    table.paths.reserve(rows.size());
    for (const PathRow* row : rows) table.paths.push_back(path_of(*row));
    std::vector<Tally> other(kBatches);
    for (u32 i = 0; i < kOrders * kBatches; ++i) other[i % kBatches] += snapshot_.bins[first * kBatches + i];
    table.other = estimate(other);
    for (u32 order = 0; order < kOrders; ++order) {
      table.by_ghost_order.push_back(bin(order));
      table.by_scatter_order.push_back(bin(kOrders + order));
    }
    for (auto* orders : {&table.by_ghost_order, &table.by_scatter_order})
      while (orders->size() > 1 && orders->back().power == 0) orders->pop_back();
    for (u32 label = 0; label < layout.labels; ++label) {
      const bool has_the_rest = label + 1 == layout.labels && layout.labels < model_.names.faces.size();
      if (const Estimate light = bin(2 * kOrders + label); light.power > 0)
        table.by_last_scatter[has_the_rest ? "other faces" : model_.names.of(int(label))] = light;
    }
    return table;
  }

 private:
  [[nodiscard]] Estimate estimate(std::span<const Tally> batches) const {
    return estimate_of(batches, rays_, model_.power / double(rays_.count()));
  }

  [[nodiscard]] LightPath path_of(const PathRow& row) const {
    LightPath path{estimate(row.batches), sources_[row.trail[0]]};
    path.events.reserve(row.events);
    for (const u32 bits : std::span(row.trail).subspan(1, row.events)) {
      const Event event{bits};
      const bool is_order = event.kind() >= kDiffract;
      const NamedFace& face = model_.names.faces[event.label()];
      path.events.push_back({model_.names.of(event.label()), is_order ? EventKind::diffract : EventKind(event.kind()),
                             is_order ? int(face.orders[event.kind() - kDiffract]) : 0, face.part});
    }
    path.ghost_order = int(PathHistory{row.path}.ghost_order());
    path.scatter_order = int(PathHistory{row.path}.scatter_order());
    const double total = sum_of(row.batches);
    path.map.resize(std::size(row.map));
    std::ranges::transform(row.map, path.map.begin(),
                           [&](Tally cell) { return cell.empty() ? 0 : float(value_of<double>(cell) / total); });
    return path;
  }

  const Model& model_;
  const PathSnapshot& snapshot_;
  RayRange rays_;
  std::vector<std::string> sources_;
  std::vector<Tally> all_bins_;  ///< The bins, with the light of the rows added to them.
};

}  // namespace

Estimate estimate_of(std::span<const Tally> batches, RayRange rays, double watts) {
  const double total = sum_of(batches);
  return {total * watts,
          total * watts * relative_error(rays, total, [&](u32 batch) { return value_of<double>(batches[batch]); })};
}

std::vector<std::vector<const PathRow*>> ranked_rows(const Model& model, const PathSnapshot& snapshot) {
  std::vector<std::pair<double, const PathRow*>> by_power;
  by_power.reserve(snapshot.rows.size());
  for (const PathRow& row : snapshot.rows) by_power.emplace_back(-sum_of(row.batches), &row);
  std::ranges::sort(by_power);
  std::vector<std::vector<const PathRow*>> ranked(model.detectors.size());
  for (const auto& [minus_power, row] : by_power)
    if (minus_power < 0) ranked[row->bins.bins[0] / bin_layout(model).per_detector()].push_back(row);
  return ranked;
}

std::vector<PathTable> path_tables(const Model& model, const PathSnapshot& snapshot, RayRange rays) {
  const PathTabulator tabulator(model, snapshot, rays);
  std::vector<PathTable> tables;
  for (const auto& rows : ranked_rows(model, snapshot)) tables.push_back(tabulator.table_of(tables.size(), rows));
  return tables;
}

void add_path_rays(const Model& model, const PathSnapshot& snapshot, Result& result) {
  const auto ranked = ranked_rows(model, snapshot);
  u64 steps = kMaxStepsForRays;
  for (std::size_t rank = 0; rank < kPathsWithRays; ++rank) {
    for (int i = 0; i < std::ssize(ranked) && steps > 0; ++i)
      if (rank < ranked[i].size())
        result.detectors.at(model.detectors[i].name).paths->paths[rank].rays =
            rays_of_path(model, *ranked[i][rank], i, steps);
  }
}

}  // namespace fulgor::optics
