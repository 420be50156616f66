#include "formats/stored/poses_file.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/units.hpp"
#include "core/words.hpp"
#include "formats/stored/stored_file.hpp"

namespace fulgor {
namespace {

constexpr StoredKind kStoredPoses{"poses"};

struct PoseNames {
  bool are_kept = false;
  std::vector<std::string> names;
  std::vector<dynamics::BodyRange> ranges;
};

StoredContent poses_content(const Poses& poses, const PoseNames& names) {
  StoredContent content(kStoredPoses);
  content.set("unit_mm", poses.unit_mm);
  content.set("has_names", names.are_kept);
  content.add("positions", poses.positions);
  content.add("orientations", poses.orientations);
  content.add_texts("names", names.names);
  content.add("ranges", names.ranges);
  return content;
}

void read_poses_content(StoredReader& reader, Poses& poses, PoseNames& names) {
  poses.unit_mm = reader.number("unit_mm");
  names.are_kept = reader.flag("has_names");
  reader.read("positions", dynamics::kMostBodies, poses.positions);
  reader.read("orientations", dynamics::kMostBodies, poses.orientations);
  names.names = reader.read_texts("names", dynamics::kMostBodies);
  reader.read("ranges", dynamics::kMostBodies, names.ranges);
  const auto overruns = [&](dynamics::BodyRange range) {
    return std::uint64_t{range.first} + range.count > poses.positions.size();
  };
  if (poses.orientations.size() != poses.positions.size() || names.ranges.size() != names.names.size() ||
      std::ranges::any_of(names.ranges, overruns))
    throw std::runtime_error("its arrays do not fit together");
}

std::filesystem::path poses_file_of(const NamedFile& result) {
  if (is_stored(result)) return result.path;
  std::filesystem::path file = result.path / kLastPosesFile;
  if (std::error_code error; !std::filesystem::exists(file, error))
    throw InputError(result.named_at, formatted("{} holds no result of a simulation", result.path.string()),
                     "Run fulgor simulate first, and give its result folder, relative to this scene file");
  return file;
}

}  // namespace

void write_last_poses(const dynamics::Result& result, const std::filesystem::path& file) {
  Poses poses{millimetres_in(result.units)};
  for (const dynamics::BodyState& state : result.states) {
    std::ranges::copy(state.position, poses.positions.emplace_back().begin());
    std::ranges::copy(state.orientation, poses.orientations.emplace_back().begin());
  }
  std::map<std::string, dynamics::BodyRange> named = result.fills;
  for (const auto& [name, body] : result.bodies) named[name] = {body.index, 1};
  PoseNames names{true};
  for (const auto& [name, range] : named) {
    names.names.push_back(name);
    names.ranges.push_back(range);
  }
  Diagnostics diagnostics;
  if (result.ending != Ending::finished)
    diagnostics.warn("",
                     formatted("The poses are those of a simulation that was stopped after {:.6g} s of {:.6g} s.",
                               result.time_of(result.steps), result.time_of(result.steps_planned)),
                     "Resume it, if it should have come to rest.");
  poses_content(poses, names).write(file, diagnostics);
}

std::string stored_name(const Poses& poses) { return poses_content(poses, {}).name(); }
void write_stored(const Poses& poses, const std::filesystem::path& file) { poses_content(poses, {}).write(file); }

Poses read_poses(const NamedFile& result, const std::string& name, const std::string& named_at) {
  Poses all;
  PoseNames names;
  const auto read = [&](StoredReader& reader) { read_poses_content(reader, all, names); };
  result.diagnostics.add(read_stored_file(poses_file_of(result), kStoredPoses, result.named_at, read), result.named_at);
  if (!names.are_kept) return all;
  const auto found = std::ranges::find(names.names, name);
  if (found == names.names.end())
    throw InputError(named_at, formatted("{} has no fill or body {}", result.path.string(), in_quotes(name)),
                     names.names.empty() ? "Give the fill a name, and simulate it again" : suggest(name, names.names));
  const dynamics::BodyRange range = names.ranges.at(found - names.names.begin());
  const auto taken = [&](const auto& values) {
    return std::vector(values.begin() + range.first, values.begin() + range.first + range.count);
  };
  return {all.unit_mm, taken(all.positions), taken(all.orientations)};
}

}  // namespace fulgor
