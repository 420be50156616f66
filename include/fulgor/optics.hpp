// Non-sequential ray tracing: read a scene, trace it, save the result.
// Every function throws InputError for bad input, and DeviceError if the device fails.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "fulgor/optics/ghost_study.hpp"
#include "fulgor/optics/questions.hpp"
#include "fulgor/optics/result.hpp"
#include "fulgor/optics/scene.hpp"
#include "fulgor/run_options.hpp"

namespace fulgor::optics {

/// Reads a scene file. Each override is "KEY=VALUE", as for `--set`.
Scene load_scene(const std::filesystem::path& file, const std::vector<std::string>& overrides = {});

/// Traces without writing a file.
Result trace(const Scene& scene, const RunOptions& options = {});

/// Writes summary.json, result.h5, report.html and a PNG of each detector. No file is replaced until all are written.
void save(const Scene& scene, const Result& result, const std::filesystem::path& folder);

/// Traces with checkpoints in `folder`, and saves the result there.
Result trace_into(const std::filesystem::path& folder, const Scene& scene, const RunOptions& options = {});

/// Finishes the job in `folder`. Overrides of trace.rays and trace.target_error extend it. Its shard stays as it was.
Result resume(const std::filesystem::path& folder, const RunOptions& options = {},
              const std::vector<std::string>& overrides = {});

/// Adds up all the finished shards of one job, and saves the whole in `folder`.
Result merge(const std::vector<std::filesystem::path>& shards, const std::filesystem::path& folder);

/// Traces the rays of the job in `folder` again, to answer a question. It writes nothing. Unset if it was stopped.
std::optional<Explanation> explain(const std::filesystem::path& folder, const Question& question,
                                   const RunOptions& options = {});

/// Traces backward from a detector. Unset if it was stopped.
std::optional<Surroundings> look_back(const Scene& scene, const Lookback& lookback, const RunOptions& options = {});

}  // namespace fulgor::optics
