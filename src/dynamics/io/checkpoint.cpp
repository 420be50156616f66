#include "dynamics/io/checkpoint.hpp"

#include <nlohmann/json.hpp>

#include "core/format.hpp"
#include "io/stored/checkpoint_head.hpp"

namespace fulgor::dynamics {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Totals, kinetic_energy, potential_energy, momentum, angular_momentum, asleep)

// NOLINTNEXTLINE(misc-use-internal-linkage): argument-dependent lookup must find it in the namespace of the row.
inline void list_fields(described::Fields& field, const StepReport& step) {
  field("ms", step.ms);
  field("pairs", step.pairs);
  field("contacts", step.contacts);
}

// NOLINTNEXTLINE(misc-use-internal-linkage): argument-dependent lookup must find it in the namespace of the row.
inline void list_fields(described::Fields& field, const EnergySample& sample) {
  field("step", sample.step);
  field("kinetic_energy", sample.totals.kinetic_energy);
  field("potential_energy", sample.totals.potential_energy);
  field("momentum", sample.totals.momentum);
  field("angular_momentum", sample.totals.angular_momentum);
  field("asleep", sample.totals.asleep);
}

namespace {

constexpr CheckpointKind kDynamicsCheckpoint{"simulate", 2, 1};
constexpr std::uint64_t kMaxHistoryRows = std::uint64_t(1) << 32;
constexpr std::uint64_t kLargestSnapshot = std::uint64_t(1) << 40;

void for_each_history_table(auto& history, auto visit) {
  visit("steps", history.steps);
  visit("energy", history.energy);
  visit("frames", history.frames);
  visit("positions", history.positions);
  visit("orientations", history.orientations);
  visit("velocities", history.velocities);
  visit("spins", history.spins);
}

/// The layout of a checkpoint of format 1, which stores no directory. It must never change.
std::optional<std::string> format_1_checkpoint(const nlohmann::json& head) {
  if (head.at("format") != 1) return std::nullopt;
  return formatted("{} snapshot value:u8", head.at("snapshot_bytes").get<std::uint64_t>());
}

/// The layout of a part of the history in format 1. It must never change.
std::optional<std::string> format_1_history(const nlohmann::json& head) {
  if (head.at("format") != 1) return std::nullopt;
  const auto rows = [&](const char* key) { return head.at(key).get<std::uint64_t>(); };
  return formatted(
      "{} steps ms:f64 pairs:u32 contacts:u32\n"
      "{} energy step:u64 kinetic_energy:f64 potential_energy:f64 momentum:f64[3] angular_momentum:f64[3] asleep:u64\n"
      "{} frames value:u64\n"
      "{} positions value:f32[3]\n"
      "{} orientations value:f32[4]\n"
      "{} velocities value:f32[3]\n"
      "{} spins value:f32[3]\n",
      rows("steps"), rows("energy"), rows("frames"), rows("positions"), rows("orientations"), rows("velocities"),
      rows("spins"));
}

}  // namespace

void write_checkpoint(const Checkpoint& checkpoint, std::span<const std::byte> snapshot,
                      const std::filesystem::path& file) {
  const nlohmann::json head{{"scene", checkpoint.scene},
                            {"steps", checkpoint.steps},
                            {"parts", checkpoint.parts},
                            {"replayed_steps", checkpoint.replayed_steps},
                            {"step_time_bins", checkpoint.step_time_bins},
                            {"worst_step_ms", checkpoint.worst_step_ms},
                            {"pairs", checkpoint.last_step.pairs},
                            {"contacts", checkpoint.last_step.contacts},
                            {"at_start", checkpoint.at_start},
                            {"inputs", checkpoint.inputs}};
  described::Writer tables;
  tables.add("snapshot", snapshot);
  write_checkpoint_file(file, kDynamicsCheckpoint, checkpoint.diagnostics.added_to(with_progress(checkpoint, head)),
                        tables);
}

Checkpoint read_checkpoint(const std::filesystem::path& file, std::vector<std::byte>& snapshot) {
  Checkpoint checkpoint;
  read_checkpoint_file(file, kDynamicsCheckpoint, [&](const nlohmann::json& head, ZstdReader& rest) {
    described::Reader tables;
    tables.add("snapshot", snapshot, kLargestSnapshot);
    read_tables(rest, tables, format_1_checkpoint(head));
    checkpoint = {.scene = head.at("scene"),
                  .diagnostics = Diagnostics::of_json(head),
                  .steps = head.at("steps"),
                  .parts = head.at("parts"),
                  .replayed_steps = head.at("replayed_steps"),
                  .step_time_bins = head.at("step_time_bins"),
                  .worst_step_ms = head.at("worst_step_ms"),
                  .last_step{.pairs = head.at("pairs"), .contacts = head.at("contacts")},
                  .at_start = head.at("at_start"),
                  .inputs = head.value("inputs", std::vector<std::string>())};
    read_progress(head, checkpoint);
  });
  return checkpoint;
}

void write_history(const History& history, const std::filesystem::path& file) {
  described::Writer tables;
  for_each_history_table(history, [&](const char* name, const auto& rows) { tables.add(name, rows); });
  write_checkpoint_file(file, kDynamicsCheckpoint, nlohmann::json::object(), tables);
}

History read_history(const std::filesystem::path& file) {
  require_part(file);
  History history;
  read_checkpoint_file(file, kDynamicsCheckpoint, [&](const nlohmann::json& head, ZstdReader& rest) {
    described::Reader tables;
    for_each_history_table(history, [&](const char* name, auto& rows) { tables.add(name, rows, kMaxHistoryRows); });
    read_tables(rest, tables, format_1_history(head));
  });
  return history;
}

}  // namespace fulgor::dynamics
