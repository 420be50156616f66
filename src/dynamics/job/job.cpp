#include "dynamics/job/job.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/format.hpp"
#include "core/options.hpp"
#include "core/words.hpp"
#include "dynamics/scene/joints.hpp"
#include "job/scheduler/open_device.hpp"
#include "job/scheduler/pacer.hpp"

namespace fulgor::dynamics {
namespace {

/// Steps can turn dear at once, as when a falling block lands, and Ctrl-C waits for the batch.
constexpr std::uint64_t kMaxStepsOfBatch = 32;
constexpr std::size_t kMaxPendingBytes = 4 << 20;

std::size_t bytes_of(const History& history) {
  const auto sum = [](const auto&... arrays) { return (std::span(arrays).size_bytes() + ...); };
  return sum(history.steps, history.energy, history.frames, history.positions, history.orientations, history.velocities,
             history.spins);
}

template <std::size_t kCount>
std::array<float, kCount> in_single(const std::array<double, kCount>& values) {
  std::array<float, kCount> singles{};
  std::ranges::copy(values, singles.begin());
  return singles;
}

double step_ms_at(double share, const Checkpoint& state) {
  double left = 0;
  for (const auto& [bin, count] : state.step_time_bins) left += share * double(count);
  for (const auto& [bin, count] : state.step_time_bins) {
    left -= double(count);
    if (left <= 0) return std::min(std::exp2(double(bin) / kTimeBinsOfOctave), state.worst_step_ms);
  }
  return 0;
}

class DynamicsJob {
 public:
  DynamicsJob(const Model& model, World& world, JobState& state, const Device& device, const RunOptions& options,
              const JobHooks& hooks)
      : model_(model),
        world_(world),
        state_(state),
        device_(device),
        hooks_(hooks),
        slice_ms_(slice_ms_for(options, device)),
        pacer_(options, device.is_gpu()),
        everyone_(world.bodies()),
        earlier_seconds_(state.solve_seconds + world.usage().compile_seconds),
        earlier_replays_(state.replayed_steps) {
    for (const std::uint32_t index : model.record.bodies) recorded_.push_back(everyone_.at(index));
  }

  Result run() {
    state_.finished = false;
    if (!std::exchange(state_.has_begun, true)) {
      record(state_.pending, true);
      state_.at_start = state_.pending.energy.at(0).totals;
    }
    try {
      advance();
    } catch (const OutOfMemory&) {
      note_steps_without_reports();
      keep();
      throw;
    }
    state_.finished = state_.steps == model_.steps;
    record(state_.closing = {}, false);
    Result result = observed();
    keep();
    result.replayed_steps = state_.replayed_steps;
    result.seconds.solve = state_.solve_seconds;
    return result;
  }

 private:
  void advance() {
    std::uint64_t batch = 1;
    const auto next_stop = [&] { return hooks_.watch ? std::min(hooks_.watch(), model_.steps) : model_.steps; };
    std::uint64_t stop = next_stop();
    for (bool is_first = true; state_.steps < model_.steps && !pacer_.is_interrupted(); is_first = false) {
      const auto to_next = [&](std::uint64_t every) { return every - state_.steps % every; };
      const Stopwatch watch;
      const std::vector<StepReport> reports = world_.step(
          std::min({batch, stop - state_.steps, to_next(model_.record.every), to_next(model_.record.energy_every)}));
      const double ms_of_step = std::max(1e3 * watch.seconds() / double(reports.size()), reports.back().ms);
      batch = std::uint64_t(std::clamp(slice_ms_ / ms_of_step, 1.0, double(std::min(2 * batch, kMaxStepsOfBatch))));
      if (is_first) pacer_.restart();  // That step compiled the kernels, which the time limit does not count.
      const double ms = note(reports);
      stop = next_stop();
      if (bytes_of(state_.pending) > kMaxPendingBytes) hooks_.spill();
      if (!pacer_.after_launch(ms, [&] { return double(state_.steps) / double(model_.steps); })) break;
      if (state_.steps < model_.steps && pacer_.checkpoint.is_due()) pacer_.checkpoint.run([&] { keep(); });
    }
  }

  /// Returns the time that they took on the device.
  double note(const std::vector<StepReport>& reports) {
    double ms = 0;
    for (const StepReport& report : reports) {
      state_.pending.steps.push_back(report);
      if (std::isnan(report.ms)) continue;
      constexpr double kShortestMs = 1e-6;  // A clock may give 0, which has no logarithm.
      state_.step_time_bins[int(std::lround(kTimeBinsOfOctave * std::log2(std::max(report.ms, kShortestMs))))] += 1;
      state_.worst_step_ms = std::max(state_.worst_step_ms, report.ms);
      state_.last_step = report;
      ms += report.ms;
    }
    state_.steps += reports.size();
    state_.devices.insert(device_.name());
    record(state_.pending, true);
    return ms;
  }

