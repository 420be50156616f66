#include "optics/trace/tally_store.hpp"

#include "core/system.hpp"
#include "optics/trace/kernels.hpp"

namespace fulgor::optics {
namespace {

/// At most 64 MB of tallies, which the slowest card reads in about a millisecond.
constexpr u32 kPixelsPerLaunch = 1 << 16;

PathCounts combined(PathCounts a, PathCounts b) {
  return {a.segments + b.segments, max(a.deepest_path, b.deepest_path)};
}

void add_each(std::vector<Tally>& sums, const std::vector<Tally>& more) {
  if (sums.empty()) sums.resize(more.size());
  for (std::size_t i = 0; i < more.size(); ++i) sums[i] += more[i];
}

}  // namespace

TallySnapshot& TallySnapshot::operator+=(const TallySnapshot& other) {
  counts = combined(counts, other.counts);
  add_each(ledger, other.ledger);
  add_each(cells, other.cells);
  paths += other.paths;
  return *this;
}

TallyStore::TallyStore(Device& device, const Model& model)
    : model_(model),
      is_on_gpu_(device.is_gpu()),
      resolve_pixels_(device.load(resolve_pixels_kernel())),
      sum_batches_(device.load(sum_batches_kernel())),
      cells_(device, std::size_t{kBatches} * model.cell_count, "the detectors' pixels"),
      ledger_(device, std::size_t{kLedgerCopies} * model.account_count(), "the ledger's tallies"),
      counts_(device, kLedgerCopies, "the ledger's tallies"),
      pixel_sums_(device, min(model.cell_count, kPixelsPerLaunch), "an image's pixels"),
      pixel_errors_(device, pixel_sums_.size(), "an image's errors"),
      batch_sums_(device, kBatches, "an image's errors"),
      paths_(device, model),
      study_cells_(device, 0, "the sums for each face or path"),
      study_keys_(device, 0, "the sums for each face or path"),
      study_scales_(device, 0, "the sums for each face or path") {}

std::size_t TallyStore::bytes_for(const Model& model, bool is_gpu) {
  return sizeof(Tally) * kBatches * (std::size_t{model.cell_count} + 1) +
         kLedgerCopies * (sizeof(Tally) * model.account_count() + sizeof(PathCounts)) +
         (sizeof(Tally) + sizeof(float)) * min(model.cell_count, kPixelsPerLaunch) +
         PathStore::bytes_for(model, is_gpu);
}

Tallies TallyStore::view() const {
  return {ledger_.data(),
          counts_.data(),
          cells_.data(),
          model_.account_count(),
          model_.cell_count,
          study_.path_images.count > 0 ? PathTableView{} : paths_.view(),
          {},
          study_};
}

void TallyStore::start_survey(bool is_draft, float scale) {
  const auto labels = u32(model_.names.faces.size());
  const u32 batch_cells = labels * kSurveyColumns + model_.account_count();
  study_cells_.grow(std::size_t{kBatches} * batch_cells);
  study_ = {.survey{study_cells_.data(), labels, batch_cells, is_draft, scale}};
}

void TallyStore::start_path_images(std::span<const u64> keys, std::span<const float> scales, PathImages path_images) {
  study_scales_.grow(scales.size());
  study_scales_.upload(scales);
  path_images.scales = study_scales_.data();
  study_cells_.grow(2 * keys.size() * path_images.columns * path_images.rows);
  study_keys_.grow(keys.size());
  study_keys_.upload(keys);
  path_images.keys = study_keys_.data();
  path_images.images = study_cells_.data();
  path_images.count = int(keys.size());
  study_ = {.path_images = path_images};
}

std::vector<Tally> TallyStore::ledger() const {
  const std::vector<Tally> copies = ledger_.download();
  std::vector<Tally> sums(model_.account_count());
  for (std::size_t i = 0; i < copies.size(); ++i) sums[i % sums.size()] += copies[i];
  return sums;
}

PathCounts TallyStore::counts() const {
  PathCounts total{};
  for (const PathCounts& copy : counts_.download()) total = combined(total, copy);
  return total;
}

std::vector<PixelRun> TallyStore::runs_of(CellRun cells) const {
  std::vector<PixelRun> runs;
  for (u32 first = 0; first < cells.count; first += kPixelsPerLaunch)
    runs.push_back({cells_.data() + cells.first + first, model_.cell_count, cells.count, cells.layers,
                    min(cells.count - first, kPixelsPerLaunch)});
  return runs;
}

std::vector<Tally> TallyStore::batch_sums(CellRun cells) {
  batch_sums_.clear();
  for (const PixelRun& run : runs_of(cells)) {
    const SumBatches::Arguments arguments{run, batch_sums_.data()};
    const u32 strips = (run.pixels + SumBatches::kStripPixels - 1) / SumBatches::kStripPixels;
    longest_launch_ms_ = max(longest_launch_ms_, sum_batches_->launch(strips * kBatches, &arguments));
  }
  return batch_sums_.download();
}

ImageSums TallyStore::image(CellRun cells, RayRange rays) {
  ImageSums sums{std::vector<Tally>(cells.count), std::vector<float>(cells.count), batch_sums(cells)};
  std::size_t first = 0;
  for (const PixelRun& run : runs_of(cells)) {
    const ResolvePixels::Arguments arguments{run, rays, pixel_sums_.data(), pixel_errors_.data()};
    longest_launch_ms_ = max(longest_launch_ms_, resolve_pixels_->launch(run.pixels, &arguments));
    pixel_sums_.download(std::span(sums.pixels).subspan(first, run.pixels));
    pixel_errors_.download(std::span(sums.relative_errors).subspan(first, run.pixels));
    first += run.pixels;
  }
  return sums;
}

void TallyStore::save(TallySnapshot& snapshot) const {
  snapshot.counts = counts();
  snapshot.ledger = ledger();
  snapshot.cells.reserve(cells_.size());
  system::prefer_huge_pages(snapshot.cells.data(), cells_.size() * sizeof(Tally));
  snapshot.cells.resize(cells_.size());
  cells_.download(snapshot.cells);
  paths_.save(snapshot.paths);
}

void TallyStore::restore(const TallySnapshot& snapshot) {
  counts_.clear();
  counts_.upload(std::array{snapshot.counts});
  ledger_.clear();
  ledger_.upload(snapshot.ledger);
  if (snapshot.cells.empty()) cells_.clear();
  cells_.upload(snapshot.cells);
  paths_.restore(snapshot.paths);
  study_cells_.clear();
}

}  // namespace fulgor::optics
