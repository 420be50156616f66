#include "optics/trace/path_store.hpp"

#include <algorithm>
#include <numeric>

#include "optics/kernel/gather_paths.hpp"
#include "optics/trace/kernels.hpp"

namespace fulgor::optics {
namespace {

constexpr std::string_view kPathPurpose = "the rows of the path table (paths = false needs none)";

/// The most bins by last scatter, over all detectors.
constexpr std::size_t kMaxFaceBins = 1 << 16;

/// The kept rows come to the host in pieces, so that they need little memory beside the table.
constexpr u32 kGatheredRows = 512;

bool has_table(const Model& model) { return model.keeps_path_table && !model.detectors.empty(); }

std::size_t bin_tallies(const Model& model) {
  return has_table(model) ? model.detectors.size() * bin_layout(model).per_detector() * kBatches : 0;
}

/// A few copies keep a CPU's threads off one another's cache lines.
u32 copies_on(bool is_gpu) { return is_gpu ? 64 : 8; }

u32 bin_copies_of(const Model& model, bool is_gpu) {
  constexpr std::size_t kMaxTallies = 1 << 17;
  return u32(std::clamp<std::size_t>(std::bit_floor(kMaxTallies / (bin_tallies(model) + 1)), 1, copies_on(is_gpu)));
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
      is_on_gpu_(device.is_gpu()),
      copies_(copies_on(device.is_gpu())),
      bin_copies_(bin_copies_of(model, device.is_gpu())),
      gather_(device.load(gather_paths_kernel())),
      drop_(device.load(drop_paths_kernel())),
      slots_(device, has_table(model) ? kPathSlots : 0, kPathPurpose),
      rows_(device, has_table(model) ? kPathRows : 0, kPathPurpose),
      row_copies_(device, has_table(model) ? kCopiedRows * copies_ : 0, kPathPurpose),
      row_count_(device, has_table(model) ? 1 : 0, kPathPurpose),
      bins_(device, bin_copies_ * bin_tallies(model), kPathPurpose),
      order_(device, rows_.size(), kPathPurpose),
      gathered_(device, has_table(model) ? kGatheredRows : 0, kPathPurpose) {}

std::size_t PathStore::bytes_for(const Model& model, bool is_gpu) {
  if (!has_table(model)) return 0;
  return kPathSlots * sizeof(PathSlot) + (kPathRows + kGatheredRows) * sizeof(PathRow) + (kPathRows + 1) * sizeof(u32) +
         sizeof(PathSums) * kCopiedRows * copies_on(is_gpu) +
         sizeof(Tally) * bin_copies_of(model, is_gpu) * bin_tallies(model);
}

PathTableView PathStore::view() const {
  return {slots_.data(), rows_.data(), row_count_.data(), row_copies_.data(),
          bins_.data(),  copies_,      bin_copies_,       u32(bins_.size() / bin_copies_),
          layout_,       ceiling_,     crowded_rows_};
}

std::vector<PathSlot> PathStore::used_slots() const {
  std::vector<PathSlot> slots = slots_.download();
  std::erase_if(slots, [](PathSlot slot) { return slot.key == 0; });
  return slots;
}

void PathStore::lower_ceiling() {
  const u32 used = slots_.size() > 0 ? rows_in_use() : 0;
  if (used >= kKeptPaths) {
    std::vector<PathSlot> slots = used_slots();
    std::ranges::nth_element(slots, slots.begin() + kKeptPaths - 1, {}, &PathSlot::key);
    ceiling_ = min(ceiling_, slots[kKeptPaths - 1].key);
  }
  // The host would spend longer on the page faults of a full table than on its download, and it idles while a GPU
  // traces.
  if (used >= kKeptPaths / 2 && is_on_gpu_ && !spare_rows_.valid())
    spare_rows_ = std::async(std::launch::async, [] { return std::vector<PathRow>(kKeptPaths); });
  crowded_rows_ = min(max(used, kKeptPaths) + kRowsBetweenCeilings, kPathRows);
}

void PathStore::save(PathSnapshot& snapshot) const {
  if (slots_.size() == 0) return;
  std::vector<PathSlot> slots = used_slots();
  std::ranges::sort(slots, {}, &PathSlot::key);
  std::vector<u32> order(slots.size());
  std::ranges::transform(slots, order.begin(), [](PathSlot slot) { return u32(slot.row) - 1; });
  order_.upload(order);
  const u32 kept = min(u32(order.size()), kKeptPaths);
  if (const DropPaths::Arguments rest{view(), order_.data() + kept, u32(order.size()) - kept}; rest.count > 0)
    drop_->launch(rest.count * kBatches, &rest);

  const std::vector<Tally> bins = bins_.download();
  snapshot.bins.assign(bins.size() / bin_copies_, {});
  for (auto copy = bins.begin(); copy != bins.end();)
    for (Tally& sum : snapshot.bins) sum += *copy++;

  if (snapshot.rows.empty() && spare_rows_.valid()) snapshot.rows = spare_rows_.get();
  snapshot.rows.resize(kept);
  for (u32 first = 0; first < kept; first += kGatheredRows) {
    const GatherPaths::Arguments piece{view(), order_.data() + first, min(kGatheredRows, kept - first),
                                       gathered_.data()};
    gather_->launch(piece.count * GatherPaths::kLanesPerRow, &piece);
    gathered_.download(std::span(snapshot.rows).subspan(first, piece.count));
  }
}

void PathStore::restore(const PathSnapshot& snapshot) {
  if (slots_.size() == 0) return;
  const u32 used = rows_in_use();
  rows_.clear(used);
  row_copies_.clear(std::size_t{min(used, kCopiedRows)} * copies_);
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
  crowded_rows_ = kKeptPaths + kRowsBetweenCeilings;
  if (snapshot.rows.size() == kKeptPaths) ceiling_ = min(ceiling_, snapshot.rows.back().key);
}

}  // namespace fulgor::optics
