// The surface of one of OpenCASCADE's faces, in the terms in which fulgor traces it.
#pragma once

#include <BRepAdaptor_Surface.hxx>
#include <Geom_BSplineSurface.hxx>
#include <TopoDS_Face.hxx>

#include "geometry/true_faces.hpp"

namespace fulgor::convert {

class SurfaceOfFace {
 public:
  /// Throws Standard_Failure.
  explicit SurfaceOfFace(const TopoDS_Face& face);

  [[nodiscard]] const FaceSurface& surface() const { return surface_; }

  /// The parameters on `surface()` of the point that has `uv` on the face. They matter only on a NURBS.
  [[nodiscard]] std::array<double, 2> parameters_at(const gp_XY& uv) const;

 private:
  void convert_to_nurbs(const TopoDS_Face& face);

  BRepAdaptor_Surface own_;
  FaceSurface surface_;
  occ::handle<Geom_BSplineSurface> nurbs_;  ///< Null unless the face has been converted.
  gp_XY least_, most_;                      ///< The face's parameters at the corners of the NURBS.
};

}  // namespace fulgor::convert
