// Spectral radiance through gas: read a scene, solve it, save the result.
// Every function throws InputError for bad input, and DeviceError if the device fails. One that runs a job and then
// cannot save it throws a SaveError, which holds the result.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "fulgor/fields.hpp"
#include "fulgor/radiance/result.hpp"
#include "fulgor/radiance/scene.hpp"
#include "fulgor/result_folder.hpp"
#include "fulgor/run_options.hpp"

namespace fulgor::radiance {

/// Reads a scene file. Each override is "KEY=VALUE", as for `--set`.
Scene load_scene(const std::filesystem::path& file, const std::vector<std::string>& overrides = {});

/// Writes a scene file with every default filled in, and its bulk data beside it.
void save_scene(const Scene& scene, const std::filesystem::path& file);

/// Solves without writing a result file.
Result solve(const Scene& scene, const RunOptions& options = {});

/// Writes summary.json, result.h5, report.html and each sensor's exports. No file is replaced until all are written.
void save(const Scene& scene, const Result& result, const std::filesystem::path& folder);

/// Solves with checkpoints in `folder`, and saves the result there.
Result solve_into(const std::filesystem::path& folder, const Scene& scene, const RunOptions& options = {});

/// Finishes the job in `folder`. Its shard stays as it was.
Result resume(const std::filesystem::path& folder, const RunOptions& options = {});

/// Joins all the finished shards of one job, and saves the whole in `folder`.
Result merge(const std::vector<std::filesystem::path>& shards, const std::filesystem::path& folder);

/// What the command prints, without and with `--json`.
std::string summary_text(const Result& result);
std::string summary_json(const Result& result);

FieldTable fields_of(const Result& result);

}  // namespace fulgor::radiance
