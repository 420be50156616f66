#include "geometry/true_faces.hpp"

#include <algorithm>
#include <cmath>

#include "core/hash.hpp"

namespace fulgor {
namespace {

std::string digest_of_triangles(const Mesh& mesh) {
  return Hash().add(mesh.vertices).add(mesh.normals).add(mesh.triangles).add(mesh.face_of).hex();
}

}  // namespace

bool NurbsSurface::is_valid() const {
  const auto is_finite = [](double x) { return std::isfinite(x); };
  for (const std::size_t axis : {0, 1}) {
    if (degrees.at(axis) < 1 || degrees.at(axis) > kMaxNurbsDegree || point_count(axis) <= degrees.at(axis) ||
        !std::ranges::all_of(knots.at(axis), is_finite) || !std::ranges::is_sorted(knots.at(axis)) ||
        domain(axis)[0] == domain(axis)[1])
      return false;
  }
  return control_points.size() == std::size_t(point_count(0)) * point_count(1) &&
         std::ranges::all_of(control_points,
                             [&](const auto& point) { return std::ranges::all_of(point, is_finite) && point[3] > 0; });
}

FaceSurface placed(FaceSurface surface, double scale, const Pose& pose) {
  if (auto* nurbs = std::get_if<NurbsSurface>(&surface)) {
    for (auto& [x, y, z, weight] : nurbs->control_points) {
      const Point point = pose.to_parent(Point{x, y, z} * scale);
      x = point.x, y = point.y, z = point.z;
    }
    return surface;
  }
  const auto& swept = std::get<SweptConic>(surface);
  const auto [a, b, c, d, e, f] = swept.conic;
  return SweptConic{pose * Pose{swept.pose.axes, swept.pose.origin * scale},
                    swept.is_revolved,
                    swept.radius * scale,
                    {a / scale, b / scale, c / scale, d, e, f * scale}};
}

void attach(TrueFaces faces, Mesh& mesh) {
  faces.mesh_digest = digest_of_triangles(mesh);
  mesh.true_faces = std::make_shared<const TrueFaces>(std::move(faces));
}

const TrueFaces* true_faces_of(const Mesh& mesh) {
  const TrueFaces* faces = mesh.true_faces.get();
  return faces != nullptr && faces->surfaces.size() == mesh.faces.size() &&
                 faces->mesh_digest == digest_of_triangles(mesh)
             ? faces
             : nullptr;
}

}  // namespace fulgor
