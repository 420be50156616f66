// What a rigid-body job gives. Lengths are in the scene's units, also within velocities and momenta. Energy is in J.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "fulgor/dynamics/animations.hpp"
#include "fulgor/dynamics/world.hpp"
#include "fulgor/job.hpp"
#include "fulgor/shape.hpp"

namespace fulgor::dynamics {

struct EnergySample {
  std::uint64_t step = 0;
  Totals totals;
};

/// A stretch of what a job records. Each goes on where the last one ended, and all of them are never held at once.
struct History {
  /// One for each step. Where the device ran out of memory, a few may have NaN for their time and no counts.
  std::vector<StepReport> steps;
  std::vector<EnergySample> energy;
  std::vector<std::uint64_t> frames;  ///< The step of each.
  /// For each frame, a row for each recorded body.
  std::vector<std::array<float, 3>> positions, velocities, spins;
  std::vector<std::array<float, 4>> orientations;

  /// Adds the stretch that follows it.
  void append(const History& next);
};

using HistorySink = std::function<void(const History&)>;

struct NamedBody : BodyState {
  std::uint32_t index = 0;
  Motion motion = Motion::dynamic;
};

constexpr std::array kJointKindNames{"ball", "hinge", "slider", "fixed", "distance"};

/// Whether its coordinate is an angle.
constexpr bool turns(JointKind kind) { return kind == JointKind::ball || kind == JointKind::hinge; }

/// Its coordinate is in degrees or in the scene's units. Force is in N, and torque in N m.
struct NamedJoint : JointState {
  std::uint32_t index = 0;
  JointKind type = JointKind::ball;
};

struct BodyRange {
  std::uint32_t first = 0, count = 0;
};

struct BodyCounts {
  std::uint64_t dynamic = 0, kinematic = 0, fixed = 0;

  [[nodiscard]] std::uint64_t all() const { return dynamic + kinematic + fixed; }
};

/// On the device. The median and the 99th percentile are good to 0.2 %.
struct StepMs {
  double median = 0, p99 = 0, worst = 0;
};

/// Frames and sums are taken at step 0, at each multiple of their interval, and at the last step.
struct RecordPlan {
  std::uint64_t every = 1, energy_every = 1;
  std::vector<std::uint32_t> bodies;  ///< The indices of those in a frame, rising.
};

/// How many frames or sums that gives.
constexpr std::uint64_t samples_in(std::uint64_t steps, std::uint64_t every) { return (steps + every - 1) / every + 1; }

/// A job that was stopped has the state after its last step.
struct Result {
  Ending ending = Ending::finished;
  std::string device;
  std::string device_choice;  ///< Why that device was taken.
  std::string digest;         ///< A hash of the exact pose and velocity of every body.
  LengthUnit units = LengthUnit::m;
  double rate = 0;
  std::uint64_t steps = 0;
  std::uint64_t steps_planned = 0;
  std::uint64_t replayed_steps = 0;  ///< Tries that overflowed a buffer, changed nothing and were made again.
  StepMs step_ms;
  BodyCounts counts;
  StepReport last_step;
  Totals at_start, at_end;
  std::vector<BodyState> states;  ///< Of every body, by its index.
  std::map<std::string, NamedBody> bodies;
  std::map<std::string, BodyRange> fills;  ///< Those that have a name.
  RecordPlan record;
  std::uint64_t device_bytes = 0;
  Seconds seconds;
  std::vector<std::string> warnings;         ///< What calls for action.
  std::vector<std::string> notes;            ///< What was assumed.
  ResultFiles files;                         ///< Empty until it is saved.
  std::map<std::string, NamedJoint> joints;  ///< Those that have a name.
  std::uint64_t joint_count = 0, broken_joints = 0;
  std::optional<VideoOutcome> video;  ///< If one was asked for.

  [[nodiscard]] double time_of(std::uint64_t step) const { return double(step) / rate; }
};

}  // namespace fulgor::dynamics
