// What becomes of the result in a folder when a new job comes there. Hours of work must not be lost because a new run
// was typed for `resume`, or by accident.
#pragma once

#include <filesystem>
#include <vector>

#include "core/diagnostics.hpp"
#include "fulgor/run_options.hpp"

namespace fulgor {

/// Throws InputError if a result would replace a file of `folder` that fulgor did not write.
void check_no_file_is_in_the_way(const std::filesystem::path& folder);

/// Moves the folder's result, with its checkpoint, into a subfolder, and says which.
///   unfinished/, unfinished-2/, ...   an unfinished job
///   shard-I-of-N/                     a fellow shard of the `coming` one
///   previous/                         any other. What was there is deleted, unless it is unfinished or a shard
/// The files among `inputs`, which the coming job reads, stay where they are. The caller holds the folder's lock.
void set_aside_earlier(const std::filesystem::path& folder, Shard coming,
                       const std::vector<std::filesystem::path>& inputs, Diagnostics& diagnostics);

}  // namespace fulgor
