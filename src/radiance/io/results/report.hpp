// A radiance result as text and as files. See docs/radiance/results.md.
#pragma once

#include <filesystem>
#include <string>

#include "fulgor/radiance/result.hpp"

namespace fulgor::radiance {

std::string summary_json(const Result& result);
std::string summary_text(const Result& result);

/// summary.json, result.h5, scene.toml, report.html and each sensor's exports. No file is replaced until all are
/// written. Throws InputError.
void write_result_folder(Result& result, const std::string& scene_text, const std::filesystem::path& folder);

}  // namespace fulgor::radiance
