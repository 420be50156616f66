#include "optics/job/worker.hpp"

#include <algorithm>
#include <bit>

#include "device/item_runner.hpp"
#include "job/job_folder.hpp"
#include "job/scheduler/pacer.hpp"
#include "job/scheduler/packing.hpp"
#include "optics/analysis/results.hpp"
#include "optics/io/scene_file.hpp"
#include "optics/trace/shared_features.hpp"

namespace fulgor::optics {
namespace {

/// Many pixels are dark, so cells go in runs of this many: a bit for each, and then those that hold light.
constexpr std::size_t kCellsInRun = 64;

void pack_cells(std::string& bytes, const std::vector<Tally>& cells) {
  const auto is_lit = [](Tally cell) { return !cell.empty(); };
  bytes.reserve(bytes.size() + sizeof(Tally) * std::ranges::count_if(cells, is_lit) + cells.size() / 8 + 16);
  pack(bytes, u64(cells.size()));
  for (std::size_t first = 0; first < cells.size(); first += kCellsInRun) {
    std::array<Tally, kCellsInRun> lit_cells;
    std::size_t count = 0;
    u64 lit = 0;
    for (std::size_t i = 0; i < min(kCellsInRun, cells.size() - first); ++i) {
      lit |= u64(is_lit(cells[first + i])) << i;
      lit_cells[count] = cells[first + i];
      count += lit >> i;
    }
    pack(bytes, lit);
    bytes.append(reinterpret_cast<const char*>(lit_cells.data()), count * sizeof(Tally));
  }
}

void add_cells(Unpacker& reader, std::vector<Tally>& sums) {
  const auto count = reader.next<u64>();
  Unpacker::expect(sums.empty() || sums.size() == count);
  sums.resize(count);
  for (std::size_t first = 0; first < count; first += kCellsInRun)
    for (auto lit = reader.next<u64>(); lit != 0; lit &= lit - 1)
      sums.at(first + std::countr_zero(lit)) += reader.next<Tally>();
}

class RayWorker final : public Worker {
 public:
  RayWorker(Tracer& borrowed, const Workplace& place) : tracer_(borrowed), pacer_(place.pacer) {}
  RayWorker(const Model& model, const Workplace& place)
      : own_(std::make_unique<Tracer>(place.device, model, Slicing{.slice_ms = place.slice_ms})),
        tracer_(*own_),
        pacer_(place.pacer) {}

  double work(ItemRange range, std::string& /*output*/) override {
    const auto share_done = [&] { return (accounted_rays(tracer_.tallies()) - rays_held_) / double(range.count()); };
    ranges_.push_back({range.first, range.end});
    for (std::size_t next = ranges_.size() - 1; next < ranges_.size();) {
      if (next == 0) tracer_.tallies().restore({});
      const RoundEnd end =
          tracer_.run_round(ranges_[next], [&](double ms) { return pacer_.after_launch(ms, share_done); });
      if (end == RoundEnd::stopped) throw Stopped{};
      next = end == RoundEnd::finished ? next + 1 : 0;  // A round that must be repeated has spoilt the earlier ones.
    }
    rays_held_ += double(range.count());
    return tracer_.utilization();
  }

  void pack_sums(std::string& parcel) override {
    TallySnapshot sums;
    tracer_.tallies().save(sums);
    pack(parcel, tracer_.longest_launch_ms());
    pack(parcel, sums.counts);
    pack_list(parcel, sums.ledger);
    pack_list(parcel, sums.paths.rows);
    pack_list(parcel, sums.paths.bins);
    pack_cells(parcel, sums.cells);
    ranges_.clear();
    rays_held_ = 0;
  }

 private:
  std::unique_ptr<Tracer> own_;
  Tracer& tracer_;
  Pacer& pacer_;
  std::vector<RayRange> ranges_;  ///< Those in the tallies.
  double rays_held_ = 0;
};

}  // namespace

Assignment assignment_for(const Scene& scene, const Model& model, Tracer& own, const std::filesystem::path& folder) {
  return {[&](const Workplace& place) {
            return place.is_first ? std::make_unique<RayWorker>(own, place) : std::make_unique<RayWorker>(model, place);
          },
          [&] {
            JobSpec spec{"trace", scene_text(scene), checkpoint_in(folder)};
            pack(spec.extras, model.features);
            return spec.packed();
          }};
}

WorkerMaker workers_for_job(const JobSpec& spec) {
  const auto model = std::make_shared<Model>(make_model(parse_scene(spec.scene, spec.file)));
  model->features = widened(model->features, Unpacker(spec.extras).next<Features>());  // As for a sweep.
  return [model](const Workplace& place) { return std::make_unique<RayWorker>(*model, place); };
}

void add_parcel(std::string_view parcel, TallySnapshot& sums, double& longest_launch_ms) {
  for (Unpacker reader(parcel); reader.has_more();) {
    longest_launch_ms = max(longest_launch_ms, reader.next<double>());
    const TallySnapshot all_but_cells{.counts = reader.next<PathCounts>(),
                                      .ledger = reader.list<std::vector<Tally>>(),
                                      .paths{reader.list<std::vector<PathRow>>(), reader.list<std::vector<Tally>>()}};
    Unpacker::expect(sums.ledger.empty() || sums.ledger.size() == all_but_cells.ledger.size());
    sums += all_but_cells;
    add_cells(reader, sums.cells);
  }
}

}  // namespace fulgor::optics
