#include "optics/trace/tracer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include "optics/kernel/share.hpp"
#include "optics/kernel/tree_walker.hpp"
#include "optics/trace/streams/stream.hpp"

namespace fulgor::optics {
namespace {

/// Lanes work at least this long before they stop to share their work.
constexpr double kPatienceMs = 0.3;

/// Windows may treat launches that are queued together as one.
constexpr double kMaxQueuedMs = 16;

/// CPU threads must not write to one cache line, or to the two that are fetched together.
constexpr u32 kCpuEntryQuads = 16;

u64 nanoseconds(double ms) { return u64(ms * 1e6); }

std::unique_ptr<Kernel> load_with_helpers(Device& device, const WalkKernel& walk) {
  device.prepare(std::array{walk.source, share_kernel(), resolve_pixels_kernel(), sum_batches_kernel(),
                            gather_paths_kernel(), drop_paths_kernel()});
  return device.load(walk.source);
}

}  // namespace

LaneShape wanted_lanes(const Device& device, const Kernel& loaded, const WalkKernel& walk, u32 levels) {
  const bool is_gpu = device.is_gpu();
  const u32 each = is_gpu ? 1 : walk.lanes_per_cpu_thread;
  return {.count = each * loaded.resident_lanes(),
          .levels = levels,
          .entry_quads = is_gpu || each > 1 ? walk.entry_quads : max(walk.entry_quads, kCpuEntryQuads),
          .trail_steps = walk.trail_steps,
          .fewest = is_gpu ? walk.source.block_lanes : each,
          .per_thread = each,
          .has_streams = !is_gpu && walk.has_streams};
}

Tracer::Tracer(Device& device, const Model& model, Slicing slicing)
    : Tracer(device, model, slicing, walk_kernel(model, slicing.widest_packet)) {}

Tracer::Tracer(Device& device, const Model& model, Slicing slicing, const WalkKernel& walk)
    : model_(model),
      slice_ms_(slicing.slice_ms),
      // A look at the clock takes a CPU a third as long as a step.
      steps_between_checks_(std::bit_floor(std::clamp(2048 / model.longest_step, 1U, device.is_gpu() ? 16U : 128U))),
      sorting_(device.is_gpu() ? slicing.sorting : Sorting::never),
      walk_(load_with_helpers(device, walk)),
      share_(device.load(share_kernel())),
      tallies_(device, model),
      scene_(device, model.block.size(), "the scene's tables"),
      bulk_(device, 0, "the scene's meshes and measured data"),
      tuning_(device, model.tuning.size(), "the scene's tables"),
      next_ticket_(device, 1, "the scene's tables"),
      controls_(device, kMaxQueuedSlices, "the scene's tables"),
      lanes_(device, wanted_lanes(device, *walk_, walk, min(slicing.stack_levels, most_stack_levels(model)))) {
  scene_.upload(model.block);
  bulk_.make_room(model.bulk.size());
  bulk_.upload(model.bulk);
  retune();
}

void Tracer::retune() {
  tuning_.grow(model_.tuning.size());
  tuning_.upload(model_.tuning);
}

Round Tracer::plan_round(RayRange rays) const {
  // A packet's tickets should be those of one stratum, so a large round starts with a few that give no ray.
  constexpr u64 kRaysOfStrata = u64{kBatches} << SobolStrata::kPointBits;
  const u64 start = rays.count() < 16 * kRaysOfStrata ? rays.first : rays.first / kRaysOfStrata * kRaysOfStrata;
  const u64 rows = (rays.end - start + kBatches - 1) / kBatches;
  const u32 row_bits = std::clamp<u32>(std::bit_width(rows) - 1, 0, 16);
  const u64 blocks = (rows + (1ULL << row_bits) - 1) >> row_bits;
  // Tickets are taken many at a time where rays are so many that one counter could not keep up.
  const u32 warp = tallies_.is_on_gpu() ? kGpuWarpSize : 1;
  const u32 at_once = lanes().has_streams
                          ? u32(std::clamp<u64>(rays.count() / (8ULL * lanes().count), 1, Stream::kMaxRays))
                          : warp * u32(std::clamp<u64>(rays.count() / (64ULL * lanes().count), 1, 16));
  return {rays, start, (blocks << row_bits) * kBatches, row_bits, at_once};
}

SortingTrials::Slice Tracer::plan_slice(u64 busy_lanes) const {
  if (sorting_ != Sorting::if_faster) return {sorting_ == Sorting::always, slice_ms_};
  // Sorting lengthens each step, and that is all that counts where few lanes have work.
  if (2 * busy_lanes < lanes().count) return {false, slice_ms_};
  const auto [sorts, most_ms] = trials_.next();
  return {sorts, min(most_ms, slice_ms_)};
}

Schedule Tracer::schedule(const Round& round, SortingTrials::Slice slice, double patience_ms) const {
  Schedule schedule{.round = round,
                    .next_ticket = next_ticket_.data(),
                    .slice_ns = nanoseconds(slice.most_ms),
                    .patience_ns = nanoseconds(min(patience_ms, slice.most_ms)),
                    .steps_between_checks = steps_between_checks_,
                    .sorts = slice.sorts,
                    .has_pending_scatter = model_.features.scatter};
  lanes_.lend_to(schedule);
  return schedule;
}

double Tracer::note_launches(const std::vector<double>& times) {
  longest_launch_ms_ = max(longest_launch_ms_, std::ranges::max(times));
  return std::reduce(times.begin(), times.end());
}

double Tracer::run_slices(const Schedule& schedule, Recorder recorder, u32 count, SliceControl& control) {
  controls_.clear();
  Tallies tallies = tallies_.view();
  tallies.recorder = recorder;
  if (recorder.detector) tallies.paths = {};
  const double ms = std::visit(
      [&]<class Real>(SceneView<Real> view) {
        view.block = scene_.data();
        view.bulk = bulk_.data();
        view.tuning = tuning_.data();
        std::vector<WalkArguments<Real>> slices(count, {model_.features, view, tallies, schedule});
        std::vector<const void*> arguments(count);
        for (u32 i = 0; i < count; ++i) {
          slices[i].schedule.control = controls_.data() + i;
          slices[i].schedule.previous = i > 0 ? controls_.data() + i - 1 : nullptr;
          arguments[i] = &slices[i];
        }
        return note_launches(walk_->launch_each(lanes().threads(), arguments));
      },
      model_.view);
  const std::vector<SliceControl> ended = controls_.download();
  control = *std::find_if(ended.begin(), ended.begin() + count - 1,
                          [&](const SliceControl& slice) { return schedule.needs_host(slice); });
  control.segments =
      std::transform_reduce(ended.begin(), ended.end(), 0ULL, std::plus(), std::mem_fn(&SliceControl::segments));
  return ms;
}

double Tracer::share_work(const Schedule& schedule, const SliceControl& control) {
  if (control.idle_count == 0 || control.donor_count == 0) return 0;
  const Share::Arguments arguments{schedule, control.donor_count, control.idle_count};
  return note_launches({share_->launch(control.donor_count, &arguments)});
}

RoundEnd Tracer::run_round(RayRange rays, const std::function<bool(double)>& after_slice, Recorder recorder) {
  const Round round = plan_round(rays);
  const auto queued = u32(std::clamp(kMaxQueuedMs / slice_ms_, 1.0, double(kMaxQueuedSlices)));
  next_ticket_.clear();
  double patience_ms = kPatienceMs;
  double total_ms = 0;
  double busy_ms = 0;
  bool lets_trees_end = tallies_.is_on_gpu() && rays.count() >= 4ULL * lanes().count;
  for (u64 busy_lanes = rays.count();;) {
    const Schedule now = schedule(round, plan_slice(busy_lanes), patience_ms);
    SliceControl control{};
    double ms = run_slices(now, recorder, queued, control);
    if (2 * busy_lanes >= lanes().count && !now.are_many(control.idle_count))
      trials_.note(ms, double(control.segments),
                   !model_.features.scatter && 2 * control.lanes_in_step >= lanes().count);
    // Sharing breaks up packets, and takes many launches. So where each lane has traced several trees, the last ones
    // first get the time of an average tree.
    const bool waits = now.are_many(control.idle_count) && std::exchange(lets_trees_end, false);
    if (!waits) ms += share_work(now, control);
    total_ms += ms;
    busy_ms += ms * min(double(busy_lanes) / lanes().count, 1.0);
    busy_lanes = lanes().count - control.idle_count + control.donor_count;
    utilization_ = total_ms > 0 ? busy_ms / total_ms : 1;

    const bool goes_on = after_slice(ms);
    if (control.shortage != 0) tallies_.paths().lower_ceiling();
    if (control.shortage == kShortOfPathRows) {
      lanes_.forget_work();
      return goes_on ? RoundEnd::must_repeat : RoundEnd::stopped;
    }
    if (control.idle_count == lanes().count) return RoundEnd::finished;
    if (!goes_on) {
      lanes_.forget_work();
      return RoundEnd::stopped;
    }
    if (control.shortage == kShortOfStack && !lanes_.deepen()) return RoundEnd::must_repeat;
    if (waits)
      patience_ms = max(total_ms * lanes().count / double(rays.count()), kPatienceMs);
    else  // Paths that never branch cannot be shared, so do not keep stopping for them.
      patience_ms = control.donor_count > 0 ? kPatienceMs : min(2 * patience_ms, slice_ms_);
  }
}

bool Tracer::run_afresh(RayRange rays, const std::function<bool(double)>& after_slice) {
  RoundEnd end = RoundEnd::must_repeat;
  while (end == RoundEnd::must_repeat) {
    tallies_.restore({});
    end = run_round(rays, after_slice);
  }
  return end == RoundEnd::finished;
}

}  // namespace fulgor::optics
