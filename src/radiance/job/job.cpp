#include "radiance/job/job.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/hash.hpp"
#include "core/words.hpp"
#include "io/stored/disk_cache.hpp"
#include "job/job_folder.hpp"
#include "job/scheduler/open_device.hpp"
#include "job/scheduler/pacer.hpp"
#include "job/scheduler/scheduler.hpp"
#include "radiance/job/worker.hpp"
#include "radiance/solve/results.hpp"
#include "radiance/solve/sensor_warnings.hpp"

namespace fulgor::radiance {
namespace {

std::uint64_t rays_in(const Model& model, BundleRange bundles) {
  std::uint64_t rays = 0;
  for (const Probe& probe : model.probes) {
    const BundleRange own = bundles_within(probe, bundles);
    rays += probe.first_ray_of(own.end) - probe.first_ray_of(own.first);
  }
  return rays;
}

class RadianceJob {
 public:
  RadianceJob(const Model& model, JobState& state, Device& device, const RunOptions& run, const JobOptions& options)
      : model_(model),
        state_(state),
        options_(options),
        planned_(bundles_of(model, state.shard)),
        pacer_(run, device.is_gpu()),
        runner_(device, slice_ms_for(run, device), [this](double ms) { return after_launch(ms); }) {}

  Result run() {
    WorkerPool* const pool = options_.sharing.pool;
    Ending ending = Ending::finished;
    try {
      if (state_.done.end < planned_.end && pool != nullptr) share_bundles(*pool);
      if (state_.done.end < planned_.end) solve();
      state_.finished = true;
    } catch (const Stopped&) {
      ending = pacer_.is_interrupted() ? Ending::interrupted : Ending::time_limit;
    } catch (const DeviceError&) {
      keep();
      throw;
    }
    keep();
    Result result = result_of(model_, state_);
    result.ending = ending;
    result.device = pool != nullptr ? devices_of(*pool) : runner_.device.name();
    result.seconds.compile = runner_.device.is_gpu() ? setup_.compile + runner_.compile_seconds : 0;
    result.seconds.tables = setup_.tables;
    Diagnostics diagnostics = pool_diagnostics_;
    if (const auto [index, count] = state_.shard; count > 1)
      diagnostics.note("", formatted("This is shard {}/{}. Merge all shards for the whole.", index, count));
    note_mixed_devices(state_.devices, diagnostics);
    diagnostics.report_to(result);
    return result;
  }

 private:
  void solve() {
    const Stopwatch watch;
    Solver solver(model_, runner_, options_.tables, options_.engine);
    setup_.tables = watch.seconds() - runner_.compile_seconds;
    state_.findings = solver.findings;
    const auto locks = lock_large(runner_.device, parts_of(model_, state_.records, {state_.done.end, planned_.end}));
    const double earlier_seconds = state_.solve_seconds;
    pacer_.restart();
    is_solving_ = true;
    solver.solve({state_.done.end, planned_.end}, state_.records, [&](u64 end, const WalkCounts& counts) {
      state_.done.end = end;
      state_.counts += counts;
      const Probe& probe = *std::prev(std::ranges::lower_bound(model_.probes, end, {}, &Probe::first_bundle));
      if (counts.crossings > 0) state_.blind_sensors.erase(probe.sensor.name);
      state_.devices.insert(runner_.device.name());
      state_.solve_seconds = earlier_seconds + pacer_.seconds();
      if (end < planned_.end && pacer_.checkpoint.is_due()) pacer_.checkpoint.run([&] { keep(); });
    });
  }

  /// Each device makes its own tables and groups, which follow from the model alone. Throws Stopped.
  void share_bundles(WorkerPool& pool) {
    // One bundle may see nothing and the next a flame, so ranges grow warily.
    const Scheduling scheduling{
        .first_items = 1,
        .most_growth = 4,
        .take_output = [&](ItemRange range,
                           std::string_view output) { add_output(model_, {range.first, range.end}, output, state_); },
        .take_sums = [&](std::string_view parcel) { add_parcel(model_, parcel, state_); }};
    const auto locks = lock_large(runner_.device, parts_of(model_, state_.records, {state_.done.end, planned_.end}));
    Scheduler scheduler(pool, assignment_for(model_, state_, options_, setup_), scheduling, pacer_);
    if (!scheduler.wait_ready()) throw Stopped{};
    const double earlier_seconds = state_.solve_seconds;
    pacer_.restart();
    while (state_.done.end < planned_.end) {
      const u64 end = scheduler.assign({state_.done.end, planned_.end}, {planned_.first, planned_.end});
      pool_diagnostics_ = scheduler.diagnostics;
      if (end == state_.done.end) throw Stopped{};
      state_.done.end = end;
      state_.devices.insert(scheduler.devices_used.begin(), scheduler.devices_used.end());
      state_.solve_seconds = earlier_seconds + pacer_.seconds();
      if (end < planned_.end && pacer_.checkpoint.is_due()) pacer_.checkpoint.run([&] { keep(); });
    }
  }

