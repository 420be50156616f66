// A table of fields over r and z, revolved about the z axis.
#pragma once

#include "fulgor/cell_mesh.hpp"
#include "io/named_file.hpp"

namespace fulgor {

/// By its extension.
bool is_axisymmetric(const NamedFile& file);

/// Every other column gives a point field, named by its heading. Throws InputError.
CellMesh read_axisymmetric(const NamedFile& file);

}  // namespace fulgor
