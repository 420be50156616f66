// Non-sequential ray tracing: read a scene, trace it, save the result.
// Every function throws InputError for bad input, and DeviceError if the device fails. One that runs a job and then
// cannot save it throws a SaveError, which holds the result.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "fulgor/fields.hpp"
#include "fulgor/optics/ghost_study.hpp"
#include "fulgor/optics/map_axes.hpp"
#include "fulgor/optics/questions.hpp"
#include "fulgor/optics/result.hpp"
#include "fulgor/optics/scene.hpp"
#include "fulgor/result_folder.hpp"
#include "fulgor/run_options.hpp"

namespace fulgor::optics {

/// Reads a scene file. Each override is "KEY=VALUE", as for `--set`.
Scene load_scene(const std::filesystem::path& file, const std::vector<std::string>& overrides = {});

/// The scene of the job in `folder`, from its checkpoint.
Scene scene_of_job(const std::filesystem::path& folder);

/// Writes a scene file with every default filled in, and its bulk data beside it.
void save_scene(const Scene& scene, const std::filesystem::path& file);

/// Writes view.html, with the geometry and a few rays, and reports on the scene's overlaps.
Report view_into(const std::filesystem::path& folder, const Scene& scene, const std::string& title);

/// Traces without writing a file.
Result trace(const Scene& scene, const RunOptions& options = {});

/// Writes summary.json, result.h5, report.html and a PNG of each detector. No file is replaced until all are written.
void save(const Scene& scene, const Result& result, const std::filesystem::path& folder);

struct TraceExtras {
  /// If the scene sets no `trace.rays`, take as many as `fulgor trace LENS.zmx` does: a few seconds' worth.
  bool is_ghost_study = false;
  std::filesystem::path scene_file;  ///< If given, the traced scene is saved there, as by `--write-scene`.
};

/// Traces with checkpoints in `folder`, and saves the result there.
Result trace_into(const std::filesystem::path& folder, const Scene& scene, const RunOptions& options = {},
                  const TraceExtras& extras = {});

/// Finishes the job in `folder`. Overrides of trace.rays and trace.target_error extend it. Its shard stays as it was.
Result resume(const std::filesystem::path& folder, const RunOptions& options = {},
              const std::vector<std::string>& overrides = {});

/// Adds up all the finished shards of one job, and saves the whole in `folder`.
Result merge(const std::vector<std::filesystem::path>& shards, const std::filesystem::path& folder);

/// Traces the rays of the job in `folder` again, to answer a question. It writes nothing. Unset if it was stopped.
std::optional<Explanation> explain(const std::filesystem::path& folder, const Question& question,
                                   const RunOptions& options = {});

/// The same for the job in `job_folder`, and saves explanation.json, report.html and two pictures in `folder`.
std::optional<Explanation> explain_into(const std::filesystem::path& folder, const std::filesystem::path& job_folder,
                                        const Question& question, const RunOptions& options = {});

/// Traces backward from a detector. Unset if it was stopped.
std::optional<Surroundings> look_back(const Scene& scene, const Lookback& lookback, const RunOptions& options = {});

/// What the commands print, without and with `--json`.
std::string summary_text(const Result& result);
std::string summary_json(const Result& result);
std::string summary_text(const Explanation& explanation);
std::string summary_json(const Explanation& explanation);
std::string summary_text(const Surroundings& surroundings);
std::string summary_json(const Surroundings& surroundings);

FieldTable fields_of(const Result& result);
FieldTable fields_of(const Explanation& answer);
FieldTable fields_of(const Surroundings& answer);

}  // namespace fulgor::optics
