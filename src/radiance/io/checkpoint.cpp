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
  write_checkpoint_file(
      file, kRadianceCheckpoint,
      checkpoint.diagnostics.added_to(nlohmann::json{{"scene", checkpoint.scene},
                                                     {"shard", checkpoint.shard.index},
                                                     {"shards", checkpoint.shard.count},
                                                     {"first_bundle", checkpoint.done.first},
                                                     {"end_bundle", checkpoint.done.end},
                                                     {"part_ends", checkpoint.part_ends},
                                                     {"finished", checkpoint.finished},
                                                     {"counts", checkpoint.counts},
                                                     {"findings", checkpoint.findings},
                                                     {"devices", checkpoint.devices},
                                                     {"solve_seconds", checkpoint.solve_seconds},
                                                     {"longest_launch_ms", checkpoint.longest_launch_ms},
                                                     {"blind_sensors", checkpoint.blind_sensors}}));
}

Checkpoint read_checkpoint(const std::filesystem::path& file) {
  Checkpoint checkpoint;
  read_checkpoint_file(file, kRadianceCheckpoint, [&](const nlohmann::json& head, ZstdReader& rest) {
    rest.finish();
    checkpoint = {head.at("scene"),
                  Diagnostics::of_json(head),
                  {head.at("shard"), head.at("shards")},
                  {head.at("first_bundle"), head.at("end_bundle")},
                  head.at("part_ends"),
                  head.at("finished"),
                  head.at("counts"),
                  head.at("findings"),
                  head.at("devices"),
                  head.at("solve_seconds"),
                  head.at("longest_launch_ms"),
                  head.value("blind_sensors", std::set<std::string>{})};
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
  if (!std::filesystem::exists(file))
    throw InputError(file.string(), "this part of the checkpoint is missing",
                     "Copy the whole folder again, or run the scene anew");
  read_checkpoint_file(file, kRadianceCheckpoint, [&](const nlohmann::json& head, ZstdReader& rest) {
    if (head.at("sizes") != sizes_of(arrays)) throw std::runtime_error("it does not fit its scene");
    for (const std::span<float> array : arrays) rest.read(std::as_writable_bytes(array));
    rest.finish();
  });
}

}  // namespace fulgor::radiance