  /// A batch that throws has taken its first steps all the same.
  void note_steps_without_reports() {
    if (world_.steps() > state_.steps) note(std::vector(world_.steps() - state_.steps, StepReport{.ms = NAN}));
  }

  /// Adds what is due at this step, or else what is not.
  void record(History& history, bool what_is_due) const {
    const auto is_wanted = [&](std::uint64_t every) { return (state_.steps % every == 0) == what_is_due; };
    if (is_wanted(model_.record.energy_every)) history.energy.push_back({state_.steps, totals()});
    if (!is_wanted(model_.record.every)) return;
    history.frames.push_back(state_.steps);
    for (const BodyState& body : states_of(recorded_)) {
      history.positions.push_back(in_single(body.position));
      history.orientations.push_back(in_single(body.orientation));
      history.velocities.push_back(in_single(body.velocity));
      history.spins.push_back(in_single(body.spin));
    }
  }

  [[nodiscard]] std::vector<BodyState> states_of(std::span<const BodyId> bodies) const {
    std::vector<BodyState> states = world_.states(bodies);
    for (BodyState& state : states)
      for (Vector* vector : {&state.position, &state.velocity}) *vector = times(*vector, 1 / model_.metres);
    return states;
  }

  [[nodiscard]] Totals totals() const {
    Totals totals = world_.totals();
    if (!std::isfinite(totals.kinetic_energy + totals.potential_energy))
      throw InputError("", formatted("the motion has grown without bound by step {}", world_.steps()),
                       "Raise world.rate or world.substeps, or soften the springs and motors");
    totals.momentum = times(totals.momentum, 1 / model_.metres);
    totals.angular_momentum = times(totals.angular_momentum, 1 / (model_.metres * model_.metres));
    return totals;
  }

  void keep() {
    const Usage usage = world_.usage();
    state_.replayed_steps = earlier_replays_ + usage.replayed_steps;
    state_.solve_seconds = earlier_seconds_ + watch_.seconds() - usage.compile_seconds;
    if (hooks_.keep) hooks_.keep();
  }

  [[nodiscard]] Diagnostics diagnostics() const {
    Diagnostics diagnostics = state_.diagnostics;
    const double rate = model_.settings.rate;
    if (std::abs(model_.duration * rate - double(model_.steps)) > 1e-3)
      diagnostics.note("", formatted("A duration of {} s is no whole number of steps, so the job lasts {:.9g} s.",
                                     model_.duration, double(model_.steps) / rate));
    // A CPU's name holds its count of threads, which changes no bit.
    const auto is_gpu = [](const std::string& name) { return !name.starts_with("cpu"); };
    if (state_.devices.size() > 1 && std::ranges::any_of(state_.devices, is_gpu))
      diagnostics.note(
          "", formatted("The steps were taken on {}. The result is valid, but its digest may be that of no one device.",
                        listed({state_.devices.begin(), state_.devices.end()})));
    return diagnostics;
  }

  [[nodiscard]] Result observed() const {
    const Ending stop = pacer_.is_interrupted() ? Ending::interrupted : Ending::time_limit;
    Result result{.ending = state_.finished ? Ending::finished : stop,
                  .device = device_.name(),
                  .digest = world_.digest(),
                  .units = model_.units,
                  .rate = model_.settings.rate,
                  .steps = state_.steps,
                  .steps_planned = model_.steps,
                  .step_ms{step_ms_at(0.5, state_), step_ms_at(0.99, state_), state_.worst_step_ms},
                  .counts = model_.counts,
                  .last_step = state_.last_step,
                  .at_start = state_.at_start,
                  .at_end = totals(),
                  .states = states_of(everyone_),
                  .bodies = model_.bodies,
                  .fills = model_.fills,
                  .record = model_.record,
                  .device_bytes = world_.usage().device_bytes,
                  .seconds{.compile = device_.is_gpu() ? world_.usage().compile_seconds : 0}};
    diagnostics().report_to(result);
    for (auto& [name, body] : result.bodies) static_cast<BodyState&>(body) = result.states.at(body.index);
    observe_joints(model_, world_, result);
    return result;
  }

  const Model& model_;
  World& world_;
  JobState& state_;
  const Device& device_;
  const JobHooks& hooks_;
  double slice_ms_;
  Pacer pacer_;
  std::vector<BodyId> everyone_, recorded_;
  double earlier_seconds_;
  std::uint64_t earlier_replays_;
  Stopwatch watch_;
};

}  // namespace

void refuse_shard(const RunOptions& options) {
  if (const auto [index, count] = options.shard; index != 0 || count != 1)
    throw InputError("",
                     formatted("{} is {}/{}, but a simulation cannot be cut into shards, since each step needs "
                               "every body of the step before",
                               option("shard"), index, count),
                     "Leave it out. To run it in stretches, use --time-limit and fulgor resume");
}

Result run_job(const Model& model, World& world, JobState& state, const Device& device, const RunOptions& options,
               const JobHooks& hooks) {
  return DynamicsJob(model, world, state, device, options, hooks).run();
}

}  // namespace fulgor::dynamics
