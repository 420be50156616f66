#include "optics/trace/path_store.hpp"

#include <algorithm>
#include <numeric>

namespace fulgor::optics {
namespace {

constexpr std::string_view kPathPurpose = "the rows of the path table (paths = false needs none)";

/// The most bins by last scatter, over all detectors.
constexpr std::size_t kMaxFaceBins = 1 << 16;

bool has_table(const Model& model) { return model.keeps_path_table && !model.detectors.empty(); }

std::size_t bin_tallies(const Model& model) {
  return has_table(model) ? model.detectors.size() * bin_layout(model).per_detector() * kBatches : 0;
}

void add_row(const PathRow& more, PathRow& row) {
  for (u32 i = 0; i < kBatches; ++i) row.batches[i] += more.batches[i];
  for (int i = 0; i < kMapSide * kMapSide; ++i) row.map[i] += more.map[i];
  for (u32 i = 0; i < kExampleRays; ++i) row.example_rays[i] = max(row.example_rays[i], more.example_rays[i]);
}

/// Sets the rows of `snapshot` to those of `rows` with the lowest keys, and adds the others to its bins.
void keep_simplest(const std::vector<PathRow>& rows, PathSnapshot& snapshot) {
  std::vector<const PathRow*> order(rows.size());
  std::iota(order.begin(), order.end(), rows.data());
  std::ranges::sort(order, {}, &PathRow::key);
  std::vector<PathRow>& kept = snapshot.rows;
  kept.clear();
  kept.reserve(min(rows.size(), std::size_t{kKeptPaths}));
  for (const PathRow* row : order) {
    if (!kept.empty() && kept.back().key == row->key)
      add_row(*row, kept.back());
    else if (kept.size() < kKeptPaths)
      kept.push_back(*row);
    else
      add_to_bins(*row, snapshot.bins);
  }
}

}  // namespace

BinLayout bin_layout(const Model& model) {
  const bool scatters = model.features.scatter || model.features.volume_scatter;
  const std::size_t room = kMaxFaceBins / max(model.detectors.size(), std::size_t{1});
  return {u32(max(min(scatters ? model.names.faces.size() : 0, room), std::size_t{1}))};
}

void add_to_bins(const PathRow& row, std::vector<Tally>& bins) {
  for (const u32 bin : row.bins.bins)
    for (u32 batch = 0; batch < kBatches && bin != kNoBin; ++batch)
      bins.at(std::size_t{bin} * kBatches + batch) += row.batches[batch];
}

PathSnapshot& PathSnapshot::operator+=(const PathSnapshot& other) {
  if (bins.empty()) bins.resize(other.bins.size());
  for (std::size_t i = 0; i < other.bins.size(); ++i) bins.at(i) += other.bins[i];
  std::vector<PathRow> all = std::move(rows);
  all.insert(all.end(), other.rows.begin(), other.rows.end());
  keep_simplest(all, *this);
  return *this;
}

bool PathSnapshot::fits(const Model& model) const {
  const auto is_known = [&](u32 bits) {
    const Event event{bits};
    return event.label() < std::ssize(model.names.faces) &&
           event.kind() < kDiffract + model.names.faces[event.label()].orders.size();
  };
  const auto is_sound = [&](const PathRow& row) {
    const auto is_bin = [&](u32 bin) { return bin == kNoBin || bin < bins.size() / kBatches; };
    return row.events < kTrailSteps && row.trail[0] < model.sources.size() && row.bins.bins[0] != kNoBin &&
           std::ranges::all_of(row.bins.bins, is_bin) &&
           std::all_of(row.trail + 1, row.trail + 1 + row.events, is_known);
  };
  return bins.size() == bin_tallies(model) && rows.size() <= kKeptPaths && std::ranges::all_of(rows, is_sound);
}

PathStore::PathStore(Device& device, const Model& model)
    : layout_(bin_layout(model)),
      slots_(device, has_table(model) ? kPathSlots : 0, kPathPurpose),
      rows_(device, has_table(model) ? kPathRows : 0, kPathPurpose),
      row_count_(device, has_table(model) ? 1 : 0, kPathPurpose),
      bins_(device, bin_tallies(model), kPathPurpose) {}

std::size_t PathStore::bytes_for(const Model& model) {
  if (!has_table(model)) return 0;
  return kPathSlots * sizeof(PathSlot) + kPathRows * sizeof(PathRow) + sizeof(u32) + bin_tallies(model) * sizeof(Tally);
}

PathTableView PathStore::view() const {
  return {slots_.data(), rows_.data(), row_count_.data(), bins_.data(), layout_, ceiling_};
}

void PathStore::lower_ceiling() {
  std::vector<PathSlot> slots = slots_.download();
  std::erase_if(slots, [](PathSlot slot) { return slot.key == 0; });
  std::ranges::nth_element(slots, slots.begin() + kKeptPaths - 1, {}, &PathSlot::key);
  ceiling_ = slots[kKeptPaths - 1].key;
}

void PathStore::save(PathSnapshot& snapshot) const {
  if (slots_.size() == 0) return;
  std::vector<PathRow> rows(rows_in_use());
  rows_.download(rows);
  snapshot.bins = bins_.download();
  keep_simplest(rows, snapshot);
}

void PathStore::restore(const PathSnapshot& snapshot) {
  if (slots_.size() == 0) return;
  rows_.clear(rows_in_use());
  rows_.upload(snapshot.rows);
  row_count_.upload(std::array{u32(snapshot.rows.size())});
  bins_.clear();
  bins_.upload(snapshot.bins);
  std::vector<PathSlot> slots(kPathSlots);
  for (u64 row = 0; row < snapshot.rows.size(); ++row) {
    u32 at = first_slot(snapshot.rows[row].key);
    while (slots[at].key != 0) at = next_slot(at);
    slots[at] = {snapshot.rows[row].key, row + 1};
  }
  slots_.upload(slots);
  if (snapshot.rows.size() == kKeptPaths) ceiling_ = min(ceiling_, snapshot.rows.back().key);
}

}  // namespace fulgor::optics
