#include "optics/job/job.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/format.hpp"
#include "core/options.hpp"
#include "job/job_folder.hpp"
#include "job/scheduler/pacer.hpp"
#include "job/scheduler/scheduler.hpp"
#include "optics/analysis/path_results.hpp"
#include "optics/analysis/results.hpp"
#include "optics/job/allocated_job.hpp"
#include "optics/job/worker.hpp"
#include "optics/sampling/enough_rays.hpp"
#include "optics/trace/recording.hpp"

namespace fulgor::optics {
namespace {

/// A job with less to go is not worth copying its tallies for.
constexpr double kMinSecondsToGuard = 0.1;

/// A face that no ray has met may be passed over if it can add no more than this share of the error that is asked for.
constexpr double kUnseenShareOfError = 0.25;

/// From one round to the next. The second round can then fill a large card, and so tell its true speed.
constexpr double kMaxGrowth = 65536;

/// The first of the ray counts 1024, 1536, 2048, 3072 and so on that is not below `rays`.
/// `target_error` is tested at these alone, so where a job stops does not depend on its rounds.
u64 next_test_count(u64 rays) {
  const u64 power = std::bit_ceil(max(rays, 1024ULL));
  return power > 1024 && rays <= power / 4 * 3 ? power / 4 * 3 : power;
}

/// Keeps three binary digits, since Sobol points are most even in runs of a power of two.
u64 roundish(u64 count) {
  const int dropped = max(std::bit_width(count) - 3, 0);
  return count >> dropped << dropped;
}

class Job {
 public:
  Job(const Model& model, Checkpoint& state, Device& device, Slicing slicing, const RunOptions& options,
      const std::function<void(const Checkpoint&)>& keep, const Sharing& sharing)
      : model_(model),
        state_(state),
        device_(&device),
        keep_(keep),
        sharing_(sharing),
        tracer_(std::make_unique<Tracer>(device, model, slicing)),
        pacer_(options, device.is_gpu()),
        earlier_seconds_(state.solve_seconds),
        traced_(state.done) {
    if (!state.tallies.ledger.empty()) roll_back();
  }

  Result run() {
    state_.finished = false;
    if (keep_ && state_.done.count() == 0)
      keep_(state_);  // So that there is something to resume from the first moment.
    pacer_.restart();
    try {
      const Ending ending = run_rounds();
      PathSnapshot paths;
      tracer_->tallies().paths().save(paths);
      Result result = traced_.count() > 0 ? collect_result(model_, tracer_->tallies(), traced_, paths) : Result{};
      result.seconds.solve = earlier_seconds_ + pacer_.seconds();
      result.ending = ending;
      state_.finished = ending == Ending::finished || ending == Ending::target_error;
      if (keep_ && traced_.end != state_.done.end) take_snapshot();
      describe(result);
      if (traced_.count() > 0) add_path_rays(model_, paths, result);
      if (state_.finished) record_rays(result);
      diagnostics_.report_to(result);
      return result;
    } catch (const DeviceError&) {
      state_.finished = false;
      if (keep_ && snapshot_is_whole_) keep_(state_);
      throw;
    }
  }

 private:
  [[nodiscard]] Ending stop_cause() const { return pacer_.is_interrupted() ? Ending::interrupted : Ending::time_limit; }

  Ending run_rounds() {
    if (!state_.scene.trace.rays && !choose_rays()) return stop_cause();
    check_shard(state_);
    planned_ = rays_of(state_.scene, state_.shard);
    if (state_.done.count() == 0) state_.done = {planned_.first, planned_.first};
    if (traced_.count() == 0) traced_ = state_.done;
    if (traced_.first != planned_.first || traced_.end > planned_.end) {  // The pilot's rays are another shard's.
      tracer_->tallies().paths().forget_ceiling();
      roll_back();
    }

    // Rounds start small, in case each tree is huge, and grow until they last seconds.
    for (double size = kBatches; traced_.end < planned_.end;) {
      if (has_met_target()) return Ending::target_error;
      if (!pacer_.may_go_on()) return stop_cause();
      // Each test of a target needs the sums of all devices, which the first few rays are not worth.
      if (sharing_.pool != nullptr && (!model_.settings.target_error || pacer_.snapshot.is_due())) return share_rays();
      const Stopwatch watch;
      const u64 start = traced_.end;
      if (!trace_to(round_end(size))) return stop_cause();
      const auto rays = double(traced_.end - start);
      // Idle lanes could have taken more rays in the same time, so a round that one long path draws out still grows.
      size = std::clamp(rays * pacer_.round_seconds() / (watch.seconds() * tracer_->utilization()), 1.0,
                        kMaxGrowth * max(size, rays));
      const double seconds_left = double(planned_.end - traced_.end) * watch.seconds() / rays;
      if (sharing_.pool == nullptr && seconds_left > kMinSecondsToGuard && pacer_.snapshot.is_due()) keep_rounds();
    }
    return Ending::finished;
  }

