// A rigid-body result as text and as files. See docs/dynamics/results.md.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "fulgor/dynamics.hpp"
#include "io/results/result_folder.hpp"

namespace fulgor::dynamics {

/// Gives its sink all that a job has recorded, in order.
using HistorySource = std::function<void(const HistorySink&)>;

nlohmann::ordered_json summary_figures(const Result& result);

/// Throws std::exception.
void write_result_h5(const Result& result, const HistorySource& history, const std::string& scene_text,
                     const std::filesystem::path& file);

/// summary.json, result.h5, report.html and `poses`. No file is replaced until all are written. Throws InputError.
void write_result_folder(Result& result, const HistorySource& history, const std::string& scene_text,
                         const PlannedFile& poses, const std::filesystem::path& folder);

}  // namespace fulgor::dynamics
