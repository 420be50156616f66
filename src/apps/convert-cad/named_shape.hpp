// The shapes of a Boolean request, built with OpenCASCADE. See io/mesh/boolean_request.hpp.
#pragma once

#include <TopTools_ShapeMapHasher.hxx>
#include <gp_Trsf.hxx>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "apps/convert-cad/convert.hpp"

namespace fulgor::convert {

struct NamedShape {
  TopoDS_Shape shape;
  std::unordered_map<TopoDS_Shape, MeshFace, TopTools_ShapeMapHasher, TopTools_ShapeMapHasher> faces;

  /// A copy that has been moved or scaled.
  [[nodiscard]] NamedShape transformed(const gp_Trsf& transform) const;
};

gp_Trsf transform_of(const nlohmann::json& pose);

NamedShape named_shape_of(const nlohmann::json& shape, Diagnostics& diagnostics);

}  // namespace fulgor::convert
