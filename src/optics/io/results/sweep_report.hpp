// The forms of a sweep's result. See docs/optics/sweeps.md.
#pragma once

#include <filesystem>
#include <string>

#include "fulgor/sweep.hpp"

namespace fulgor::optics {

/// sweep.csv, report.html and summary.json. Throws InputError, and then leaves the earlier files as they were.
void write_sweep_folder(SweepResult& result, const std::filesystem::path& folder);

}  // namespace fulgor::optics
