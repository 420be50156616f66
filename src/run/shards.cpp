#include "run/shards.hpp"

#include <algorithm>
#include <format>
#include <map>

#include "core/words.hpp"
#include "formats/scene_file.hpp"
#include "run/optics_folder.hpp"
#include "run/optics_job.hpp"

namespace fulgor::optics {
namespace {

namespace fs = std::filesystem;

/// Without the warnings, which may name where a file was found.
std::string identity_of(Scene scene) {
  scene.warnings.clear();
  return scene_text(scene);
}

std::string line_at(const std::string& text, std::size_t at) {
  const std::size_t start = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
  return in_quotes(text.substr(start, text.find('\n', start) - start));
}

void check_same_job(const Checkpoint& first, const fs::path& first_folder, const Checkpoint& other,
                    const fs::path& folder) {
  const std::string expected = identity_of(first.scene);
  const std::string found = identity_of(other.scene);
  if (found != expected) {
    const std::size_t at = std::ranges::mismatch(expected, found).in1 - expected.begin();
    throw InputError(folder.string(),
                     std::format("this is a shard of another scene: it has {} where {} has {}", line_at(found, at),
                                 first_folder.string(), line_at(expected, at)),
                     "Trace all shards from one file with the same overrides");
  }
  if (other.shard.count != first.shard.count) {
    throw InputError(folder.string(),
                     std::format("this is one of {} shards, but {} is one of {}", other.shard.count,
                                 first_folder.string(), first.shard.count),
                     "Merge shards with the same N");
  }
}

void check_complete(const std::vector<fs::path>& folders) {
  if (folders.empty()) throw InputError("", "there is nothing to merge", "Give the result folders of the shards");
  const Checkpoint first = read_checkpoint_head(checkpoint_in(folders[0]));
  std::map<int, fs::path> seen;
  for (const fs::path& folder : folders) {
    const Checkpoint head = read_checkpoint_head(checkpoint_in(folder));
    check_shard(head);
    const auto [index, count] = head.shard;
    if (!head.finished)
      throw InputError(folder.string(), std::format("shard {}/{} is not finished", index, count),
                       "Finish it with: " + resume_command(folder));
    check_same_job(first, folders[0], head, folder);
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
                     "Trace it with --shard, and give its folder too");
}

}  // namespace

Checkpoint merged_shards(const std::vector<fs::path>& folders) {
  check_complete(folders);  // From the heads alone, so that a mistake is found before gigabytes are read.
  Checkpoint whole = read_checkpoint(checkpoint_in(folders[0]));
  for (const fs::path& folder : std::span(folders).subspan(1)) {
    const Checkpoint shard = read_checkpoint(checkpoint_in(folder));
    if (shard.tallies.cells.size() != whole.tallies.cells.size() ||
        shard.tallies.ledger.size() != whole.tallies.ledger.size() ||
        shard.tallies.paths.bins.size() != whole.tallies.paths.bins.size())
      throw InputError(folder.string(), "the checkpoint's tallies do not fit its scene", "Trace that shard anew");
    whole.tallies += shard.tallies;
    whole.done = {min(whole.done.first, shard.done.first), max(whole.done.end, shard.done.end)};
    whole.devices.insert(shard.devices.begin(), shard.devices.end());
    whole.solve_seconds += shard.solve_seconds;
    whole.longest_launch_ms = max(whole.longest_launch_ms, shard.longest_launch_ms);
  }
  whole.shard = {};
  return whole;
}

}  // namespace fulgor::optics
