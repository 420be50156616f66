// The file of --write-scene. Its first line holds a checksum of the rest, which shows whether someone has edited it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/stored/stored_data.hpp"

namespace fulgor {

/// Throws InputError unless `file` can be written, and replaces neither an input nor anyone's work.
void check_scene_file(const std::filesystem::path& file, const std::vector<std::filesystem::path>& inputs);

void write_scene_file(const std::filesystem::path& file, const std::string& text, const SceneData& data);

}  // namespace fulgor
