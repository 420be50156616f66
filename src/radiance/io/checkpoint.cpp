#include "radiance/io/checkpoint.hpp"

#include <nlohmann/json.hpp>

#include "core/format.hpp"
#include "io/stored/checkpoint_head.hpp"

namespace fulgor::radiance {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TableResult, lines, exact_states, nodes, error)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GroupError, rays, radiance, worst_ray, bands, spectrum)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Findings, groups, tables, group_errors, checked_radiances)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WalkCounts, crossings, steps, doubtful_rays)

namespace {

/// Its version of the physics covers the size of bundles too, since that decides how sums are rounded.
constexpr CheckpointKind kRadianceCheckpoint{"radiance", 2, 1};

std::string table_name(const RecordArray& array) {
  return formatted("{}.{}.{}", array.sensor, array.quantity, array.index);
}

/// The layout of a part of format 1, which stores only the sizes of its arrays. It must never change.
std::optional<std::string> format_1_part(const nlohmann::json& head, std::vector<RecordArray> arrays) {
  if (head.at("format") != 1) return std::nullopt;
  static constexpr std::array<std::string_view, 7> kOrder{"band_radiance",     "band_transmittance", "column_density",
                                                          "radiance_cube",     "transmittance_cube", "radiance_sums",
                                                          "transmittance_sums"};
  std::ranges::sort(arrays, {}, [](const RecordArray& array) {
    return std::tuple(array.sensor, std::ranges::find(kOrder, array.quantity), array.index);
  });
  const std::vector<std::uint64_t> sizes = head.at("sizes");
  if (sizes.size() != arrays.size()) throw std::runtime_error("it does not fit its scene");
  std::string directory;
  for (std::size_t i = 0; i < sizes.size(); ++i)
    directory += formatted("{} {} value:f32\n", sizes[i], table_name(arrays[i]));
  return directory;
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
  write_checkpoint_file(file, kRadianceCheckpoint, checkpoint.diagnostics.added_to(with_progress(checkpoint, head)),
                        {});
}

Checkpoint read_checkpoint(const std::filesystem::path& file) {
  Checkpoint checkpoint;
  read_checkpoint_file(file, kRadianceCheckpoint, [&](const nlohmann::json& head, ZstdReader& rest) {
    described::Reader no_tables;
    read_tables(rest, no_tables, head.at("format") == 1 ? std::optional<std::string>("") : std::nullopt);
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

void write_part(const std::vector<RecordArray>& arrays, const std::filesystem::path& file) {
  described::Writer tables;
  for (const RecordArray& array : arrays) tables.add(table_name(array), array.values);
  write_checkpoint_file(file, kRadianceCheckpoint, nlohmann::json::object(), tables);
}

void read_part(const std::vector<RecordArray>& arrays, const std::filesystem::path& file) {
  require_part(file);
  read_checkpoint_file(file, kRadianceCheckpoint, [&](const nlohmann::json& head, ZstdReader& rest) {
    described::Reader tables;
    for (const RecordArray& array : arrays) tables.add(table_name(array), array.values);
    read_tables(rest, tables, format_1_part(head, arrays));
  });
}

}  // namespace fulgor::radiance
