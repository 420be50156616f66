// From a CFD code's file to a cell mesh, with VTK. Faults in the input are InputErrors.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "fulgor/cell_mesh.hpp"
#include "radiance/io/cell_formats.hpp"

class vtkDataObject;

namespace fulgor::convert {

/// At its last time.
CellMesh read_with_vtk(const std::filesystem::path& file, CellFamily family, Diagnostics& diagnostics);

/// The cells with volume in all blocks of `data`, the points that they use, and the fields that all of them have.
CellMesh merge_blocks(vtkDataObject* data, const std::string& file, Diagnostics& diagnostics);

}  // namespace fulgor::convert
