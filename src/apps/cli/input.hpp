// The scene that a command's file and flags stand for.
#pragma once

#include "apps/cli/commands.hpp"
#include "fulgor/optics/scene.hpp"

namespace fulgor::cli {

bool is_lens_file(const Arguments& arguments);
optics::Scene load_input(const Arguments& arguments);

/// That of -o, or else fulgor-out/ and the file's name with `ending` added.
std::filesystem::path result_folder(const Arguments& arguments, const std::string& ending = "");

Shard shard_named(std::string_view text);

/// Shards that run side by side must not share one.
std::filesystem::path folder_for(const Arguments& arguments, Shard shard);

}  // namespace fulgor::cli
