// A rigid-body result as text and as files. See docs/dynamics/results.md.
#pragma once

#include <filesystem>
#include <string>

#include "fulgor/dynamics.hpp"
#include "io/results/result_folder.hpp"

namespace fulgor::dynamics {

/// Gives its sink all that a job has recorded, in order.
using HistorySource = std::function<void(const HistorySink&)>;

/// Those of a result's fields that come from what was recorded.
FieldTable history_fields(const Result& result, const History& history);

/// summary.json, result.h5, report.html and `poses`. No file is replaced until all are written. Throws InputError.
void write_result_folder(Result& result, const HistorySource& history, const std::string& scene_text,
                         const PlannedFile& poses, const std::filesystem::path& folder);

}  // namespace fulgor::dynamics
