#include "io/stored/checkpoint_head.hpp"

#include <nlohmann/json.hpp>

#include "core/format.hpp"
#include "fulgor/error.hpp"
#include "io/stored/zstd_file.hpp"

namespace fulgor {
namespace {

constexpr std::uint64_t kLargestCheckpointHead = 1 << 28;

/// In format 1, a part of a simulation's history has a kind in place of a command.
std::string command_in(const nlohmann::json& head) {
  return head.value("command", head.value("kind", "") == "history" ? "simulate" : "trace");
}

void open_checkpoint(const std::filesystem::path& file,
                     const std::function<void(const nlohmann::json&, ZstdReader&)>& read) {
  if (!std::filesystem::exists(file))
    throw InputError(file.string(), "there is no checkpoint",
                     "Give the result folder of a run, as in fulgor-out/SCENE");
  try {
    ZstdReader reader(file);
    std::uint64_t size = 0;
    reader.read(std::as_writable_bytes(std::span(&size, 1)));
    if (size > kLargestCheckpointHead) throw std::runtime_error("it is not a checkpoint");
    std::string text(size, 0);
    reader.read(std::as_writable_bytes(std::span(text)));
    read(nlohmann::json::parse(text), reader);
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    throw InputError(file.string(), formatted("the checkpoint is damaged or cannot be read ({})", error.what()),
                     "Copy it again, or run the scene anew");
  }
}

}  // namespace

CheckpointHead peek_checkpoint(const std::filesystem::path& file) {
  CheckpointHead found;
  open_checkpoint(file, [&](const nlohmann::json& head, ZstdReader& /*rest*/) {
    // Whatever a later format lacks, its own reader will refuse it by its number.
    found = {command_in(head),
             head.value("scene", ""),
             {head.value("shard", 0), head.value("shards", 1)},
             head.value("finished", false),
             head.value("end_ray", 0ULL) > head.value("first_ray", 0ULL) ||
                 head.value("end_bundle", 0ULL) > head.value("first_bundle", 0ULL) || head.value("steps", 0ULL) > 0,
             head.value("physics", 1)};
  });
  return found;
}

void read_checkpoint_file(const std::filesystem::path& file, const CheckpointKind& kind,
                          const std::function<void(const nlohmann::json&, ZstdReader&)>& read) {
  open_checkpoint(file, [&](const nlohmann::json& head, ZstdReader& rest) {
    if (const std::string own = command_in(head); own != kind.command)
      throw InputError(file.string(),
                       formatted("the checkpoint is from fulgor {}, and not from fulgor {}", own, kind.command),
                       "Give the result folder of such a run");
    if (const int format = head.at("format"); format < 1 || format > kind.format)
      throw InputError(
          file.string(),
          formatted("the checkpoint has format {}, and this release reads formats 1 to {}", format, kind.format),
          "Use the release that wrote it, or a later one");
    if (const int physics = head.value("physics", 1); physics < 1 || physics > kind.physics)
      throw InputError(
          file.string(),
          formatted("the checkpoint has version {} of its solver's physics, and this release knows versions 1 to {}",
                    physics, kind.physics),
          "Use the release that wrote it, or a later one");
    read(head, rest);
  });
}

void read_tables(ZstdReader& rest, described::Reader& tables, const std::optional<std::string>& directory) {
  const auto source = [&](std::span<std::byte> bytes) { rest.read(bytes); };
  directory ? tables.read(source, *directory) : tables.read(source);
  rest.finish();
}

void require_part(const std::filesystem::path& file) {
  if (!std::filesystem::exists(file))
    throw InputError(file.string(), "this part of the checkpoint is missing",
                     "Copy the whole folder again, or run the scene anew");
}

void write_checkpoint_file(const std::filesystem::path& file, const CheckpointKind& kind, nlohmann::json head,
                           const described::Writer& tables) {
  head.update({{"command", kind.command}, {"format", kind.format}, {"physics", kind.physics}});
  const std::string text = head.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  const std::uint64_t size = text.size();
  write_zstd_file(file, [&](const described::ByteSink& write) {
    write(std::as_bytes(std::span(&size, 1)));
    write(std::as_bytes(std::span(text)));
    tables.write(write);
  });
}

}  // namespace fulgor
