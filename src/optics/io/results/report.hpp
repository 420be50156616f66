// The forms of an optics result: for people, for scripts and for keeping. See docs/formats.md.
#pragma once

#include <filesystem>
#include <string>

#include "fulgor/optics.hpp"
#include "io/results/result_folder.hpp"

namespace fulgor::optics {

/// The files of its detectors.
FolderPlan plan_folder(const Result& result, const IsTaken& is_taken = {});

/// report.html. The commands that it offers name `job_folder`. `subject` says if it shows only part of the light.
std::string run_page(const Scene& scene, const Result& result, const std::filesystem::path& job_folder,
                     const std::string& subject = "");

/// All of a result folder but the checkpoint, which another thread may be writing. `page` gives report.html, if there
/// is to be one. Throws InputError, and then leaves the earlier files as they were.
void write_result_folder(Result& result, const std::string& scene_text, const std::filesystem::path& folder,
                         const std::function<std::string()>& page = {},
                         const std::function<void()>& await_checkpoint = {});

}  // namespace fulgor::optics
