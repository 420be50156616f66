// The result folder of a job of any solver: its lock, its checkpoint and its scene's data.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "core/system.hpp"
#include "fulgor/result_folder.hpp"
#include "io/stored/checkpoint_head.hpp"
#include "io/stored/stored_data.hpp"

namespace fulgor {

std::filesystem::path checkpoint_in(const std::filesystem::path& folder);

/// Where a checkpoint that is in several files has the others.
std::filesystem::path checkpoint_parts_in(const std::filesystem::path& folder);

/// Writes the bulk data that a scene's text names, for a text that is kept in `folder`. A file that is there already is
/// written again only if it is damaged. Throws InputError.
void keep_scene_data(const SceneData& data, const std::filesystem::path& folder);

/// Throws InputError if `output` is one of `inputs`. `flag` is the one that names it.
void check_not_an_input(const std::filesystem::path& output, std::string_view flag,
                        const std::vector<std::filesystem::path>& inputs);

/// All its failures are InputErrors.
class JobFolder {
 public:
  using Writer = std::function<void(const std::filesystem::path&)>;

  /// Checks that a result can be written there, and touches nothing.
  explicit JobFolder(std::filesystem::path path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// For a job that goes on there. Makes the folder, keeps other jobs out of it, and clears what a killed one left half
  /// written.
  void lock();
  /// The same for a new job, which also sets the earlier result aside. `data` is written with its first checkpoint.
  void begin(Shard shard, const std::vector<std::filesystem::path>& inputs, SceneData data);
  /// The same for a result that was solved elsewhere, and has this digest. It may replace its own files.
  void begin_saving(const std::string& digest, const std::vector<std::filesystem::path>& inputs, const SceneData& data);

  void write_part(const std::string& name, const Writer& write) const;
  /// `progress` is what the checkpoint holds, as in "12 finished steps".
  void write_checkpoint(std::string progress, const Writer& write);
  /// Calls `write`, and makes a warning of its failure, since the disk may have room again by the end of the job.
  void try_writing(const std::function<void()>& write);

  /// `error`, with how to go on from the checkpoint.
  [[nodiscard]] DeviceError with_way_on(const DeviceError& error, double slice_ms) const;

  std::string kept;  ///< What the checkpoint on the disk holds.
  Diagnostics diagnostics;

 private:
  std::filesystem::path path_;
  std::optional<system::FolderLock> lock_;
  SceneData unwritten_;
};

/// Throws InputError unless it is a part of a whole.
void check_shard(Shard shard);

/// Throws InputError unless `shards` are all the finished shards of one job, and none of them is `merged`.
/// `head_of` gives a folder's, with a scene text that holds only what decides the result.
void check_shards(const std::vector<std::filesystem::path>& shards, const std::filesystem::path& merged,
                  const std::function<CheckpointHead(const std::filesystem::path&)>& head_of);

}  // namespace fulgor
