// The part of a lane's observer that tells paths and faces apart.
#pragma once

#include "optics/kernel/arrival.hpp"
#include "optics/kernel/path_table.hpp"
#include "optics/kernel/study.hpp"

namespace fulgor::optics {

template <class Real>
class PathObserver {
 public:
  HOST_DEVICE PathObserver(const PathTableView& table, const Study& study, const Trails& trails, u32 lane)
      : table_(table), study_(study), trails_(trails), lane_(lane) {}

  HOST_DEVICE void start(Features has, int source) {
    if (has.paths) trails_.at(lane_, 0) = source;
  }

  template <class Light>
  HOST_DEVICE void begin(Features has, const SceneView<Real>& scene, const Ray<Real, Light>& ray) {
    if (!has.study) return;
    const Survey& survey = study_.survey;
    // A draft needs no errors of its sums, and one huge tree would put all lanes on the cells of one batch.
    batch_ = survey.is_draft ? lane_ % kBatches : ray.root.batch();
    const int label = has.scatter && ray.is_pending_scatter() ? scene.label_of(ray.face) : ray.history.last_scatter;
    constexpr u32 kStepsPerCount = 8;
    if (survey.is_draft && label >= 0 && mix(ray.key + ray.next_child) % kStepsPerCount == 0)
      survey.add(batch_, Survey::cell_of(label, kStepsAfter), to_tally(Real(kStepsPerCount)));
  }

  template <class Light>
  HOST_DEVICE void leave(Features has, const SceneView<Real>& scene, const Ray<Real, Light>& ray) {
    if (has.paths && ray.hits - 1 < kTrailSteps - 1)
      trails_.at(lane_, ray.hits) = Event::of(scene.label_of(ray.face), ray.history.last_kind()).bits;
  }

  template <class Light>
  HOST_DEVICE void meet(Features has, const SceneView<Real>& scene, const Ray<Real, Light>& ray) {
    if (!keeps_arrivals(has)) return;
    const Survey& survey = study_.survey;
    const u32 cell = Survey::cell_of(scene.label_of(ray.face), side_index(ray.face));
    survey.add(batch_, cell + kAllArrivals, to_tally(ray.power));
    if (ray.history.last_scatter < 0) survey.add(batch_, cell + kUnscatteredArrivals, to_tally(ray.power));
  }

  /// Whether this lane has found the path table full.
  HOST_DEVICE bool has_overflowed() const { return has_overflowed_; }

 protected:
  HOST_DEVICE u32 lane() const { return lane_; }

  HOST_DEVICE void note_absorbed(Features has, int account, Tally amount) const {
    if (keeps_arrivals(has) && account >= kFirstObject)
      study_.survey.add(batch_, study_.survey.cell_of_account(account), amount);
  }

  /// Adds to the path table a ray that arrives at a detector after `events` events.
  template <class Light>
  HOST_DEVICE void note_arrival(Features has, DetectorId detector, const DetectorGrid<Real>& grid, Spot<Real> spot,
                                u32 events, const Ray<Real, Light>& ray) {
    const Tally amount = to_tally(ray.power);
    const u64 key = events < kTrailSteps ? key_of_path(ray.history, events, detector.get()) : ~0ULL;
    if (has.study && study_.path_images.count > 0)
      study_.path_images.add(key, spot.column(grid.columns), spot.row(grid.rows), ray.power);
    if (has.study && study_.survey.is_draft) credit_faces(min(events, kTrailSteps - 1), ray.power);
    if (table_.slots == nullptr) return;

    const PathBins bins = table_.layout.of(ray.history, detector.get());
    if (key > table_.ceiling) {
      for (const u32 bin : bins.bins)
        if (bin != kNoBin) atomic_add(table_.bins[bin * kBatches + ray.root.batch()], amount);
      return;
    }
    PathRow* row = table_.row_of(key, [&](PathRow& fresh) {
      fresh.key = key;
      fresh.path = ray.history.path;
      fresh.bins = bins;
      fresh.events = events;
      NO_UNROLL
      for (u32 step = 0; step <= events; ++step) fresh.trail[step] = trails_.at(lane_, step);
    });
    if (row == nullptr) {
      has_overflowed_ = true;
      return;
    }
    const Spot<Real> coarse{spot.x * kMapSide / Real(grid.columns), spot.y * kMapSide / Real(grid.rows)};
    atomic_add(row->batches[ray.root.batch()], amount);
    atomic_add(row->map[coarse.pixel(kMapSide, kMapSide)], amount);
    u64& example_ray = row->example_rays[ray.root.index_low % kExampleRays];
    if (cached_load(example_ray) < ~ray.root.index()) atomic_max(example_ray, ~ray.root.index());
  }

 private:
  HOST_DEVICE bool keeps_arrivals(Features has) const {
    return has.study && study_.survey.cells != nullptr && !study_.survey.is_draft;
  }

  HOST_DEVICE void credit_faces(u32 events, Real power) const {
    const Survey& survey = study_.survey;
    const Tally squared = to_tally(min(square(power * survey.scale), Real(0x1p40)));
    NO_UNROLL
    for (u32 step = 1; step <= events; ++step) {
      const Event event{trails_.at(lane_, step)};
      if (step == 1) survey.add(batch_, Survey::cell_of(event.label(), kPowerViaFirst), to_tally(power));
      if (event.kind() != kScatter) continue;
      survey.add(batch_, Survey::cell_of(event.label(), kPowerVia), to_tally(power));
      survey.add(batch_, Survey::cell_of(event.label(), kSquaresVia), squared);
    }
  }

  const PathTableView& table_;
  const Study& study_;
  const Trails& trails_;
  u32 lane_;
  u32 batch_ = 0;
  bool has_overflowed_ = false;
};

}  // namespace fulgor::optics
