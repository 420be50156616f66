// Reads the file of a key that names a mesh.
#pragma once

#include "io/mesh/mesh_file.hpp"
#include "io/named_file.hpp"

namespace fulgor {

/// `tolerance` is that for a CAD model, in the scene's units.
inline void load(const NamedFile& file, Mesh& mesh, std::optional<double> tolerance) {
  const auto tolerance_mm = tolerance ? std::optional(*tolerance * file.unit_mm) : std::nullopt;
  mesh = read_mesh(file.path, file.named_at, tolerance_mm, file.diagnostics);
}

}  // namespace fulgor
