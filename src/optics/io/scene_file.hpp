// Optics scene files.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "fulgor/optics/scene.hpp"
#include "io/stored/stored_data.hpp"

namespace fulgor::optics {

/// `file` names the text in errors, and the paths in it are relative to that. Each override is "KEY=VALUE".
/// It checks the keys and their types. The solver checks the values.
Scene parse_scene(std::string_view text, const std::filesystem::path& file,
                  const std::vector<std::string>& overrides = {});

/// A scene file that gives the same scene, and needs no file but those of scene_data. Its warnings become comments.
std::string scene_text(const Scene& scene);

/// The scene's meshes, ray sets and pictures.
SceneData scene_data(const Scene& scene);

}  // namespace fulgor::optics
