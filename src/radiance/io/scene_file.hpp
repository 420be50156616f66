// Radiance scenes as TOML. See docs/radiance/scenes.md.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "fulgor/radiance/scene.hpp"
#include "io/stored/stored_data.hpp"

namespace fulgor::radiance {

/// `file` names the text in messages, and the files that it names are beside it. Throws InputError.
Scene parse_scene(std::string_view text, const std::filesystem::path& file,
                  const std::vector<std::string>& overrides = {});

struct WrittenScene {
  /// It reads back as the same scene if `data` is kept beside it, and needs no other file. It leaves out the warnings
  /// and where anything was read from, so equal scenes have equal texts.
  std::string text;
  SceneData data;
};

/// Bulk data that parse_scene has read is hashed once in its life. The caller's own may change, and so is hashed in
/// every call of these three.
WrittenScene written_scene(const Scene& scene);
std::string scene_text(const Scene& scene);
SceneData scene_data(const Scene& scene);

}  // namespace fulgor::radiance
