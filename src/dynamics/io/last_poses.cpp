#include "dynamics/io/last_poses.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/units.hpp"
#include "io/stored/poses_file.hpp"

namespace fulgor::dynamics {

void write_last_poses(const Result& result, const std::filesystem::path& file) {
  Poses poses{millimetres_in(result.units)};
  for (const BodyState& state : result.states) {
    std::ranges::copy(state.position, poses.positions.emplace_back().begin());
    std::ranges::copy(state.orientation, poses.orientations.emplace_back().begin());
  }
  std::map<std::string, BodyRange> named = result.fills;
  for (const auto& [name, body] : result.bodies) named[name] = {body.index, 1};
  PoseNames names{true};
  for (const auto& [name, range] : named) {
    names.names.push_back(name);
    names.ranges.push_back({range.first, range.count});
  }
  Diagnostics diagnostics;
  if (result.ending != Ending::finished)
    diagnostics.warn("",
                     formatted("The poses are those of a simulation that was stopped after {:.6g} s of {:.6g} s.",
                               result.time_of(result.steps), result.time_of(result.steps_planned)),
                     "Resume it, if it should have come to rest.");
  write_named_poses(poses, names, file, diagnostics);
}

}  // namespace fulgor::dynamics
