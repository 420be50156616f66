// Reading triangle meshes and CAD models.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"
#include "fulgor/mesh.hpp"

namespace fulgor {

constexpr std::uintmax_t kLargestMeshFile = std::uintmax_t(2) << 30;

/// STL, OBJ, PLY, glTF, GLB, STEP, IGES or .mesh.zst, by the file's extension. `tolerance_mm` is the chord tolerance
/// for STEP and IGES. The mesh has triangles, valid indices and finite coordinates, and may have several vertices at
/// one position. Throws InputError.
Mesh read_mesh(const std::filesystem::path& file, std::string_view named_at, std::optional<double> tolerance_mm,
               Diagnostics& diagnostics);

}  // namespace fulgor
