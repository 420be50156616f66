// Keeps the device supplied with the steps that are owed: whole, or in parts that fit a budget of time.
#pragma once

#include <deque>

#include "dynamics/world/device_world.hpp"

namespace fulgor::dynamics {

class Stepper {
 public:
  /// `after_step` is called as each step is seen to end.
  Stepper(DeviceWorld& device_world, std::function<void()> after_step)
      : device_world_(device_world), after_step_(std::move(after_step)) {}

  Progress tick(std::size_t more_steps, std::optional<double> budget_ms);
  /// Does all that is owed, and `count` steps more.
  std::vector<StepReport> step(std::size_t count);
  /// Ends the steps that have begun.
  void settle();
  std::vector<World::Launched> profile_step();

 private:
  /// The launches [first, end) of a step.
  struct Stretch {
    std::size_t first, end;
  };

  /// A launch's last times. The least is the forecast, since another program's work may have come between.
  using Times = std::array<double, 3>;

  /// Returns whether there is a step to go on with.
  bool begin_step();
  void start(std::size_t end);
  /// Starts the rest of the current step. A whole step goes as one CUDA graph.
  void start_rest();
  /// Starts the launches that fit `budget_ms`, and at least one if it `must`. Returns how much of the budget they take.
  double start_within(double budget_ms, bool must);
  void collect();

  DeviceWorld& device_world_;
  std::function<void()> after_step_;
  std::deque<Stretch> started_;
  std::size_t owed_ = 0, begun_ = 0;
  std::size_t next_launch_ = 0;  ///< The next launch of a step that has been started in part.
  std::vector<Times> times_;
  double step_ms_ = 0;
  Progress unreported_;
};

}  // namespace fulgor::dynamics
