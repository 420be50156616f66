// Scene files that fulgor writes. That of --write-scene starts with a checksum, which shows whether someone has edited
// it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/stored/stored_data.hpp"

namespace fulgor {

/// Writes `text` as it is, and its bulk data beside it. Throws InputError.
void write_scene_with_data(const std::filesystem::path& file, const std::string& text, const SceneData& data);

/// Throws InputError unless `file` can be written, and replaces neither an input nor anyone's work.
void check_scene_file(const std::filesystem::path& file, const std::vector<std::filesystem::path>& inputs);

void write_scene_file(const std::filesystem::path& file, const std::string& text, const SceneData& data);

}  // namespace fulgor
