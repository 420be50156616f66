// Reads the file of a key that names a mesh.
#pragma once

#include "io/mesh/mesh_file.hpp"
#include "io/named_file.hpp"

namespace fulgor {

/// The tolerance is in the scene's units.
inline void load(const NamedFile& file, Mesh& mesh, Tessellation tessellation) {
  if (tessellation.tolerance) *tessellation.tolerance *= file.unit_mm;
  mesh = read_mesh(file.path, file.named_at, tessellation, file.diagnostics);
}

}  // namespace fulgor