  /// While the pool of workers has the rays, the job's sums are those of `state_`. In the end they are on the device
  /// too.
  Ending share_rays() {
    if (traced_.end != state_.done.end) take_snapshot();
    const Scheduling scheduling{
        .first_items = kBatches,
        .most_growth = kMaxGrowth,
        .parcel_bytes = sizeof(Tally) * kBatches * model_.cell_count,
        .take_sums = [&](std::string_view parcel) { add_parcel(parcel, state_.tallies, state_.longest_launch_ms); }};
    Ending ending{};
    {
      Scheduler scheduler(*sharing_.pool, assignment_for(state_.scene, model_, *tracer_, sharing_.folder), scheduling,
                          pacer_);
      ending = scheduler.wait_ready() ? deal_stretches(scheduler) : stop_cause();
      if (scheduler.has_lost(0)) move_to_cpu();
      diagnostics_ = scheduler.diagnostics;
    }
    roll_back();
    return ending;
  }

  Ending deal_stretches(Scheduler& scheduler) {
    while (pacer_.may_go_on()) {
      const u64 end = scheduler.assign({traced_.end, next_halt()}, {planned_.first, planned_.end});
      if (end == traced_.end) break;
      traced_.end = state_.done.end = end;
      state_.devices.insert(scheduler.devices_used.begin(), scheduler.devices_used.end());
      state_.solve_seconds = earlier_seconds_ + pacer_.seconds();
      if (end == planned_.end) return Ending::finished;
      if (is_test_due()) {
        if (scheduler.has_lost(0)) move_to_cpu();
        roll_back();
        if (has_met_target()) return Ending::target_error;
      }
      if (keep_ && pacer_.may_go_on() && pacer_.checkpoint.is_due()) pacer_.checkpoint.run([&] { keep_(state_); });
    }
    return stop_cause();
  }

  /// The sums still have to become images when the job's own device is lost.
  void move_to_cpu() {
    if (spare_) return;
    spare_ = open_device({.device = "cpu"}).device;
    device_ = spare_.get();
    tracer_ = std::make_unique<Tracer>(*device_, model_, Slicing{});
  }

  /// The pilot ranges are fixed, so the count depends neither on timing nor on the shard.
  bool choose_rays() {
    const RayBudget& budget = state_.budget;
    const double most_segments = device_->is_gpu() ? budget.gpu_segments : budget.cpu_segments;
    planned_.end = u64(budget.most_rays);
    for (const u64 pilot : {1, 32, 1024}) {
      if (!trace_to(pilot)) return false;
      const double affordable = most_segments * double(pilot) / double(tracer_->tallies().counts().segments);
      planned_.end = affordable >= budget.most_rays ? u64(budget.most_rays) : max(roundish(u64(affordable)), pilot);
      if (planned_.end <= kBatches * pilot) break;
    }
    state_.scene.trace.rays = planned_.end;
    return true;
  }

  /// No ray from here on may be traced before all below are.
  [[nodiscard]] u64 next_halt() const {
    return model_.settings.target_error ? min(next_test_count(traced_.end + 1), planned_.end) : planned_.end;
  }

