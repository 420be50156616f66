// What the checkpoints of all solvers share: each is one Zstandard frame with a JSON head, and then described tables.
#pragma once

#include <filesystem>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/described_tables.hpp"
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

/// Reads the rest of a checkpoint into `tables`. A format that stores no directory needs one given.
void read_tables(ZstdReader& rest, described::Reader& tables, const std::optional<std::string>& directory);

/// Throws InputError if this part of a checkpoint is not there.
void require_part(const std::filesystem::path& file);

/// Calls `visit` with the name and the value of what the states of all solvers have in the head.
template <class State, class Visit>
void each_progress_key(State& state, Visit visit) {
  visit("finished", state.finished);
  visit("devices", state.devices);
  visit("solve_seconds", state.solve_seconds);
  if constexpr (requires { state.shard; }) {
    visit("shard", state.shard.index);
    visit("shards", state.shard.count);
    visit("longest_launch_ms", state.longest_launch_ms);
  }
}

template <class State, class Json>
Json with_progress(const State& state, Json head) {
  each_progress_key(state, [&](const char* key, const auto& value) { head[key] = value; });
  return head;
}

template <class State, class Json>
void read_progress(const Json& head, State& state) {
  each_progress_key(state, [&](const char* key, auto& value) { head.at(key).get_to(value); });
}

/// Adds the keys of `kind` to the head. Throws std::exception.
void write_checkpoint_file(const std::filesystem::path& file, const CheckpointKind& kind, nlohmann::json head,
                           const described::Writer& tables);

}  // namespace fulgor
