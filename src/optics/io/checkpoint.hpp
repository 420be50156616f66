// The state of an optics job, from which it can be resumed, extended or merged. See docs/formats.md.
#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "fulgor/optics/scene.hpp"
#include "fulgor/run_options.hpp"
#include "optics/trace/tally_store.hpp"

namespace fulgor::optics {

/// See CheckpointKind::physics. CHANGELOG.md says what has changed since version 1.
constexpr int kOpticsPhysics = 2;

/// What decides the ray count of a scene that gives none.
struct RayBudget {
  double most_rays = 1e5;
  double cpu_segments = 1e9;
  double gpu_segments = 1e9;
};

/// It holds finished rounds only: tallies and a range of rays, and never a stack.
struct Checkpoint {
  Scene scene;  ///< It has a ray count from the time that any round is finished.
  RayBudget budget;
  Shard shard;
  RayRange done;
  bool finished = false;
  std::set<std::string> devices;  ///< Those that traced the rounds.
  double solve_seconds = 0;
  double longest_launch_ms = 0;
  TallySnapshot tallies;
  std::vector<std::string> plan;  ///< What a draft has changed in the scene.
  int physics = kOpticsPhysics;   ///< That of the release which traced the rounds.
};

/// Throws std::exception.
void write_checkpoint(const Checkpoint& checkpoint, const std::filesystem::path& file);

/// These throw InputError if the file is missing, damaged or of a later format. The first leaves out the tallies.
Checkpoint read_checkpoint_head(const std::filesystem::path& file);
Checkpoint read_checkpoint(const std::filesystem::path& file);

}  // namespace fulgor::optics
