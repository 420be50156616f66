#include "optics/io/checkpoint.hpp"

#include <bit>
#include <nlohmann/json.hpp>
#include <utility>

#include "io/stored/checkpoint_head.hpp"
#include "io/stored/zstd_file.hpp"
#include "optics/io/scene_file.hpp"
#include "optics/limits.hpp"

namespace fulgor::optics {
namespace {

constexpr CheckpointKind kTraceCheckpoint{"trace", 2, kOpticsPhysics};
static_assert(std::endian::native == std::endian::little, "Tallies are stored as they lie in memory.");
static_assert(sizeof(PathRow) == 5728, "A change to it needs a new format.");

using Json = nlohmann::json;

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

template <class Row>
void read_tallies(ZstdReader& reader, std::uint64_t count, std::vector<Row>& rows) {
  if (count > kBatches * std::uint64_t(kMaxPixels + 1) * sizeof(Tally) / sizeof(Row))
    throw std::runtime_error("it has too many tallies");
  rows.resize(count);
  reader.read(std::as_writable_bytes(std::span(rows)));
}

Checkpoint read(const std::filesystem::path& file, bool with_tallies) {
  Checkpoint checkpoint;
  read_checkpoint_file(file, kTraceCheckpoint, [&](const Json& head, ZstdReader& reader) {
    TallySnapshot tallies;
    if (with_tallies) {
      read_tallies(reader, head.at("accounts"), tallies.ledger);
      read_tallies(reader, head.at("cells"), tallies.cells);
      read_tallies(reader, head.value("paths", 0ULL), tallies.paths.rows);
      read_tallies(reader, head.value("path_bins", 0ULL), tallies.paths.bins);
      reader.finish();
    }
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
      {"accounts", tallies.ledger.size()},
      {"cells", tallies.cells.size()},
      {"paths", tallies.paths.rows.size()},
      {"path_bins", tallies.paths.bins.size()},
      {"plan", checkpoint.plan}};
  CheckpointKind kind = kTraceCheckpoint;
  kind.physics = checkpoint.physics;
  write_checkpoint_file(file, kind, with_progress(checkpoint, head),
                        {std::as_bytes(std::span(tallies.ledger)), std::as_bytes(std::span(tallies.cells)),
                         std::as_bytes(std::span(tallies.paths.rows)), std::as_bytes(std::span(tallies.paths.bins))});
}

Checkpoint read_checkpoint_head(const std::filesystem::path& file) { return read(file, false); }

Checkpoint read_checkpoint(const std::filesystem::path& file) { return read(file, true); }

}  // namespace fulgor::optics
