#include "radiance/job/worker.hpp"

#include "io/stored/disk_cache.hpp"
#include "job/job_folder.hpp"
#include "job/scheduler/pacer.hpp"
#include "job/scheduler/packing.hpp"
#include "radiance/io/scene_file.hpp"

namespace fulgor::radiance {
namespace {

class BundleWorker final : public Worker {
 public:
  /// With no `records`, what it solves is its output.
  BundleWorker(const Model& model, std::vector<Record>* records, const JobOptions& options, const Workplace& place)
      : model_(model),
        records_(records),
        counts_(model.probes.size()),
        runner_(
            place.device, place.slice_ms,
            [this, &pacer = place.pacer](double ms) { return pacer.after_launch(ms, [&] { return share_done_; }); }),
        solver_(model, runner_, options.tables, options.engine) {}

  [[nodiscard]] const Findings& findings() const { return solver_.findings; }
  [[nodiscard]] double compile_seconds() const { return runner_.compile_seconds; }

  double work(ItemRange range, std::string& output) override {
    share_done_ = 0;
    for (std::size_t i = 0; i < model_.probes.size(); ++i) {
      const Probe& probe = model_.probes[i];
      const BundleRange own = bundles_within(probe, {range.first, range.end});
      if (own.first == own.end) continue;
      const auto arrived = [&](u64 end, const WalkCounts& counts) {
        counts_[i] += counts;
        share_done_ = double(probe.first_bundle + end - range.first) / double(range.count());
      };
      if (records_ != nullptr) {
        solver_.solve(probe, own, (*records_)[i], arrived);
        continue;
      }
      Record part(probe, model_.absorbers.size(), own);
      solver_.solve(probe, own, part, arrived);
      for (const std::span<float> values : part.parts(probe, own))
        if (!values.empty()) pack_list(output, values);
    }
    return 1;
  }

  void pack_sums(std::string& parcel) override {
    pack(parcel, runner_.longest_launch_ms);
    pack_list(parcel, counts_);
    counts_.assign(counts_.size(), {});
  }

 private:
  const Model& model_;
  std::vector<Record>* records_;
  std::vector<WalkCounts> counts_;  ///< By probe.
  double share_done_ = 0;
  ItemRunner runner_;
  Solver solver_;
};

}  // namespace

Assignment assignment_for(const Model& model, JobState& state, const JobOptions& options, Seconds& setup) {
  return {[&](const Workplace& place) {
            const Stopwatch watch;
            auto worker = std::make_unique<BundleWorker>(model, &state.records, options, place);
            if (place.is_first) {
              state.findings = worker->findings();
              setup = {.compile = worker->compile_seconds(), .tables = watch.seconds() - worker->compile_seconds()};
            }
            return worker;
          },
          [&] { return JobSpec{"radiance", state.scene, checkpoint_in(options.sharing.folder)}.packed(); }};
}

WorkerMaker workers_for_job(const JobSpec& spec) {
  return [model = std::make_shared<Model>(make_model(parse_scene(spec.scene, spec.file))),
          tables = std::make_shared<DiskCache>(DiskCache::for_tables())](const Workplace& place) {
    return std::make_unique<BundleWorker>(*model, nullptr, JobOptions{.tables = tables.get()}, place);
  };
}

void add_output(const Model& model, BundleRange bundles, std::string_view output, JobState& state) {
  Unpacker reader(output);
  for (const std::span<float> values : parts_of(model, state.records, bundles)) reader.list_into(values);
}

void add_parcel(const Model& model, std::string_view parcel, JobState& state) {
  std::vector<WalkCounts> counts(model.probes.size());
  for (Unpacker reader(parcel); reader.has_more();) {
    state.longest_launch_ms = max(state.longest_launch_ms, reader.next<double>());
    reader.list_into(std::span(counts));
    for (std::size_t i = 0; i < counts.size(); ++i) {
      state.counts += counts[i];
      if (counts[i].crossings > 0) state.blind_sensors.erase(model.probes[i].sensor.name);
    }
  }
}

}  // namespace fulgor::radiance
