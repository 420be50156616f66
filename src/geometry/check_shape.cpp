#include "geometry/check_shape.hpp"

#include <algorithm>
#include <cmath>

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/words.hpp"

namespace fulgor {

void check_mesh(const Origin& origin, const Mesh* given) {
  const auto refuse = [&](std::string_view problem) { throw InputError(origin.of("file"), problem, "Check the mesh"); };
  if (given == nullptr) throw InputError(origin.place, "the mesh has no file", "Add one");
  const Mesh& mesh = *given;
  if (mesh.triangles.size() > kMostTriangles) refuse(formatted("the mesh has over {} triangles", kMostTriangles));
  if ((!mesh.normals.empty() && mesh.normals.size() != mesh.vertices.size()) || mesh.faces.empty() ||
      (!mesh.face_of.empty() &&
       (mesh.face_of.size() != mesh.triangles.size() || std::ranges::max(mesh.face_of) >= mesh.faces.size())))
    refuse("the normals or the faces of the mesh do not fit its vertices and triangles");
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i)
    if (const std::uint32_t last = std::ranges::max(mesh.triangles[i]); last >= mesh.vertices.size())
      throw InputError(origin.of("file"), formatted("triangle {} has vertex {}, which does not exist", i, last),
                       formatted("Count the mesh's {} vertices from 0", mesh.vertices.size()));
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i)
    if (const auto [x, y, z] = mesh.vertices[i]; !std::isfinite(x + y + z))
      refuse(formatted("vertex {} is at [{}, {}, {}], which is not finite", i, x, y, z));
}

void check_label(const Mesh& mesh, std::string MeshFace::* label, std::string_view kind, const std::string& wanted,
                 const std::string& place) {
  std::vector<std::string> known;
  for (const MeshFace& face : mesh.faces) {
    if (face.*label == wanted) return;
    if (!(face.*label).empty()) known.push_back(face.*label);
  }
  remove_repeats(known);
  throw InputError(place, formatted("the mesh has no {} {}", kind, in_quotes(wanted)),
                   known.empty() ? formatted("Its file gives no {} at all", kind) : "It has " + listed(known));
}

void check_size(const Origin& origin, const std::vector<double>& size, std::size_t count) {
  if (size.size() != count) {
    throw InputError(origin.of("size"), formatted("size has {} numbers", size.size()),
                     count == 2 ? "Write size = [width, height]" : "Write size = [x, y, z]");
  }
  for (const double side : size) require_size(origin, "size", side);
}

void check_hole(const Origin& origin, std::string_view key, double inner, double outer) {
  if (inner >= 0 && inner < outer) return;
  throw InputError(origin.of(key), formatted("{} is {}", key, inner),
                   formatted("Give a number from 0 to under {}", outer));
}

}  // namespace fulgor
