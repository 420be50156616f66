#include "io/results/saved_result.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

namespace fulgor {
namespace {

namespace fs = std::filesystem;

bool starts_with_heading(const fs::path& scene) {
  std::ifstream stream(scene, std::ios::binary);
  std::string first_line;
  return std::getline(stream, first_line) && first_line == kSavedSceneHeading;
}

/// A summary of release 0.1.0 lists only the files of its detectors and sensors.
std::set<std::string> files_of_first_release(const nlohmann::json& summary) {
  std::set<std::string> files{kArchiveFile, kPageFile};
  for (const char* owners : {"detectors", "sensors"})
    for (const nlohmann::json& owner : summary.value(owners, nlohmann::json::object()))
      files.merge(owner.value("files", std::set<std::string>()));
  files.insert({"scene.toml", "scene.resolved.toml"});
  if (summary.at("command") == "simulate") files.insert("last.poses.zst");
  if (summary.at("command") == "sweep") files.insert("sweep.csv");
  return files;
}

std::optional<SavedResult> result_described_by(const fs::path& folder, const std::string& name) try {
  const auto summary = nlohmann::json::parse(std::ifstream(folder / name, std::ios::binary));
  SavedResult saved{summary.at("command"), summary.value("digest", "")};
  if (!summary.at("format").is_number() || !summary.contains("device_choice")) return std::nullopt;
  if (name == kExplanationFile)
    saved.files = {kExplanationFiles.begin(), kExplanationFiles.end()};
  else
    saved.files =
        summary.contains("files") ? summary.at("files").get<std::set<std::string>>() : files_of_first_release(summary);
  saved.files.insert(name);
  std::erase_if(saved.files, [&](const std::string& file) {
    return fs::path(file).filename() != file || (file.ends_with(".toml") && !starts_with_heading(folder / file));
  });
  return saved;
} catch (const std::exception&) {
  return std::nullopt;
}

}  // namespace

std::optional<SavedResult> saved_result_in(const fs::path& folder) {
  const std::optional<SavedResult> of_job = result_described_by(folder, kSummaryFile);
  return of_job ? of_job : result_described_by(folder, kExplanationFile);
}

IsTaken users_files_in(const fs::path& folder) {
  return [folder, own = saved_result_in(folder).value_or(SavedResult{}).files](const std::string& name) {
    std::error_code missing;
    return !own.contains(name) && fs::exists(fs::symlink_status(folder / name, missing));
  };
}

}  // namespace fulgor
