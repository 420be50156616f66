#include "run/job_folder.hpp"

#include <algorithm>
#include <format>
#include <map>

#include "core/words.hpp"
#include "device/device.hpp"
#include "report/staged_files.hpp"

namespace fulgor {
namespace {

namespace fs = std::filesystem;

constexpr int kMostShards = 1'000'000;

/// Where a finished job waits until the one that replaces it has finished too.
fs::path replaced_in(const fs::path& folder) { return folder / "replaced-job"; }

fs::path free_folder_for_unfinished(const fs::path& folder) {
  fs::path aside = folder / "unfinished";
  for (int number = 2; fs::exists(checkpoint_in(aside)); ++number)
    aside = folder / std::format("unfinished-{}", number);
  return aside;
}

/// The files of the scene's data that its text names are copied, since the job that comes may name them too.
void move_job(const fs::path& folder, const std::string& scene, const fs::path& aside) {
  fs::create_directories(aside);
  std::error_code missing;
  for (const fs::path& file : fs::directory_iterator(folder / kSceneDataFolder, missing)) {
    if (scene.find(file.filename().string()) == std::string::npos) continue;
    fs::create_directories(aside / kSceneDataFolder);
    fs::copy_file(file, aside / kSceneDataFolder / file.filename(), fs::copy_options::overwrite_existing);
  }
  fs::remove_all(checkpoint_parts_in(aside));
  fs::rename(checkpoint_in(folder), checkpoint_in(aside));
  fs::rename(checkpoint_parts_in(folder), checkpoint_parts_in(aside), missing);
}

std::string line_at(const std::string& text, std::size_t at) {
  const std::size_t start = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
  return in_quotes(text.substr(start, text.find('\n', start) - start));
}

void check_same_job(const CheckpointHead& first, const fs::path& first_folder, const CheckpointHead& other,
                    const fs::path& folder) {
  if (other.scene != first.scene) {
    const std::size_t at = std::ranges::mismatch(first.scene, other.scene).in1 - first.scene.begin();
    throw InputError(folder.string(),
                     std::format("this is a shard of another scene: it has {} where {} has {}",
                                 line_at(other.scene, at), first_folder.string(), line_at(first.scene, at)),
                     "Run all shards from one file with the same overrides");
  }
  if (other.shard.count != first.shard.count) {
    throw InputError(folder.string(),
                     std::format("this is shard {}/{}, but {} is shard {}/{}", other.shard.index, other.shard.count,
                                 first_folder.string(), first.shard.index, first.shard.count),
                     "Merge shards with the same N");
  }
}

}  // namespace

fs::path checkpoint_in(const fs::path& folder) { return folder / "checkpoint.zst"; }

std::string resume_command(const fs::path& folder) {
  const std::string path = folder.string();
  return "fulgor resume " + shell_word(path.starts_with('-') ? "./" + path : path);
}

fs::path checkpoint_parts_in(const fs::path& folder) { return folder / "checkpoint-parts"; }

void keep_scene_data(const SceneData& data, const fs::path& folder) {
  for (const auto& [name, write] : data) {
    std::error_code missing;
    if (fs::exists(folder / kSceneDataFolder / name, missing)) continue;  // The name is its content's hash.
    StagedFiles files(folder / kSceneDataFolder);
    files.add(name, write);
    files.commit();
  }
}

system::FolderLock move_into(const fs::path& folder) {
  std::error_code ignored;  // The first write says why it failed.
  fs::create_directories(folder, ignored);
  std::optional<system::FolderLock> lock = system::lock_folder(folder.empty() ? "." : folder);
  if (!lock)
    throw InputError(folder.string(), "another job is running in this folder",
                     "Wait for it to end, or give this one a folder of its own");
  remove_partial_files(folder);
  remove_partial_files(checkpoint_parts_in(folder));
  return *std::move(lock);
}

void set_aside_earlier(const fs::path& folder, Shard coming, std::vector<std::string>& warnings) {
  CheckpointHead earlier;
  try {
    earlier = peek_checkpoint(checkpoint_in(folder));
  } catch (const InputError&) {
    return;  // There is none that could be resumed.
  }
  if (!earlier.holds_work) return;
  fs::path aside = replaced_in(folder);
  if (const auto [index, count] = earlier.shard; !earlier.finished) {
    aside = free_folder_for_unfinished(folder);
    warnings.push_back("The folder held an unfinished job, which was set aside. To finish it: " +
                       resume_command(aside));
  } else if (count == coming.count && index != coming.index) {
    aside = folder / std::format("shard-{}-of-{}", index, count);
    warnings.push_back(std::format("The folder held shard {}/{}. Merge that from {}.", index, count, aside.string()));
  }
  move_job(folder, earlier.scene, aside);
}

// Files that a user has put there stay.
void drop_replaced(const fs::path& folder) {
  const fs::path aside = replaced_in(folder);
  std::error_code ignored;
  if (!fs::remove(checkpoint_in(aside), ignored)) return;
  fs::remove_all(aside / kSceneDataFolder, ignored);
  fs::remove_all(checkpoint_parts_in(aside), ignored);
  fs::remove(aside, ignored);
}

void mention_replaced(const fs::path& folder, std::vector<std::string>& warnings) {
  if (const fs::path aside = replaced_in(folder); fs::exists(checkpoint_in(aside)))
    warnings.push_back(
        std::format("The folder's earlier job is kept in {} until this one has finished.", aside.string()));
}

DeviceError with_way_on(const DeviceError& error, const fs::path& folder, std::uint64_t rays_kept, double slice_ms) {
  return with_way_on(error, folder, std::format("{} finished rays", rays_kept), slice_ms);
}

DeviceError with_way_on(const DeviceError& error, const fs::path& folder, std::string_view kept, double slice_ms) {
  const bool was_reset = dynamic_cast<const WatchdogReset*>(&error) != nullptr;
  return DeviceError{
      std::format("{}\nThe checkpoint holds {}. To go on{}: {}{}\nOr add --device cpu to go on without the GPU.",
                  error.what(), kept, was_reset ? " with shorter slices" : "", resume_command(folder),
                  was_reset ? std::format(" --slice-ms {:g}", std::max(slice_ms / 4, 0.1)) : "")};
}

void check_shard(Shard shard) {
  if (shard.count < 1 || shard.count > kMostShards || shard.index < 0 || shard.index >= shard.count)
    throw InputError("", std::format("--shard is {}/{}", shard.index, shard.count),
                     std::format("Give I/N, with I from 0 to N - 1 and N at most {}", kMostShards));
}

void check_shards(const std::vector<fs::path>& shards, const fs::path& merged,
                  const std::function<CheckpointHead(const fs::path&)>& head_of) {
  if (shards.empty()) throw InputError("", "there is nothing to merge", "Give the result folders of the shards");
  std::error_code absent;
  if (std::ranges::any_of(shards, [&](const fs::path& shard) { return fs::equivalent(shard, merged, absent); }))
    throw InputError(merged.string(), "the merged result would overwrite one of its shards", "Give -o another folder");
  const CheckpointHead first = head_of(shards[0]);
  std::map<int, fs::path> seen;
  for (const fs::path& folder : shards) {
    const CheckpointHead head = head_of(folder);
    check_shard(head.shard);
    const auto [index, count] = head.shard;
    if (!head.finished)
      throw InputError(folder.string(), std::format("shard {}/{} is not finished", index, count),
                       "Finish it with: " + resume_command(folder));
    check_same_job(first, shards[0], head, folder);
    if (const auto [earlier, is_new] = seen.emplace(index, folder); !is_new)
      throw InputError(
          folder.string(),
          std::format("shard {}/{} is given twice, here and as {}", index, count, earlier->second.string()),
          "Leave one out");
  }
  std::vector<std::string> missing;
  for (int index = 0; index < first.shard.count; ++index)
    if (!seen.contains(index)) missing.push_back(std::format("{}/{}", index, first.shard.count));
  if (!missing.empty())
    throw InputError("", std::format("shard {} is missing", listed(missing)),
                     "Run it with --shard, and give its folder too");
}

}  // namespace fulgor
