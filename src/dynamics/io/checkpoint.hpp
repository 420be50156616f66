// The state of a rigid-body job, from which it can be resumed. See docs/formats.md.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <span>

#include "core/diagnostics.hpp"
#include "fulgor/dynamics/result.hpp"

namespace fulgor::dynamics {

constexpr int kTimeBinsOfOctave = 256;

/// What it has recorded is in parts, each of which is a History that is written once.
struct Checkpoint {
  std::string scene;  ///< Its text.
  Diagnostics diagnostics;
  std::uint64_t steps = 0;
  std::uint64_t parts = 0;
  bool finished = false;
  std::uint64_t replayed_steps = 0;
  /// How many steps took 2^(bin / kTimeBinsOfOctave) ms, so that a median needs no memory for each step.
  std::map<int, std::uint64_t> step_time_bins;
  double worst_step_ms = 0;
  StepReport last_step;
  Totals at_start;
  std::set<std::string> devices;
  double solve_seconds = 0;
  std::vector<std::string> inputs;  ///< The absolute paths of the scene's files, which no animation may replace.
};

/// The writers throw std::exception, and the readers InputError. A job that has not begun has an empty `snapshot`.
void write_checkpoint(const Checkpoint& checkpoint, std::span<const std::byte> snapshot,
                      const std::filesystem::path& file);
Checkpoint read_checkpoint(const std::filesystem::path& file, std::vector<std::byte>& snapshot);

void write_history(const History& history, const std::filesystem::path& file);
History read_history(const std::filesystem::path& file);

}  // namespace fulgor::dynamics
