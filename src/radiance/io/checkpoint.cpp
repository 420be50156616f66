#include "radiance/io/checkpoint.hpp"

#include <nlohmann/json.hpp>

#include "io/stored/checkpoint_head.hpp"
#include "io/stored/zstd_file.hpp"

namespace fulgor::radiance {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TableResult, lines, exact_states, nodes, error)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GroupError, rays, radiance, worst_ray, bands, spectrum)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Findings, groups, tables, group_errors, checked_radiances)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WalkCounts, crossings, steps, doubtful_rays)

namespace {

/// It covers the size of bundles and the order of Record::parts too.
constexpr CheckpointKind kRadianceCheckpoint{"radiance", 1, 1};

std::vector<std::size_t> sizes_of(const std::vector<std::span<float>>& arrays) {
  std::vector<std::size_t> sizes(arrays.size());
  std::ranges::transform(arrays, sizes.begin(), &std::span<float>::size);
  return sizes;
}

}  // namespace

void write_checkpoint(const Checkpoint& checkpoint, const std::filesystem::path& file) {
  const nlohmann::json head{{"scene", checkpoint.scene},
                            {"first_bundle", checkpoint.done.first},
                            {"end_bundle", checkpoint.done.end},
                            {"part_ends", checkpoint.part_ends},
                            {"counts", checkpoint.counts},
                            {"findings", checkpoint.findings},
                            {"blind_sensors", checkpoint.blind_sensors}};
  write_checkpoint_file(file, kRadianceCheckpoint, checkpoint.diagnostics.added_to(with_progress(checkpoint, head)));
}

Checkpoint read_checkpoint(const std::filesystem::path& file) {
  Checkpoint checkpoint;
  read_checkpoint_file(file, kRadianceCheckpoint, [&](const nlohmann::json& head, ZstdReader& rest) {
    rest.finish();
    checkpoint = {.scene = head.at("scene"),
                  .diagnostics = Diagnostics::of_json(head),
                  .done{head.at("first_bundle"), head.at("end_bundle")},
                  .part_ends = head.at("part_ends"),
                  .counts = head.at("counts"),
                  .findings = head.at("findings"),
                  .blind_sensors = head.value("blind_sensors", std::set<std::string>{})};
    read_progress(head, checkpoint);
    const std::vector<u64>& ends = checkpoint.part_ends;
    if (!std::ranges::is_sorted(ends) || (ends.empty() ? checkpoint.done.first : ends.back()) != checkpoint.done.end ||
        (!ends.empty() && ends[0] < checkpoint.done.first))
      throw std::runtime_error("its parts do not fit together");
  });
  return checkpoint;
}

void write_part(const std::vector<std::span<float>>& arrays, const std::filesystem::path& file) {
  std::vector<std::span<const std::byte>> bytes(arrays.size());
  std::ranges::transform(arrays, bytes.begin(), [](std::span<float> array) { return std::as_bytes(array); });
  write_checkpoint_file(file, kRadianceCheckpoint, {{"sizes", sizes_of(arrays)}}, bytes);
}

void read_part(const std::vector<std::span<float>>& arrays, const std::filesystem::path& file) {
  require_part(file);
  read_checkpoint_file(file, kRadianceCheckpoint, [&](const nlohmann::json& head, ZstdReader& rest) {
    if (head.at("sizes") != sizes_of(arrays)) throw std::runtime_error("it does not fit its scene");
    for (const std::span<float> array : arrays) rest.read(std::as_writable_bytes(array));
    rest.finish();
  });
}

}  // namespace fulgor::radiance
