// The result folder of a job of any solver: its checkpoint, its scene's data, and the job that was there before.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/system.hpp"
#include "formats/stored/checkpoint_head.hpp"
#include "formats/stored/stored_data.hpp"
#include "fulgor/error.hpp"

namespace fulgor {

std::filesystem::path checkpoint_in(const std::filesystem::path& folder);

/// Where a checkpoint that is in several files has the others.
std::filesystem::path checkpoint_parts_in(const std::filesystem::path& folder);

/// The command that goes on with the job in `folder`, quoted for a shell.
std::string resume_command(const std::filesystem::path& folder);

/// Writes the bulk data that a scene's text names, for a text that is kept in `folder`. Throws InputError.
void keep_scene_data(const SceneData& data, const std::filesystem::path& folder);

/// Makes the folder, keeps other jobs out of it, and clears what a killed one left half written. Throws InputError if
/// another job is there.
system::FolderLock move_into(const std::filesystem::path& folder);

/// Hours of work must not be lost because a new run was typed for `resume`, or by accident. An unfinished job, or a
/// fellow shard of the `coming` one, is set aside for good, and any other until drop_replaced.
void set_aside_earlier(const std::filesystem::path& folder, Shard coming, std::vector<std::string>& warnings);
void drop_replaced(const std::filesystem::path& folder);

/// For a job that has not finished: says where the one before it is kept, if it is.
void mention_replaced(const std::filesystem::path& folder, std::vector<std::string>& warnings);

/// `error`, with how to go on from the checkpoint.
DeviceError with_way_on(const DeviceError& error, const std::filesystem::path& folder, std::uint64_t rays_kept,
                        double slice_ms);
/// `kept` is "12 finished steps", say.
DeviceError with_way_on(const DeviceError& error, const std::filesystem::path& folder, std::string_view kept,
                        double slice_ms);

/// Throws InputError unless it is a part of a whole.
void check_shard(Shard shard);

/// Throws InputError unless `shards` are all the finished shards of one job, and none of them is `merged`.
/// `head_of` gives a folder's, with a scene text that holds only what decides the result.
void check_shards(const std::vector<std::filesystem::path>& shards, const std::filesystem::path& merged,
                  const std::function<CheckpointHead(const std::filesystem::path&)>& head_of);

}  // namespace fulgor
