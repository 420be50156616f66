// The scene, the shard and the folder that a command's file and flags stand for.
#pragma once

#include "apps/cli/commands.hpp"
#include "fulgor/optics.hpp"

namespace fulgor::cli {

/// Unset if the file is a scene, with which the flags for lens files are refused.
std::optional<optics::GhostStudy> ghost_study_of(const Arguments& arguments);
optics::Scene load_input(const Arguments& arguments);

Shard shard_of(const Arguments& arguments);

/// That of -o, or else fulgor-out/ and the file's name with `ending` added.
std::filesystem::path result_folder(const Arguments& arguments, const std::string& ending = "");
/// The same, with the shard as its ending, since shards that run side by side must not share a folder.
std::filesystem::path shard_folder(const Arguments& arguments);

}  // namespace fulgor::cli