  [[nodiscard]] u64 round_end(double size) const {
    const u64 most = next_halt();
    if (double(traced_.end) + 1.5 * size >= double(most)) return most;
    // Packets are most coherent in long runs of rays that start at a multiple of their length.
    // And a GPU takes twice as long for a few more trees than it has lanes.
    if (const u32 lanes = tracer_->lanes().threads(); size > lanes && size < 2.0 * lanes) size = lanes;
    const u64 unit = std::bit_floor(u64(size) / 2 + 1);
    return (traced_.end + u64(size)) / unit * unit;
  }

  /// Returns false if the job was stopped. The unfinished round is then discarded.
  bool trace_to(u64 end) {
    // Progress goes by power and not by rays, so that it moves within a single huge tree as well.
    const auto share_done = [&] { return accounted_rays(tracer_->tallies()) / double(planned_.count()); };
    for (;;) {
      const RoundEnd outcome =
          tracer_->run_round({traced_.end, end}, [&](double ms) { return pacer_.after_launch(ms, share_done); });
      if (outcome == RoundEnd::finished) break;
      roll_back();
      if (outcome == RoundEnd::stopped) return false;
    }
    traced_.end = end;
    if (end < planned_.end) tracer_->tallies().paths().lower_ceiling();
    return true;
  }

  void roll_back() {
    tracer_->tallies().restore(state_.tallies);
    traced_ = state_.done;
  }

  void take_snapshot() {
    snapshot_is_whole_ = false;
    tracer_->tallies().save(state_.tallies);
    state_.done = traced_;
    state_.devices.insert(device_->name());
    state_.solve_seconds = earlier_seconds_ + pacer_.seconds();
    state_.longest_launch_ms = max(state_.longest_launch_ms, tracer_->longest_launch_ms());
    snapshot_is_whole_ = true;
  }

  void keep_rounds() {
    pacer_.snapshot.run([&] { take_snapshot(); });
    if (keep_ && pacer_.checkpoint.is_due()) pacer_.checkpoint.run([&] { keep_(state_); });
  }

  /// The worst of the detectors that `target_error` is for.
  struct Convergence {
    double relative_error = 0;  ///< Infinite while one of them is dark.
    RaysNeeded needed;
  };

  Convergence convergence() {
    const TraceSettings& trace = model_.settings;
    Convergence worst;
    for (const DetectorLayout& detector : model_.detectors) {
      if (!trace.for_detector.empty() && trace.for_detector != detector.name) continue;
      const auto [power, error] = light_of_interest(model_, detector, tracer_->tallies(), traced_);
      worst.relative_error =
          max(worst.relative_error, power > 0 ? error / power : std::numeric_limits<double>::infinity());
      if (worst.relative_error > *trace.target_error) continue;
      RaysNeeded needed = rays_to_meet_all_faces(model_, detector, kUnseenShareOfError * *trace.target_error * power);
      if (needed.count > worst.needed.count) worst.needed = std::move(needed);
    }
    return worst;
  }

  void warn_unless_converged() {
    const auto [error, needed] = convergence();
    if (const double target = *model_.settings.target_error; error > target)
      diagnostics_.warn(
          "", formatted("The relative error is {:.2g}, and target_error = {:g} was not reached.", error, target),
          "Resume with a larger trace.rays.");
    else if (needed.count > double(traced_.count()))
      diagnostics_.warn(
          "",
          formatted("Few rays can have met {}, so its light may be missing from the result and its error.",
                    needed.face),
          formatted("Resume with trace.rays = {:.1e}.", 1.05 * needed.count));
  }

  [[nodiscard]] bool is_test_due() const {
    return model_.settings.target_error && next_test_count(traced_.end) == traced_.end;
  }

  bool has_met_target() {
    if (!is_test_due()) return false;
    const auto [error, needed] = convergence();
    return error <= model_.settings.target_error && needed.count <= double(traced_.count());
  }

  /// Last of all, since it spoils the tallies on the device.
  void record_rays(Result& result) {
    for (int i = 0; i < std::ssize(model_.detectors); ++i) {
      DetectorResult& detector = result.detectors.at(model_.detectors[i].name);
      if (!model_.detectors[i].exports_rays() || detector.power == 0) continue;
      try {
        detector.rays = record_arrivals(*device_, model_, *tracer_, i, traced_, detector.power,
                                        [&](double ms) { return pacer_.after_launch(ms, [] { return 1.0; }); });
      } catch (const OutOfMemory& error) {
        diagnostics_.warn("", error.what(), "Lower most_rays.");
      }
    }
  }

