#include "dynamics/io/checkpoint.hpp"

#include <nlohmann/json.hpp>

#include "io/stored/checkpoint_head.hpp"
#include "io/stored/stored_file.hpp"
#include "io/stored/zstd_file.hpp"

namespace fulgor::dynamics {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Totals, kinetic_energy, potential_energy, momentum, angular_momentum, asleep)

namespace {

constexpr CheckpointKind kDynamicsCheckpoint{"simulate", 1, 1};
constexpr StoredKind kStoredHistory{"history"};
constexpr std::uint64_t kMaxHistoryRows = std::uint64_t(1) << 32;
constexpr std::uint64_t kLargestSnapshot = std::uint64_t(1) << 40;
static_assert(sizeof(StepReport) == 16 && sizeof(EnergySample) == 80, "Format 1 holds these, with no padding.");

void for_each_history_array(auto& history, auto visit) {
  visit("steps", history.steps);
  visit("energy", history.energy);
  visit("frames", history.frames);
  visit("positions", history.positions);
  visit("orientations", history.orientations);
  visit("velocities", history.velocities);
  visit("spins", history.spins);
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
                            {"inputs", checkpoint.inputs},
                            {"snapshot_bytes", snapshot.size()}};
  write_checkpoint_file(file, kDynamicsCheckpoint, checkpoint.diagnostics.added_to(with_progress(checkpoint, head)),
                        {snapshot});
}

Checkpoint read_checkpoint(const std::filesystem::path& file, std::vector<std::byte>& snapshot) {
  Checkpoint checkpoint;
  read_checkpoint_file(file, kDynamicsCheckpoint, [&](const nlohmann::json& head, ZstdReader& rest) {
    StoredReader(rest, {{"snapshot", head.at("snapshot_bytes").get<std::int64_t>()}})
        .read("snapshot", kLargestSnapshot, snapshot);
    rest.finish();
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
  StoredContent content(kStoredHistory);
  for_each_history_array(history, [&](const char* name, const auto& values) { content.add(name, values); });
  content.write(file);
}

History read_history(const std::filesystem::path& file) {
  require_part(file);
  History history;
  read_stored_file(file, kStoredHistory, "", [&](StoredReader& reader) {
    for_each_history_array(history,
                           [&](const char* name, auto& values) { reader.read(name, kMaxHistoryRows, values); });
  });
  return history;
}

}  // namespace fulgor::dynamics
