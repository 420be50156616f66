// The vertices of a Collada (.dae) file, which are all that a hull needs.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "fulgor/mesh.hpp"

namespace fulgor {

/// In metres, where the file's scene puts them. Its up axis is not applied, as URDF wants. Throws InputError.
std::vector<Vector> read_collada_points(const std::filesystem::path& file, std::string_view named_at);

}  // namespace fulgor
