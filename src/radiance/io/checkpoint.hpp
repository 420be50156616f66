// The state of a radiance job, from which it can be resumed or merged. See docs/formats.md.
#pragma once

#include <filesystem>
#include <set>

#include "core/diagnostics.hpp"
#include "fulgor/run_options.hpp"
#include "radiance/solve/solver.hpp"

namespace fulgor::radiance {

/// The records themselves are in parts, each of which is written once.
struct Checkpoint {
  std::string scene;        ///< Its text.
  Diagnostics diagnostics;  ///< As they were first given, with the places in the user's own files.
  Shard shard;
  BundleRange done;
  std::vector<u64> part_ends;  ///< The parts follow one another from `done.first`.
  bool finished = false;
  WalkCounts counts;
  Findings findings;
  std::set<std::string> devices;
  double solve_seconds = 0;
  double longest_launch_ms = 0;
  std::set<std::string> blind_sensors;  ///< Those of which no ray has crossed a volume yet.
};

/// The writers throw std::exception, and the readers InputError.
void write_checkpoint(const Checkpoint& checkpoint, const std::filesystem::path& file);
Checkpoint read_checkpoint(const std::filesystem::path& file);

/// `arrays` are those that arrays_of gives for the part's bundles.
void write_part(const std::vector<RecordArray>& arrays, const std::filesystem::path& file);
void read_part(const std::vector<RecordArray>& arrays, const std::filesystem::path& file);

}  // namespace fulgor::radiance
