#include "job/job_folder.hpp"

#include <algorithm>
#include <map>

#include "core/format.hpp"
#include "core/options.hpp"
#include "core/words.hpp"
#include "device/device.hpp"
#include "io/results/saved_result.hpp"
#include "io/stored/staged_files.hpp"
#include "io/stored/zstd_file.hpp"
#include "job/earlier_results.hpp"

namespace fulgor {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxShards = 1'000'000;

std::string line_at(const std::string& text, std::size_t at) {
  const std::size_t start = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
  return in_quotes(text.substr(start, text.find('\n', start) - start));
}

void check_same_job(const CheckpointHead& first, const fs::path& first_folder, const CheckpointHead& other,
                    const fs::path& folder) {
  if (other.physics != first.physics) {
    const bool is_older = other.physics < first.physics;
    throw InputError((is_older ? folder : first_folder).string(),
                     formatted("this shard was solved by an earlier release than {}, whose physics has been corrected "
                               "since, so the two cannot be added",
                               (is_older ? first_folder : folder).string()),
                     "Run this shard anew");
  }
  if (other.scene != first.scene) {
    const std::size_t at = std::ranges::mismatch(first.scene, other.scene).in1 - first.scene.begin();
    throw InputError(folder.string(),
                     formatted("this is a shard of another scene: it has {} where {} has {}", line_at(other.scene, at),
                               first_folder.string(), line_at(first.scene, at)),
                     "Run all shards from one file with the same overrides");
  }
  if (other.shard.count != first.shard.count) {
    throw InputError(folder.string(),
                     formatted("this is shard {}/{}, but {} is shard {}/{}", other.shard.index, other.shard.count,
                               first_folder.string(), first.shard.index, first.shard.count),
                     "Merge shards with the same N");
  }
}

}  // namespace

fs::path checkpoint_in(const fs::path& folder) { return folder / "checkpoint.zst"; }

SolverKind solver_of_job(const std::filesystem::path& folder) {
  const std::string command = peek_checkpoint(checkpoint_in(folder)).command;
  return command == "simulate"   ? SolverKind::dynamics
         : command == "radiance" ? SolverKind::radiance
                                 : SolverKind::optics;
}

std::string resume_command(const fs::path& folder) {
  const std::string path = folder.string();
  return "fulgor resume " + shell_word(path.starts_with('-') ? "./" + path : path);
}

fs::path checkpoint_parts_in(const fs::path& folder) { return folder / "checkpoint-parts"; }

void keep_scene_data(const SceneData& data, const fs::path& folder) {
  for (const auto& [name, write] : data) {
    if (is_intact_zstd_file(folder / kSceneDataFolder / name)) continue;  // The name is its content's hash.
    StagedFiles files(folder / kSceneDataFolder);
    files.add(name, write);
    files.commit();
  }
}

void check_not_an_input(const fs::path& output, std::string_view flag, const std::vector<fs::path>& inputs) {
  std::error_code missing;
  if (std::ranges::any_of(inputs, [&](const fs::path& input) { return fs::equivalent(output, input, missing); }))
    throw InputError(output.string(), formatted("{} would overwrite an input of the scene", flag),
                     "Give it another name");
}

JobFolder::JobFolder(fs::path path) : path_(std::move(path)) {
  check_writable(path_);
  check_no_file_is_in_the_way(path_);
}

void JobFolder::lock() {
  if (lock_) return;
  std::error_code ignored;  // The first write says why it failed.
  fs::create_directories(path_, ignored);
  lock_ = system::lock_folder(path_.empty() ? "." : path_);
  if (!lock_)
    throw InputError(path_.string(), "another job is running in this folder",
                     "Wait for it to end, or give this one a folder of its own");
  remove_partial_files(path_);
  remove_partial_files(checkpoint_parts_in(path_));
}

void JobFolder::begin(Shard shard, const std::vector<fs::path>& inputs, SceneData data) {
  lock();
  set_aside_earlier(path_, shard, inputs, diagnostics);
  unwritten_ = std::move(data);
}

void JobFolder::begin_saving(const std::string& digest, const std::vector<fs::path>& inputs, const SceneData& data) {
  lock();
  if (saved_result_in(path_).value_or(SavedResult{}).digest != digest)
    set_aside_earlier(path_, {}, inputs, diagnostics);
  keep_scene_data(data, path_);
}

void JobFolder::write_part(const std::string& name, const Writer& write) const {
  StagedFiles parts(checkpoint_parts_in(path_));
  parts.add(name, write);
  parts.commit();
}

void JobFolder::write_checkpoint(std::string progress, const Writer& write) {
  keep_scene_data(unwritten_, path_);
  unwritten_.clear();
  StagedFiles files(path_);
  files.add(checkpoint_in("").string(), write);
  files.commit();
  kept = std::move(progress);
}

void JobFolder::try_writing(const std::function<void()>& write) try { write(); } catch (const InputError& error) {
  diagnostics.warn("", formatted("A checkpoint could not be written: {}", error.what()), "");
}

DeviceError JobFolder::with_way_on(const DeviceError& error, double slice_ms) const {
  const bool was_reset = dynamic_cast<const WatchdogReset*>(&error) != nullptr;
  return DeviceError{
      formatted("{}\nThe checkpoint holds {}. To go on{}: {}{}\nOr add --device cpu to go on without the GPU.",
                error.what(), kept, was_reset ? " with shorter slices" : "", resume_command(path_),
                was_reset ? formatted(" --slice-ms {:g}", std::max(slice_ms / 4, 0.1)) : "")};
}

void check_shard(Shard shard) {
  if (shard.count < 1 || shard.count > kMaxShards || shard.index < 0 || shard.index >= shard.count)
    throw InputError("", formatted("{} is {}/{}", option("shard"), shard.index, shard.count),
                     formatted("Give I/N, with I from 0 to N - 1 and N at most {}", kMaxShards));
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
      throw InputError(folder.string(), formatted("shard {}/{} is not finished", index, count),
                       "Finish it with: " + resume_command(folder));
    check_same_job(first, shards[0], head, folder);
    if (const auto [earlier, is_new] = seen.emplace(index, folder); !is_new)
      throw InputError(folder.string(),
                       formatted("shard {}/{} is given twice, here and as {}", index, count, earlier->second.string()),
                       "Leave one out");
  }
  std::vector<std::string> missing;
  for (int index = 0; index < first.shard.count; ++index)
    if (!seen.contains(index)) missing.push_back(formatted("{}/{}", index, first.shard.count));
  if (!missing.empty())
    throw InputError("", formatted("shard {} is missing", listed(missing)),
                     formatted("Run it with {}, and give its folder too", option("shard")));
}

}  // namespace fulgor
