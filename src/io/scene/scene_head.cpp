#include "io/scene/scene_head.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "io/scene/table_reader.hpp"

namespace fulgor {
namespace {

constexpr std::int64_t kSceneFormat = 1;

struct SceneKind {
  std::string_view name, command;
  std::vector<std::string_view> tables;
};

/// A scene is of the kind of which it has the most tables, so that one stray table is reported as such.
void refuse_other_solvers_scene(const TableReader& top, Solver solver) {
  const std::array<SceneKind, 3> kinds{
      {{"an optics", "trace", {"trace", "source", "object", "material", "finish", "face", "group", "far_field"}},
       {"a radiance", "radiance", {"spectrum", "species", "volume", "wall", "background", "sensor"}},
       {"a dynamics", "simulate", {"world", "body", "fill", "joint", "model", "record"}}}};
  const auto is_written = [&](std::string_view key) { return top.has(key) && !top.is_overridden(key); };
  const auto table_count = [&](const SceneKind& kind) { return std::ranges::count_if(kind.tables, is_written); };
  const SceneKind& likeliest = *std::ranges::max_element(kinds, {}, table_count);
  if (table_count(likeliest) == table_count(kinds.at(std::size_t(solver)))) return;
  const std::string_view table = *std::ranges::find_if(likeliest.tables, is_written);
  throw InputError(top.origin().of(table), formatted("this is {} scene, since it has [{}]", likeliest.name, table),
                   formatted("Run it with fulgor {}", likeliest.command));
}

}  // namespace

void read_scene_head(TableReader& top, Solver solver, LengthUnit& units) {
  refuse_other_solvers_scene(top, solver);
  std::int64_t format = kSceneFormat;
  top.optional("format", format);
  if (format != kSceneFormat) {
    throw InputError(top.origin().of("format"),
                     formatted("format is {}, and this release reads format {}", format, kSceneFormat),
                     "Use the release that wrote the scene, or a later one");
  }
  top.optional("units", units);
}

std::string scene_head_text(LengthUnit units) {
  return formatted("format = {}\nunits = \"{}\"\n", kSceneFormat, name_of(units));
}

}  // namespace fulgor
