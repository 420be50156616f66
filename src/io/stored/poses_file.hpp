// The last poses of a simulation, as a .poses.zst file. See docs/formats.md.
#pragma once

#include <filesystem>

#include "core/diagnostics.hpp"
#include "fulgor/poses.hpp"
#include "io/named_file.hpp"

namespace fulgor {

/// In a result folder.
constexpr std::string_view kLastPosesFile = "last.poses.zst";

struct PoseRange {
  std::uint32_t first = 0, count = 0;
};

/// The named bodies and fills of a simulation.
struct PoseNames {
  bool are_kept = false;
  std::vector<std::string> names;
  std::vector<PoseRange> ranges;
};

/// The writers throw std::runtime_error.
void write_named_poses(const Poses& poses, const PoseNames& names, const std::filesystem::path& file,
                       const Diagnostics& diagnostics);

/// These are for a scene's data, and keep no names.
std::string stored_name(const Poses& poses);
void write_stored(const Poses& poses, const std::filesystem::path& file);

/// `result` is a result folder or a file. Of one that keeps names, only the fill or body `name` is taken. Throws
/// InputError.
Poses read_poses(const NamedFile& result, const std::string& name, const std::string& named_at);

}  // namespace fulgor
