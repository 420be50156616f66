// Which files of a folder belong to the result that was saved there. All others are the user's.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "io/results/result_folder.hpp"

namespace fulgor {

/// The first line of the scene.toml of a radiance result.
constexpr std::string_view kSavedSceneHeading =
    "# fulgor wrote this scene with its result, and the next result replaces it.";

constexpr const char* kExplanationFolder = "explain";
constexpr const char* kExplanationFile = "explanation.json";
constexpr std::array kExplanationFiles{kExplanationFile, kPageFile, "region.png", "path.png"};

struct SavedResult {
  std::string command;
  std::string digest;
  std::set<std::string> files;  ///< The summary among them.
};

/// Unset if the folder has no summary or explanation that fulgor wrote.
std::optional<SavedResult> saved_result_in(const std::filesystem::path& folder);

/// The files of the folder that are not part of its result.
IsTaken users_files_in(const std::filesystem::path& folder);

}  // namespace fulgor
