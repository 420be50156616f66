// The forms of an optics result: for people, for scripts and for keeping. See docs/formats.md.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "fulgor/optics/result.hpp"
#include "fulgor/optics/scene.hpp"

namespace fulgor::optics {

constexpr int kSummaryFormat = 1;
constexpr int kResultFormat = 1;

std::string summary_text(const Result& result, LengthUnit unit);
std::string summary_json(const Result& result, LengthUnit unit);

/// Throws std::exception.
void write_result_h5(const Result& result, LengthUnit unit, const std::string& scene_text,
                     const std::filesystem::path& file);

struct DetectorFile {
  std::string name;
  std::function<void(const std::filesystem::path&)> write;
};

/// The pictures and exports of a result, which must outlive it. No two have the same name, even in another case.
struct FolderPlan {
  std::map<std::string, std::vector<DetectorFile>> files;  ///< By detector.
  std::vector<std::string> warnings;                       ///< The result's, and then those about its files.
};

FolderPlan plan_folder(const Result& result, LengthUnit unit);

/// report.html. The commands that it offers name `job_folder`. `subject` says if it shows only part of the light.
std::string run_page(const Scene& scene, const Result& result, const std::filesystem::path& job_folder,
                     const std::string& subject = "");

/// All of a result folder. With no `page`, that of an earlier result is removed.
/// Throws InputError, and then leaves the earlier files as they were.
void write_result_folder(const Result& result, LengthUnit unit, const std::string& scene_text,
                         const std::filesystem::path& folder, const std::string& page = "");

}  // namespace fulgor::optics
