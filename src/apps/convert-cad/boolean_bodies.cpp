#include <BRepAlgoAPI_BooleanOperation.hxx>
#include <TopExp_Explorer.hxx>
#include <algorithm>
#include <fstream>

#include "apps/convert-cad/named_shape.hpp"
#include "core/format.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"

namespace fulgor::convert {
namespace {

bool has_solid(const TopoDS_Shape& shape) { return TopExp_Explorer(shape, TopAbs_SOLID).More(); }

NamedShape after_step(const NamedShape& base, const nlohmann::json& step, Diagnostics& diagnostics) {
  const std::string operation = step.at("operation"), name = step.at("name");
  const NamedShape operand = named_shape_of(step.at("shape"), diagnostics);
  if (!has_solid(operand.shape))
    throw InputError("", formatted("{} is not a closed solid", in_quotes(name)), "Close it in the CAD program");
  if (operation == "unite" && !has_solid(base.shape))
    throw InputError("", formatted("it is a sheet, so the solid {} cannot be united with it", in_quotes(name)),
                     "Close it, or make the two separate objects");
  auto names = base.faces;
  NCollection_List<TopoDS_Shape> arguments, tools;
  arguments.Append(base.shape);
  for (const nlohmann::json& pose : step.at("poses")) {
    const NamedShape copy = operand.transformed(transform_of(pose));
    tools.Append(copy.shape);
    for (auto [face, label] : copy.faces) {
      label.name = formatted("{}_{}", name, label.name);
      names[face] = label;
    }
  }
  BRepAlgoAPI_BooleanOperation boolean;
  boolean.SetArguments(arguments);
  boolean.SetTools(tools);
  boolean.SetOperation(operation == "unite" ? BOPAlgo_FUSE : operation == "intersect" ? BOPAlgo_COMMON : BOPAlgo_CUT);
  boolean.SetNonDestructive(true);
  boolean.SetRunParallel(true);
  boolean.Build();
  if (boolean.HasErrors())
    throw InputError("", formatted("OpenCASCADE cannot {} {}", operation, in_quotes(name)),
                     "Move it so that its faces do not just touch the object's, or make the part in a CAD program");

  NamedShape result{boolean.Shape()};
  const std::vector<TopoDS_Shape> faces = faces_of(result.shape);
  if (faces.empty())
    throw InputError("", formatted("nothing is left of it after {} with {}", operation, in_quotes(name)),
                     "Check the size of that solid, and its position in the object's own frame");
  // Where two faces coincide, the object's own keeps its name.
  arguments.Append(tools);
  for (const TopoDS_Shape& given : arguments) {
    for (const TopoDS_Shape& face : faces_of(given)) {
      result.faces.try_emplace(face, names.at(face));
      for (const TopoDS_Shape& piece : boolean.Modified(face)) result.faces.try_emplace(piece, names.at(face));
    }
  }
  const auto is_old = [&](const TopoDS_Shape& face) { return base.faces.contains(face); };
  if (faces.size() == faces_of(base.shape).size() && std::ranges::all_of(faces, is_old))
    diagnostics.warn("", formatted("Its {} with {} changes nothing.", operation, in_quotes(name)),
                     "Check the position of that solid, which is in the object's own frame.");
  return result;
}

}  // namespace

std::vector<Body> boolean_bodies(const std::filesystem::path& file, Diagnostics& diagnostics) {
  const nlohmann::json request = nlohmann::json::parse(std::ifstream(file));
  NamedShape made = named_shape_of(request.at("base"), diagnostics);
  for (const nlohmann::json& step : request.at("steps")) made = after_step(made, step, diagnostics);
  std::vector<Body> bodies;
  for (TopExp_Explorer solid(made.shape, TopAbs_SOLID); solid.More(); solid.Next()) bodies.push_back({solid.Current()});
  if (bodies.empty()) bodies.push_back({made.shape});
  for (Body& body : bodies)
    for (const TopoDS_Shape& face : faces_of(body.shape)) body.faces.push_back(made.faces.at(face));
  return bodies;
}

}  // namespace fulgor::convert
