#include "optics/job/shards.hpp"

#include "optics/io/scene_file.hpp"
#include "optics/job/folder.hpp"
#include "optics/job/job.hpp"

namespace fulgor::optics {
namespace {

namespace fs = std::filesystem;

/// Without the notes and the warnings, which may name where a file was found.
CheckpointHead shard_head(const fs::path& folder) {
  Checkpoint head = read_checkpoint_head(checkpoint_in(folder));
  check_shard(head);
  head.scene.warnings = head.scene.notes = {};
  return {.scene = scene_text(head.scene), .shard = head.shard, .finished = head.finished, .physics = head.physics};
}

}  // namespace

Checkpoint merged_shards(const std::vector<fs::path>& folders, const fs::path& merged) {
  check_shards(folders, merged,
               shard_head);  // From the heads alone, so that a mistake is found before gigabytes are read.
  Checkpoint whole = read_checkpoint(checkpoint_in(folders[0]));
  for (const fs::path& folder : std::span(folders).subspan(1)) {
    const Checkpoint shard = read_checkpoint(checkpoint_in(folder));
    if (shard.tallies.cells.size() != whole.tallies.cells.size() ||
        shard.tallies.ledger.size() != whole.tallies.ledger.size() ||
        shard.tallies.paths.bins.size() != whole.tallies.paths.bins.size())
      throw InputError(folder.string(), "the checkpoint's tallies do not fit its scene", "Trace that shard anew");
    whole.tallies += shard.tallies;
    whole.done = {min(whole.done.first, shard.done.first), max(whole.done.end, shard.done.end)};
    add_effort(whole, shard);
  }
  whole.shard = {};
  return whole;
}

}  // namespace fulgor::optics