  void describe(Result& result) {
    result.device = sharing_.pool != nullptr ? devices_of(*sharing_.pool) : device_->name();
    result.plan = state_.plan;
    result.rays_planned = planned_.count();
    result.longest_launch_ms = max(state_.longest_launch_ms, tracer_->longest_launch_ms());
    if (tracer_->is_short_of_memory())
      diagnostics_.note(
          "",
          formatted("The device was short of memory, so only {} threads ran. That changes the time and not the result.",
                    tracer_->lanes().threads()));
    if (model_.settings.target_error && result.ending == Ending::finished) warn_unless_converged();
    if (const Shard shard = state_.shard; shard.count > 1)
      diagnostics_.note("",
                        formatted("This is shard {}/{}: an estimate from its own rays. Merge all shards for the whole.",
                                  shard.index, shard.count));
    note_mixed_devices(state_.devices, diagnostics_);
  }

  const Model& model_;
  Checkpoint& state_;
  std::shared_ptr<Device> spare_;
  Device* device_;
  const std::function<void(const Checkpoint&)>& keep_;
  const Sharing& sharing_;
  std::unique_ptr<Tracer> tracer_;
  Pacer pacer_;
  double earlier_seconds_;
  RayRange planned_;
  RayRange traced_;  ///< The finished rounds on the device. `state_` may lag behind them.
  bool snapshot_is_whole_ = true;
  Diagnostics diagnostics_;
};

}  // namespace

void check_fit(const Checkpoint& state, const Model& model) {
  const TallySnapshot& tallies = state.tallies;
  const auto& rays = state.scene.trace.rays;
  if (state.done.count() == 0 && tallies.ledger.empty() && tallies.cells.empty()) return;
  if (rays && state.done.first == rays_of(state.scene, state.shard).first && state.done.end > state.done.first &&
      tallies.ledger.size() == model.account_count() &&
      tallies.cells.size() == std::size_t{kBatches} * model.cell_count && tallies.paths.fits(model)) {
    if (state.done.end <= rays_of(state.scene, state.shard).end) return;
    throw InputError(state.scene.trace.origin.of("rays"),
                     formatted("rays is {}, but {} have been traced already", *rays, state.done.end),
                     "Give more, or trace the scene anew");
  }
  throw InputError(state.scene.origin.place, "the checkpoint's tallies do not fit its scene", "Trace the scene anew");
}

void check_shard(const Checkpoint& state) {
  const auto [index, count] = state.shard;
  const TraceSettings& trace = state.scene.trace;
  const std::string asked = formatted("{} is {}/{}", option("shard"), index, count);
  check_shard(state.shard);
  if (trace.rays && count > *trace.rays)
    throw InputError("", formatted("{}, but there are only {} rays", asked, *trace.rays), "Use fewer shards");
  if (trace.target_error && count > 1)
    throw InputError(trace.origin.of("target_error"), "a shard cannot know when the whole has reached target_error",
                     formatted("Remove target_error, or {}", option("shard")));
}

RayRange rays_of(const Scene& scene, Shard shard) {
  const auto rays = u64(scene.trace.rays.value());
  return {rays * shard.index / shard.count, rays * (shard.index + 1) / shard.count};
}

Result run_job(const Model& model, Checkpoint& state, Device& device, Slicing slicing, const RunOptions& options,
               const std::function<void(const Checkpoint&)>& keep, const Sharing& sharing) {
  check_shard(state);
  check_fit(state, model);
  if (state.scene.trace.allocate == Allocate::automatic)
    return run_allocated(model, state, device, slicing, options, keep, sharing);
  const Stopwatch setup;
  Job job(model, state, device, slicing, options, keep, sharing);
  const double compile_seconds = device.is_gpu() ? setup.seconds() : 0;
  Result result = job.run();
  result.seconds.compile = compile_seconds;
  return result;
}

}  // namespace fulgor::optics
