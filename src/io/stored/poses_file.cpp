#include "io/stored/poses_file.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/units.hpp"
#include "core/words.hpp"
#include "io/stored/stored_file.hpp"

namespace fulgor {
namespace {

constexpr StoredKind kStoredPoses{"poses"};
constexpr std::uint64_t kMaxPoses = 100'000'000;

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
  reader.read("positions", kMaxPoses, poses.positions);
  reader.read("orientations", kMaxPoses, poses.orientations);
  names.names = reader.read_texts("names", kMaxPoses);
  reader.read("ranges", kMaxPoses, names.ranges);
  const auto overruns = [&](PoseRange range) {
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

void write_named_poses(const Poses& poses, const PoseNames& names, const std::filesystem::path& file,
                       const Diagnostics& diagnostics) {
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
  const PoseRange range = names.ranges.at(found - names.names.begin());
  const auto taken = [&](const auto& values) {
    return std::vector(values.begin() + range.first, values.begin() + range.first + range.count);
  };
  return {all.unit_mm, taken(all.positions), taken(all.orientations)};
}

}  // namespace fulgor
