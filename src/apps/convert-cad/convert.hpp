// From a STEP or IGES file to a mesh, with OpenCASCADE. Faults in the input are InputErrors.
#pragma once

#include <TopoDS_Shape.hxx>
#include <filesystem>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "fulgor/mesh.hpp"
#include "geometry/tessellation.hpp"

namespace fulgor::convert {

/// A solid, or faces that are joined to each other, in mm and in its place.
struct Body {
  TopoDS_Shape shape;
  std::vector<MeshFace> faces;  ///< In the order of faces_of(shape).
};

/// Each once, in an order that depends only on the file.
std::vector<TopoDS_Shape> faces_of(const TopoDS_Shape& shape);

std::vector<Body> read_bodies(const std::filesystem::path& file, Diagnostics& diagnostics);

/// The result of the request in a file: see io/mesh/boolean_request.hpp.
std::vector<Body> boolean_bodies(const std::filesystem::path& file, Diagnostics& diagnostics);

Mesh tessellate(const std::vector<Body>& bodies, double tolerance_mm, Faces faces, const std::string& file,
                Diagnostics& diagnostics);

}  // namespace fulgor::convert
