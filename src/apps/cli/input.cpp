#include "apps/cli/input.hpp"

#include "core/format.hpp"
#include "core/words.hpp"
#include "fulgor/optics.hpp"
#include "optics/job/lens_job.hpp"

namespace fulgor::cli {

bool is_lens_file(const Arguments& arguments) { return upper_case(arguments.input.extension().string()) == ".ZMX"; }

optics::Scene load_input(const Arguments& arguments) {
  if (is_lens_file(arguments)) {
    const optics::GhostStudy study{arguments.field,
                                   optics::coating_named(arguments.coating.value_or("bare"), "--coating"),
                                   arguments.sensor_reflect, arguments.wavelength, arguments.object_height};
    return optics::load_ghost_study(arguments.input, arguments.catalogs, study, arguments.overrides);
  }
  if (arguments.field || arguments.object_height || arguments.coating || arguments.sensor_reflect ||
      arguments.wavelength || !arguments.catalogs.empty()) {
    throw InputError(
        arguments.input.string(),
        "--field, --object-height, --coating, --sensor-reflect, --wavelength and --catalog are for .zmx files",
        R"(In a scene, edit the key or use --set. Its catalogues are catalogs = ["X.agf"])");
  }
  return optics::load_scene(arguments.input, arguments.overrides);
}

Shard shard_named(std::string_view text) {
  if (text.empty()) return {};
  const std::size_t slash = text.find('/');
  const auto index = number_in<int>(text.substr(0, slash));
  const auto count = slash == std::string_view::npos ? std::nullopt : number_in<int>(text.substr(slash + 1));
  if (index && count) return {*index, *count};
  throw InputError("", formatted("--shard is {}", in_quotes(text)), "Give I/N, as in 0/4");
}

std::filesystem::path folder_for(const Arguments& arguments, Shard shard) {
  return result_folder(arguments, shard.count > 1 ? formatted("-shard-{}-of-{}", shard.index, shard.count) : "");
}

std::filesystem::path result_folder(const Arguments& arguments, const std::string& ending) {
  if (!arguments.output.empty()) return arguments.output;
  return std::filesystem::path("fulgor-out") / (arguments.input.stem().string() + ending);
}

}  // namespace fulgor::cli
