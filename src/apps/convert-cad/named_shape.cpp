#include "apps/convert-cad/named_shape.hpp"

#include <BRepBuilderAPI_MakeEdge.hxx>
#include <BRepBuilderAPI_MakeFace.hxx>
#include <BRepBuilderAPI_MakeVertex.hxx>
#include <BRepBuilderAPI_Transform.hxx>
#include <BRepLib.hxx>
#include <BRepSweep_Prism.hxx>
#include <BRepSweep_Revol.hxx>
#include <BRep_Builder.hxx>
#include <GC_MakeArcOfCircle.hxx>
#include <Geom_BezierCurve.hxx>
#include <Geom_TrimmedCurve.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Compound.hxx>
#include <TopoDS_Shell.hxx>
#include <TopoDS_Wire.hxx>
#include <algorithm>
#include <gp_Ax3.hxx>
#include <set>

namespace fulgor::convert {
namespace {

using Json = nlohmann::json;

NamedShape model_of(const Json& model, Diagnostics& diagnostics) {
  const std::set<int> kept = model.at("solids");
  NamedShape all;
  TopoDS_Compound solids;
  BRep_Builder().MakeCompound(solids);
  for (int solid = 0, number = 0; const Body& body : read_bodies(model.at("file").get<std::string>(), diagnostics)) {
    if (kept.contains(++solid)) BRep_Builder().Add(solids, body.shape);
    for (std::size_t i = 0; const TopoDS_Shape& face : faces_of(body.shape)) {
      MeshFace label = body.faces[i++];
      label.name = std::to_string(++number);
      if (kept.contains(solid)) all.faces[face] = label;
    }
  }
  all.shape = solids;
  gp_Trsf scaling;
  scaling.SetScale({}, model.at("scale"));
  return scaling.ScaleFactor() == 1 ? all : all.transformed(scaling);
}

/// A sheet with each of its faces reversed. A Boolean keeps the orientations of faces, but not that of a shell.
TopoDS_Shell turned_over(const TopoDS_Shape& sheet) {
  TopoDS_Shell shell;
  BRep_Builder().MakeShell(shell);
  for (const TopoDS_Shape& face : faces_of(sheet)) BRep_Builder().Add(shell, face.Reversed());
  return shell;
}

/// A profile in its plane: the xz plane if it is to be revolved, and otherwise the start of its extrusion.
class ProfileBuilder {
 public:
  explicit ProfileBuilder(const Json& profile) : profile_(profile), is_extruded_(profile.contains("extrusion")) {
    BRep_Builder().MakeWire(wire_);
    const Json& points = profile.at("points");
    const TopoDS_Vertex first = BRepBuilderAPI_MakeVertex(in_plane(points[0].at("to")));
    const std::set<std::string> openings = is_extruded_ ? profile["extrusion"].at("openings") : Json::array();
    TopoDS_Vertex from = first;
    for (std::size_t i = 1; i < points.size(); ++i) {
      const Json &start = points[i - 1].at("to"), &end = points[i].at("to");
      if (start == end) continue;
      const TopoDS_Vertex to = end == points[0].at("to") ? first : BRepBuilderAPI_MakeVertex(in_plane(end)).Vertex();
      if (!openings.contains(points[i].at("name"))) {
        edges_.emplace_back(edge_to(points[i], in_plane(start), from, to), points[i].at("name"));
        BRep_Builder().Add(wire_, edges_.back().first);
      }
      from = to;
    }
  }

  NamedShape sweep() {
    const TopoDS_Shape section = profile_.at("is_solid") ? BRepBuilderAPI_MakeFace(wire_, true).Shape() : wire_;
    NamedShape made;
    if (is_extruded_) {
      const Json& extrusion = profile_["extrusion"];
      BRepSweep_Prism prism(section, gp_Vec(0, 0, extrusion.at("length")));
      made = named(prism);
      if (profile_.at("is_solid") && !extrusion.at("caps").empty()) {
        made.faces[prism.LastShape()] = {extrusion["caps"][0]};
        made.faces[prism.FirstShape()] = {extrusion["caps"][1]};
      }
      if (!profile_.at("is_solid")) made.shape = turned_over(made.shape);  // Its outside is right of its profile.
      return made.transformed(transform_of(extrusion.at("pose")));
    }
    BRepSweep_Revol revolution(section, gp::OZ());
    return named(revolution);
  }

 private:
  [[nodiscard]] gp_Pnt in_plane(const Json& point) const {
    return is_extruded_ ? gp_Pnt(point[0], point[1], -profile_["extrusion"].at("length").get<double>() / 2)
                        : gp_Pnt(point[0], 0, point[1]);
  }

  [[nodiscard]] TopoDS_Edge edge_to(const Json& point, const gp_Pnt& start, const TopoDS_Vertex& from,
                                    const TopoDS_Vertex& to) const {
    const gp_Pnt end = in_plane(point.at("to"));
    occ::handle<Geom_Curve> curve;
    if (point.contains("through")) curve = GC_MakeArcOfCircle(start, in_plane(point["through"]), end).Value();
    if (point.contains("control")) {
      const std::array poles{start, in_plane(point["control"]), end};
      const std::array<double, 3> weights{1, point.at("weight"), 1};
      curve = new Geom_BezierCurve(NCollection_Array1<gp_Pnt>(poles[0], 1, 3),
                                   NCollection_Array1<double>(weights[0], 1, 3));
    }
    if (curve.IsNull()) return BRepBuilderAPI_MakeEdge(from, to);
    return BRepBuilderAPI_MakeEdge(curve, from, to, curve->FirstParameter(), curve->LastParameter());
  }

  NamedShape named(auto& sweep) const {
    NamedShape made{sweep.Shape()};
    for (const auto& [edge, name] : edges_)
      if (const TopoDS_Shape swept = sweep.Shape(edge); !swept.IsNull())
        for (const TopoDS_Shape& face : faces_of(swept)) made.faces[face] = {name};
    if (made.shape.ShapeType() == TopAbs_SOLID) BRepLib::OrientClosedSolid(TopoDS::Solid(made.shape));
    return made;
  }

  const Json& profile_;
  bool is_extruded_;
  TopoDS_Wire wire_;
  std::vector<std::pair<TopoDS_Edge, std::string>> edges_;
};

}  // namespace

NamedShape NamedShape::transformed(const gp_Trsf& transform) const {
  BRepBuilderAPI_Transform copier(shape, transform, true);
  NamedShape copy{copier.Shape()};
  for (const TopoDS_Shape& face : faces_of(shape)) copy.faces[copier.ModifiedShape(face)] = faces.at(face);
  return copy;
}

gp_Trsf transform_of(const Json& pose) {
  const auto part = [&](int i) { return gp_XYZ(pose[i][0], pose[i][1], pose[i][2]); };
  gp_Trsf transform;
  transform.SetDisplacement(gp_Ax3(), gp_Ax3(part(3), part(2), part(0)));
  return transform;
}

NamedShape named_shape_of(const Json& shape, Diagnostics& diagnostics) {
  return shape.contains("file") ? model_of(shape, diagnostics) : ProfileBuilder(shape).sweep();
}

}  // namespace fulgor::convert
