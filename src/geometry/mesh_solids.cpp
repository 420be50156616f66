#include "geometry/mesh_solids.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "core/format.hpp"
#include "core/units.hpp"
#include "fulgor/error.hpp"

namespace fulgor {

std::vector<bool> kept_faces(const Shape& shape) {
  const std::set parts(shape.parts.begin(), shape.parts.end());
  const std::set solids(shape.solids.begin(), shape.solids.end());
  const std::set left_out(shape.without_solids.begin(), shape.without_solids.end());
  std::vector<bool> kept;
  kept.reserve(shape.mesh->faces.size());
  for (const MeshFace& face : shape.mesh->faces)
    kept.push_back((parts.empty() || parts.contains(face.part)) &&
                   (solids.empty() || solids.contains(face.solid + 1)) && !left_out.contains(face.solid + 1));
  return kept;
}

void check_kept_solids(const Origin& origin, const Shape& shape) {
  std::set<std::int64_t> known;
  for (const MeshFace& face : shape.mesh->faces) known.insert(face.solid + 1);
  for (const auto& [key, numbers] : {std::pair{"solids", &shape.solids}, {"without_solids", &shape.without_solids}})
    for (const std::int64_t number : *numbers)
      if (!known.contains(number))
        throw InputError(origin.of(key), formatted("the mesh has no solid {}", number),
                         formatted("Its last is {}. fulgor view lists them", *known.rbegin()));
  if (const std::vector<bool> kept = kept_faces(shape); std::ranges::count(kept, true) == 0)
    throw InputError(origin.of(shape.without_solids.empty() ? "solids" : "without_solids"),
                     "no solid of the mesh is kept", "A solid must pass each of parts, solids and without_solids");
}

std::string face_name(const Mesh& mesh, std::size_t face) {
  return mesh.faces[face].name.empty() ? std::to_string(face + 1) : mesh.faces[face].name;
}

std::vector<MeshSolid> kept_solids(const Shape& shape, LengthUnit unit) {
  const Mesh& mesh = *shape.mesh;
  const std::vector<bool> kept = kept_faces(shape);
  std::map<int, MeshSolid> solids;
  std::vector<MeshSolid*> solid_of(kept.size());
  for (std::size_t i = 0; i < kept.size(); ++i) {
    if (!kept[i]) continue;
    const MeshFace& face = mesh.faces[i];
    solid_of[i] = &solids.try_emplace(face.solid, MeshSolid{face.solid + 1, face.part}).first->second;
    solid_of[i]->faces.push_back(face_name(mesh, i));
  }
  const double scale = mesh_scale(shape, unit);
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    MeshSolid* solid = solid_of[mesh.face_of.empty() ? 0 : mesh.face_of[i]];
    if (solid == nullptr) continue;
    for (const std::uint32_t vertex : mesh.triangles[i]) {
      const Point corner = to_point(mesh.vertices[vertex]) * scale;
      solid->bounds.add({corner, corner});
    }
  }
  std::vector<MeshSolid> listed;
  for (MeshSolid& solid : solids | std::views::values)
    if (!solid.bounds.is_empty()) listed.push_back(std::move(solid));
  return listed;
}

double mesh_scale(const Shape& shape, LengthUnit unit) {
  return shape.scale * (shape.mesh->unit_mm > 0 ? shape.mesh->unit_mm / millimetres_in(unit) : 1);
}

}  // namespace fulgor
