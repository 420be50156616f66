// Dynamics scenes as TOML. See docs/dynamics/scenes.md.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "fulgor/dynamics/scene.hpp"
#include "io/stored/stored_data.hpp"

namespace fulgor::dynamics {

/// `file` names the text in messages, and the files that it names are beside it. Throws InputError.
Scene parse_scene(std::string_view text, const std::filesystem::path& file,
                  const std::vector<std::string>& overrides = {});

struct WrittenScene {
  std::string text;  ///< It reads back as the same scene if `data` is kept beside it, and needs no other file.
  SceneData data;
};

WrittenScene written_scene(const Scene& scene);

}  // namespace fulgor::dynamics
