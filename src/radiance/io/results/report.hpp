// A radiance result as text and as files. See docs/radiance/results.md.
#pragma once

#include <filesystem>
#include <string>

#include "fulgor/radiance.hpp"

namespace fulgor::radiance {

/// summary.json, result.h5, scene.toml, report.html and each sensor's exports. No file is replaced until all are
/// written. Throws InputError.
void write_result_folder(Result& result, const std::string& scene_text, const std::filesystem::path& folder);

}  // namespace fulgor::radiance
