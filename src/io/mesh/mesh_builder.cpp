#include "io/mesh/mesh_builder.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/format.hpp"
#include "geometry/topology.hpp"
#include "io/mesh/mesh_input.hpp"
#include "io/mesh/triangulate.hpp"

namespace fulgor {

std::uint32_t MeshBuilder::add_vertex(const Vector& position, const Vector* normal) {
  if (!is_finite(position)) refuse_vertex(file_, position);
  bounds_.add({to_point(position), to_point(position)});
  if (normal != nullptr) {
    mesh_.normals.resize(mesh_.vertices.size());
    mesh_.normals.push_back(*normal);
  }
  mesh_.vertices.push_back(position);
  return std::uint32_t(mesh_.vertices.size() - 1);
}

void MeshBuilder::add_polygon(std::span<const std::uint32_t> corners, std::uint32_t face) {
  check_triangle_count(mesh_.triangles.size() + corners.size() - 2, file_);
  if (corners.size() > 3) fans_.push_back({std::uint32_t(mesh_.triangles.size()), std::uint32_t(corners.size() - 2)});
  for (std::size_t i = 2; i < corners.size(); ++i) {
    mesh_.triangles.push_back({corners[0], corners[i - 1], corners[i]});
    mesh_.face_of.push_back(face);
  }
}

Mesh MeshBuilder::finish(Diagnostics& diagnostics) {
  if (mesh_.triangles.empty()) return {};
  type_ == CoordinateType::float32 ? warn_of_distance(diagnostics) : weld_near_vertices();
  triangulate_fans(diagnostics);
  normalize_normals(diagnostics);
  if (mesh_.faces.size() == 1) mesh_.face_of = std::vector<std::uint32_t>();
  return std::move(mesh_);
}

// The steps of a float grow with the distance from the file's origin.
void MeshBuilder::warn_of_distance(Diagnostics& diagnostics) const {
  const double distance = length(bounds_.low + bounds_.high) / 2;
  const double rounding = distance * kEpsilon<float> / 2;
  if (rounding > 1e-4 * length(bounds_.high - bounds_.low))
    diagnostics.warn(file_,
                     formatted("It lies {:.3g} of its units from its own origin, so its vertices may be off by {:.2g}.",
                               distance, rounding),
                     "Export it about its middle, and place it with `position`.");
}

// A program may write one vertex as 10 in one triangle and as 10.000000000000002 in the next. So vertices that round to
// the same floats take the position of the first. Far from the origin, the steps stay those of the mesh's own size.
void MeshBuilder::weld_near_vertices() {
  const double size = length(bounds_.high - bounds_.low), step = size * kEpsilon<float>;
  if (!(step > 0 && size < std::numeric_limits<float>::max())) return;
  std::vector<Vector> rounded = mesh_.vertices;
  for (Vector& vertex : rounded)
    for (double& x : vertex) x = std::abs(x) <= size ? float(x) : std::rint(x / step) * step;
  const std::vector<std::uint32_t> first = weld(rounded);
  for (std::size_t i = 0; i < first.size(); ++i) mesh_.vertices[i] = mesh_.vertices[first[i]];
}

void MeshBuilder::triangulate_fans(Diagnostics& diagnostics) {
  bool are_simple = true;
  for (const auto& [first, count] : fans_)
    are_simple &= triangulate(mesh_.vertices, std::span(mesh_.triangles).subspan(first, count));
  if (!are_simple)
    diagnostics.warn(file_, "Some polygons cross themselves or repeat a corner, so their triangles overlap.",
                     "Export it as triangles.");
}

void MeshBuilder::normalize_normals(Diagnostics& diagnostics) {
  if (mesh_.normals.empty()) return;
  for (Vector& normal : mesh_.normals) {
    const double size = length(to_point(normal));
    for (double& part : normal) part /= size;
  }
  if (mesh_.normals.size() == mesh_.vertices.size() && std::ranges::all_of(mesh_.normals, is_finite)) return;
  diagnostics.note(file_, "Some vertices have no normal, so none is used.");
  mesh_.normals = std::vector<Vector>();
}

}  // namespace fulgor