  /// The time limit is for the rays. If it counted the tables too, a job that was resumed under it might never end.
  bool after_launch(double ms) {
    if (!is_solving_) pacer_.restart();
    pacer_.after_launch(
        ms, [&] { return double(state_.done.end - planned_.first) / double(planned_.end - planned_.first); });
    return is_solving_ ? pacer_.may_go_on() : !pacer_.is_interrupted();
  }

  void keep() {
    state_.longest_launch_ms = max(state_.longest_launch_ms, runner_.longest_launch_ms);
    if (options_.keep) options_.keep(state_);
  }

  const Model& model_;
  JobState& state_;
  const JobOptions& options_;
  BundleRange planned_;
  Pacer pacer_;
  ItemRunner runner_;
  bool is_solving_ = false;
  Seconds setup_;
  Diagnostics pool_diagnostics_;
};

}  // namespace

std::uint64_t JobState::rays_done(const Model& model) const { return rays_in(model, done); }

BundleRange bundles_of(const Model& model, Shard shard) {
  check_shard(shard);
  return {model.bundles() * shard.index / shard.count, model.bundles() * (shard.index + 1) / shard.count};
}

JobState new_job(const Model& model, Shard shard) {
  const u64 first = bundles_of(model, shard).first;
  JobState state{{.shard = shard, .done{first, first}}, empty_records(model)};
  for (const Probe& probe : model.probes) state.blind_sensors.insert(probe.sensor.name);
  return state;
}

Result run_job(const Model& model, JobState& state, Device& device, const RunOptions& run, const JobOptions& options) {
  return RadianceJob(model, state, device, run, options).run();
}

Result result_of(const Model& model, JobState& state) {
  Hash digest;
  for (const std::span<float> part : parts_of(model, state.records, state.done)) digest.add(part);
  Result result{.digest = digest.hex(),
                .method = model.settings.method,
                .points = std::int64_t(model.axis.points.size()),
                .groups = state.findings.groups,
                .wing = model.settings.wing,
                .rays = state.rays_done(model),
                .rays_planned = rays_in(model, bundles_of(model, state.shard)),
                .crossings = state.counts.crossings,
                .steps = state.counts.steps,
                .tables = state.findings.tables,
                .longest_launch_ms = state.longest_launch_ms,
                .seconds{.solve = state.solve_seconds}};
  Diagnostics diagnostics = model.diagnostics;
  for (std::size_t i = 0; i < model.probes.size(); ++i) {
    const Probe& probe = model.probes[i];
    if (const BundleRange own = bundles_within(probe, state.done); own.first > 0 || own.end < probe.bundles()) continue;
    SensorResult& sensor = result.sensors[probe.sensor.name] = sensor_result(model, probe, std::move(state.records[i]));
    if (const auto error = state.findings.group_errors.find(probe.sensor.name);
        error != state.findings.group_errors.end())
      sensor.group_error = error->second;
  }
  if (state.counts.doubtful_rays > 0)
    diagnostics.warn("",
                     formatted("{} rays met triangles of a soup that cut through one another. Where their labels "
                               "disagree, those rays saw no gas.",
                               state.counts.doubtful_rays),
                     "Repair the soup.");
  warn_of_sensors(model, state.findings, state.blind_sensors, result, diagnostics);
  diagnostics.report_to(result);
  return result;
}

Result run_job(const Model& model, JobState& state, const Session& session) {
  DiskCache tables = DiskCache::for_tables();
  JobOptions options{.tables = &tables, .sharing = session.sharing};
  if (session.keep) options.keep = [&](JobState&) { session.keep(); };
  return run_job(model, state, *session.device, session.options, options);
}

}  // namespace fulgor::radiance
