#pragma once

#include <filesystem>
#include <vector>

#include "optics/io/checkpoint.hpp"

namespace fulgor::optics {

/// The checkpoint of a whole job, from the result folders of all its shards in any order.
/// Throws InputError if they are of different jobs, or if one is missing, repeated or unfinished, or is `merged`.
Checkpoint merged_shards(const std::vector<std::filesystem::path>& folders, const std::filesystem::path& merged);

}  // namespace fulgor::optics
