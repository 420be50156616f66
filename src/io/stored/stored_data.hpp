// fulgor's own files for the bulk data of a scene, and those of meshes. They are lossless and checksummed.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"
#include "fulgor/mesh.hpp"

namespace fulgor {

/// Beside a scene that fulgor has written.
constexpr std::string_view kSceneDataFolder = "scene-data";

/// The files that belong there: for each name, what writes it.
using SceneData = std::map<std::string, std::function<void(const std::filesystem::path&)>>;

/// A hash of the content, and then ".mesh.zst". Each kind of bulk data has such a function.
std::string stored_name(const Mesh& mesh);

/// Writes in place, and throws std::runtime_error. `diagnostics` are about how the mesh was made.
void write_stored(const Mesh& mesh, const std::filesystem::path& file, const Diagnostics& diagnostics = {});

/// Adds the diagnostics that were stored with it. Throws InputError, at `named_at`, if the file is missing, damaged, of
/// another kind or of a later format.
Mesh read_stored_mesh(const std::filesystem::path& file, std::string_view named_at, Diagnostics& diagnostics);

}  // namespace fulgor
