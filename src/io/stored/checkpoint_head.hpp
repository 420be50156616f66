// What the checkpoints of all solvers share: each is one Zstandard frame that starts with the size of a JSON head.
#pragma once

#include <filesystem>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <vector>

#include "fulgor/run_options.hpp"

namespace fulgor {

class ZstdReader;

struct CheckpointHead {
  std::string command;  ///< "trace", "radiance" or "simulate".
  std::string scene;
  Shard shard;
  bool finished = false;
  bool holds_work = false;
  int physics = 1;
};

/// What this release writes for one solver.
struct CheckpointKind {
  std::string_view command;
  int format;
  /// It rises whenever a stored scene comes to mean something else. Sums of two versions must never be added.
  int physics;
};

/// These throw InputError if the file is missing or damaged.
CheckpointHead peek_checkpoint(const std::filesystem::path& file);

/// Calls `read` with the head, and with the stream after it. Also refuses another command's, and a later release's.
void read_checkpoint_file(const std::filesystem::path& file, const CheckpointKind& kind,
                          const std::function<void(const nlohmann::json&, ZstdReader&)>& read);

/// Adds the keys of `kind` to the head. Throws std::exception.
void write_checkpoint_file(const std::filesystem::path& file, const CheckpointKind& kind, nlohmann::json head,
                           std::vector<std::span<const std::byte>> arrays = {});

}  // namespace fulgor
