#include "dynamics/world/stepper.hpp"

#include <algorithm>
#include <utility>

namespace fulgor::dynamics {
namespace {

/// The forecast for a launch that has not been timed yet.
constexpr double kGuessedMs = 0.02;
/// The host needs this long to queue a launch, however soon the device is done with it.
constexpr double kMinMs = 0.004;
/// A forecast is the least of some times, so a launch usually takes a little more.
constexpr double kCaution = 1.22;

}  // namespace

bool Stepper::begin_step() {
  if (next_launch_ > 0) return true;
  // Events have room for one step. Poses have room for two that are under way and two that are being read.
  const std::size_t most_begun = device_world_.device().is_gpu() && !device_world_.store().room().has_watchers ? 2 : 1;
  if (begun_ >= min(owed_, most_begun)) return false;
  if (!started_.empty()) return !device_world_.must_grow();
  // If the device is full, nothing stays owed.
  const std::size_t owed = std::exchange(owed_, 0);
  device_world_.get_ready();
  owed_ = owed;
  if (times_.size() != device_world_.launch_count())
    times_.assign(device_world_.launch_count(), {kFar<double>, kFar<double>, kFar<double>});
  return true;
}

void Stepper::start(std::size_t end) {
  device_world_.replayer().start_part(next_launch_, end);
  started_.push_back({next_launch_, end});
  begun_ += std::size_t(next_launch_ == 0);
  next_launch_ = end % times_.size();
}

double Stepper::start_within(double budget_ms, bool must) {
  double taken = 0;
  std::size_t end = next_launch_;
  for (; end < times_.size(); ++end) {
    const double least = std::ranges::min(times_[end]);
    const double ms = least < kFar<double> ? kCaution * max(least, kMinMs) : kGuessedMs;
    if (taken + ms > budget_ms && !(must && end == next_launch_)) break;
    taken += ms;
  }
  const bool is_spent = end < times_.size();
  if (end > next_launch_) start(end);
  return is_spent ? budget_ms : taken;
}

void Stepper::collect() {
  const Stretch part = started_.front();
  started_.pop_front();
  Outcome outcome;
  const double ms = device_world_.replayer().finish(&outcome);
  device_world_.set_status(outcome);
  unreported_.device_ms += ms;
  step_ms_ += ms;
  if (outcome.is_stalled != 0) {
    begun_ = next_launch_ = 0;
    step_ms_ = 0;
    return;
  }
  const std::vector<double>& each = device_world_.replayer().launch_times;
  for (std::size_t i = 0; i < each.size(); ++i)
    times_[part.first + i] = {each[i], times_[part.first + i][0], times_[part.first + i][1]};
  if (part.end < times_.size()) return;
  --owed_, --begun_;
  unreported_.steps.push_back({std::exchange(step_ms_, 0), outcome.pairs, outcome.manifolds});
  after_step_();
}

Progress Stepper::tick(std::size_t more_steps, std::optional<double> budget_ms) {
  const auto collect_finished = [&] {
    while (!started_.empty() && device_world_.replayer().has_finished()) collect();
  };
  collect_finished();
  const double lag = double(owed_) / device_world_.settings().rate;
  owed_ += more_steps;
  // While the last tick's work is still there, more would take the device for longer than the budget.
  if (!budget_ms || started_.empty()) {
    const double budget = budget_ms.value_or(kFar<double>);
    double taken = 0;
    for (int part = 0; part < 2 && taken < budget && started_.size() < Replayer::kMaxStarted && begin_step(); ++part) {
      if (budget_ms)
        taken += start_within(budget - taken, part == 0);
      else
        start_rest();
      if (!device_world_.device().is_gpu()) collect_finished();
    }
  }
  unreported_.lag = lag;
  return std::exchange(unreported_, {});
}

void Stepper::start_rest() {
  if (next_launch_ > 0) {
    start(times_.size());
    return;
  }
  device_world_.replayer().start();
  started_.push_back({0, times_.size()});
  ++begun_;
}

std::vector<StepReport> Stepper::step(std::size_t count) {
  for (owed_ += count; owed_ > 0; collect())
    while (started_.size() < Replayer::kMaxStarted && begin_step()) start_rest();
  return std::exchange(unreported_, {}).steps;
}

void Stepper::settle() {
  while (!started_.empty()) collect();
  if (next_launch_ == 0) return;
  start_rest();
  collect();
}

std::vector<World::Launched> Stepper::profile_step() {
  step(0);
  for (owed_ = 1; owed_ > 0; collect()) {
    begin_step();
    start(times_.size());
  }
  unreported_ = {};
  const Launches launches = step_launches(device_world_.store(), device_world_.settings());
  std::vector<World::Launched> profile(launches.size());
  for (std::size_t i = 0; i < profile.size(); ++i) profile[i] = {launches[i].source.type, times_[i][0]};
  return profile;
}

}  // namespace fulgor::dynamics
