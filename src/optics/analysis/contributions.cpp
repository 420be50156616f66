#include "optics/analysis/contributions.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "optics/analysis/path_results.hpp"

namespace fulgor::optics {

std::vector<FaceLight> rank_faces(const Model& model, const PathSnapshot& snapshot, RayRange rays) {
  using Turn = std::pair<int, EventKind>;
  std::map<Turn, std::array<Tally, kBatches>> sums;
  const auto add = [&](Turn turn, const Tally* batches) {
    for (u32 batch = 0; batch < kBatches; ++batch) sums[turn].at(batch) += batches[batch];
  };
  for (const PathRow& row : snapshot.rows) {
    std::set<Turn> turns;
    for (const u32 bits : std::span(row.trail).subspan(1, row.events))
      if (const Event event{bits}; event.kind() != kTransmit)
        turns.emplace(event.label(), EventKind(min(event.kind(), u32(kDiffract))));
    for (const Turn& turn : turns) add(turn, row.batches);
  }
  const u32 labels = bin_layout(model).labels;
  for (u32 label = 0; label + (labels < model.names.faces.size() ? 1 : 0) < min(labels, u32(model.names.faces.size()));
       ++label) {
    const std::span bin = std::span(snapshot.bins).subspan((2 * kOrders + label) * kBatches, kBatches);
    if (!std::ranges::all_of(bin, &Tally::empty)) add({int(label), EventKind::scatter}, bin.data());
  }
  std::vector<FaceLight> faces;
  faces.reserve(sums.size());
  for (const auto& [turn, batches] : sums)
    faces.push_back(
        {estimate_of(batches, rays, model.power / double(rays.count())), model.names.of(turn.first), turn.second});
  // A mirror that all light passes would otherwise come before the face that scattered it.
  std::ranges::stable_sort(faces, std::greater(), [](const FaceLight& face) {
    return std::pair(face.power, face.kind == EventKind::scatter);
  });
  return faces;
}

}  // namespace fulgor::optics
