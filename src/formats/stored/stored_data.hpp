// fulgor's own files for the bulk data of a scene: meshes, ray sets and pictures. They are lossless and checksummed.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"
#include "fulgor/mesh.hpp"
#include "fulgor/optics/measured.hpp"

namespace fulgor {

/// Beside a scene that fulgor has written.
constexpr std::string_view kSceneDataFolder = "scene-data";

/// The files that belong there: for each name, what writes it.
using SceneData = std::map<std::string, std::function<void(const std::filesystem::path&)>>;

/// A hash of the content, and then ".mesh.zst", ".rays.zst" or ".image.zst".
std::string stored_name(const Mesh& mesh);
std::string stored_name(const optics::RaySet& rays);
std::string stored_name(const optics::Picture& picture);

/// These write in place, and throw std::runtime_error. `diagnostics` are about how the mesh was made.
void write_stored(const Mesh& mesh, const std::filesystem::path& file, const Diagnostics& diagnostics = {});
void write_stored(const optics::RaySet& rays, const std::filesystem::path& file);
void write_stored(const optics::Picture& picture, const std::filesystem::path& file);

/// `T` is Mesh, optics::RaySet or optics::Picture. Throws InputError, at `named_at`, if the file is missing, damaged,
/// of another kind or of a later format.
template <class T>
T read_stored(const std::filesystem::path& file, std::string_view named_at);

/// Also adds the diagnostics that were stored with it.
Mesh read_stored_mesh(const std::filesystem::path& file, std::string_view named_at, Diagnostics& diagnostics);

}  // namespace fulgor
