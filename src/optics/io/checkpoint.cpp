#include "optics/io/checkpoint.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "core/format.hpp"
#include "io/stored/checkpoint_head.hpp"
#include "optics/io/scene_file.hpp"
#include "optics/limits.hpp"

namespace fulgor::optics {

// NOLINTNEXTLINE(misc-use-internal-linkage): argument-dependent lookup must find it in the namespace of the row.
inline void list_fields(described::Fields& field, const PathRow& row) {
  field("batches", row.batches);
  field("map", row.map);
  field("example_rays", row.example_rays);
  field("key", row.key);
  field("history", row.path);
  field("ghost_order_bin", row.bins.bins[0]);
  field("scatter_order_bin", row.bins.bins[1]);
  field("last_scatter_bin", row.bins.bins[2]);
  field("event_count", row.events);
  field.padded("events", row.trail);
}

namespace {

constexpr CheckpointKind kTraceCheckpoint{"trace", 3, kOpticsPhysics};
constexpr std::uint64_t kMaxStoredTallies = kBatches * std::uint64_t(kMaxPixels + 1);

using Json = nlohmann::json;

/// The accounts of the ledger that come before those of the objects.
struct GeneralAccounts {
  std::array<Tally, kFirstObject> of;
};

void list_fields(described::Fields& field, const GeneralAccounts& accounts) {
  static_assert(kFirstObject == 7, "A new account needs a name here.");
  field("lost", accounts.of[kLost]);
  field("over_max_hits", accounts.of[kOverMaxHits]);
  field("on_facets", accounts.of[kOnFacets]);
  field("dropped", accounts.of[kDropped]);
  field("escaped", accounts.of[kEscaped]);
  field("sampling_gain", accounts.of[kSamplingGain]);
  field("sampling_loss", accounts.of[kSamplingLoss]);
}

/// The layout of formats 1 and 2, which store no directory. It must never change. Format 1 has no path table.
std::optional<std::string> released_trace_directory(const Json& head) {
  if (head.at("format") > 2) return std::nullopt;
  const std::uint64_t accounts = head.at("accounts");
  const std::uint64_t ledgers = accounts > 0 ? 1 : 0;
  return formatted(
      "{} ledger lost:u128 over_max_hits:u128 dropped:u128 escaped:u128 sampling_gain:u128 sampling_loss:u128\n"
      "{} absorbed value:u128\n"
      "{} cells value:u128\n"
      "{} paths batches:u128[32] map:u128[256] example_rays:u64[8] key:u64 history:u64 ghost_order_bin:u32 "
      "scatter_order_bin:u32 last_scatter_bin:u32 event_count:u32 events:u32[256]\n"
      "{} path_bins value:u128\n",
      ledgers, accounts - 6 * ledgers, head.at("cells").get<std::uint64_t>(), head.value("paths", 0ULL),
      head.value("path_bins", 0ULL));
}

Checkpoint from_head(const Json& head, const std::filesystem::path& file) {
  const Json& budget = head.at("budget");
  Checkpoint checkpoint{.scene = parse_scene(head.at("scene").get<std::string>(), file),
                        .budget{budget.at("most_rays"), budget.at("cpu_segments"), budget.at("gpu_segments")},
                        .done{head.at("first_ray"), head.at("end_ray")},
                        .tallies{.counts{head.at("segments"), head.at("deepest_path")}}};
  read_progress(head, checkpoint);
  Diagnostics::of_json(head).report_to(checkpoint.scene);
  checkpoint.physics = head.value("physics", 1);
  checkpoint.plan = head.value("plan", std::vector<std::string>{});
  if (head.at("format") == 1 && checkpoint.done.count() > 0 && std::exchange(checkpoint.scene.trace.paths, false))
    checkpoint.scene.notes.emplace_back("The job was begun without a path table. fulgor explain finds its paths.");
  return checkpoint;
}

void read_tallies(const Json& head, ZstdReader& rest, TallySnapshot& tallies) {
  std::vector<GeneralAccounts> general;
  described::Reader tables;
  tables.add("ledger", general, 1);
  tables.add("absorbed", tallies.ledger, kMaxStoredTallies);
  tables.add("cells", tallies.cells, kMaxStoredTallies);
  tables.add("paths", tallies.paths.rows, kMaxStoredTallies * sizeof(Tally) / sizeof(PathRow));
  tables.add("path_bins", tallies.paths.bins, kMaxStoredTallies);
  read_tables(rest, tables, released_trace_directory(head));
  if (!general.empty()) tallies.ledger.insert(tallies.ledger.begin(), general[0].of.begin(), general[0].of.end());
}

Checkpoint read(const std::filesystem::path& file, bool with_tallies) {
  Checkpoint checkpoint;
  read_checkpoint_file(file, kTraceCheckpoint, [&](const Json& head, ZstdReader& reader) {
    TallySnapshot tallies;
    if (with_tallies) read_tallies(head, reader, tallies);
    checkpoint = from_head(head, file);
    tallies.counts = checkpoint.tallies.counts;
    checkpoint.tallies = std::move(tallies);
  });
  return checkpoint;
}

}  // namespace

void write_checkpoint(const Checkpoint& checkpoint, const std::filesystem::path& file) {
  const TallySnapshot& tallies = checkpoint.tallies;
  const RayBudget& budget = checkpoint.budget;
  const Json head{
      {"scene", scene_text(checkpoint.scene)},
      {"warnings", checkpoint.scene.warnings},
      {"notes", checkpoint.scene.notes},
      {"budget",
       {{"most_rays", budget.most_rays}, {"cpu_segments", budget.cpu_segments}, {"gpu_segments", budget.gpu_segments}}},
      {"first_ray", checkpoint.done.first},
      {"end_ray", checkpoint.done.end},
      {"segments", tallies.counts.segments},
      {"deepest_path", tallies.counts.deepest_path},
      {"plan", checkpoint.plan}};
  // A job that has finished no round has no ledger.
  std::vector<GeneralAccounts> general(tallies.ledger.empty() ? 0 : 1);
  if (!general.empty()) std::copy_n(tallies.ledger.begin(), kFirstObject, general[0].of.begin());
  described::Writer tables;
  tables.add("ledger", general);
  tables.add("absorbed", std::span(tallies.ledger).subspan(general.size() * kFirstObject));
  tables.add("cells", tallies.cells);
  tables.add("paths", tallies.paths.rows);
  tables.add("path_bins", tallies.paths.bins);
  CheckpointKind kind = kTraceCheckpoint;
  kind.physics = checkpoint.physics;
  write_checkpoint_file(file, kind, with_progress(checkpoint, head), tables);
}

Checkpoint read_checkpoint_head(const std::filesystem::path& file) { return read(file, false); }

Checkpoint read_checkpoint(const std::filesystem::path& file) { return read(file, true); }

}  // namespace fulgor::optics
