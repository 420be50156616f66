#include <format>

#include "cli/attend.hpp"
#include "cli/input.hpp"
#include "cli/trace_sweep.hpp"
#include "core/words.hpp"
#include "formats/scene_file.hpp"
#include "report/staged_files.hpp"
#include "run/lens_job.hpp"
#include "run/scene_data.hpp"

namespace fulgor::cli {
namespace {

namespace fs = std::filesystem;

Shard shard_named(std::string_view text) {
  if (text.empty()) return {};
  const std::size_t slash = text.find('/');
  const auto index = number_in<int>(text.substr(0, slash));
  const auto count = slash == std::string_view::npos ? std::nullopt : number_in<int>(text.substr(slash + 1));
  if (index && count) return {*index, *count};
  throw InputError("", std::format("--shard is {}", in_quotes(text)), "Give I/N, as in 0/4");
}

/// Shards that run side by side must not share one.
fs::path folder_for(const Arguments& arguments, Shard shard) {
  return result_folder(arguments, shard.count > 1 ? std::format("-shard-{}-of-{}", shard.index, shard.count) : "");
}

void check_scene_output(const Arguments& arguments) {
  check_writable(arguments.write_scene.parent_path());
  std::error_code missing;
  if (fs::equivalent(arguments.write_scene, arguments.input, missing))
    throw InputError(arguments.write_scene.string(), "--write-scene would overwrite the input", "Give it another name");
}

}  // namespace

int trace(const Arguments& arguments) {
  if (arguments.sweep) return trace_sweep(arguments);
  const optics::Scene scene = load_input(arguments);
  const Shard shard = shard_named(arguments.shard);
  const fs::path folder = folder_for(arguments, shard);
  if (!arguments.write_scene.empty()) check_scene_output(arguments);

  const optics::FolderJob job = [&] {  // The progress bar goes with the options, before the summary is printed.
    RunOptions options = attended(arguments);
    options.shard = shard;
    return start_job(folder, scene, options, is_lens_file(arguments) ? optics::kLensBudget : optics::RayBudget{});
  }();
  const int status = conclude(job, arguments.json);
  if (!arguments.write_scene.empty()) {
    keep_scene_data(job.state.scene, arguments.write_scene.parent_path());
    write_atomically(arguments.write_scene, optics::scene_text(job.state.scene));
  }
  return status;
}

}  // namespace fulgor::cli
