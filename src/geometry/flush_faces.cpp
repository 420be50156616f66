#include "geometry/flush_faces.hpp"

#include <cmath>

#include "geometry/patch_offset.hpp"

namespace fulgor {
namespace {

/// Adds the faces of `mesh` that lie on a piece of another `face`. That piece is within `bounds`, and `offset` says how
/// a point lies to its surface. Both are in the frame of the mesh.
template <class OffsetOf>
void add_flush(const Triangulation& mesh, int face, const Bounds& bounds, const OffsetOf& offset, double gap,
               std::set<FlushFaces>& found) {
  const Point margin{2 * gap, 2 * gap, 2 * gap};
  const Bounds near{bounds.low - margin, bounds.high + margin};
  mesh.tree.each_in(near, [&](int triangle) {
    const Bounds shared = near.within(mesh.bounds(triangle));
    if (shared.is_empty()) return;
    // Rounded corners tilt a small triangle, so the surfaces are compared where the two meet.
    const Foot<double> foot = mesh.foot(triangle, (shared.low + shared.high) * 0.5);
    const auto [distance, normal] = offset(foot.point);
    if (const double cosine = dot(normal, foot.normal);
        std::abs(distance) <= gap && std::abs(cosine) > kFlushCosine<double>)
      found.insert({int(mesh.face_of[triangle]), face, cosine > 0});
  });
}

}  // namespace

std::set<FlushFaces> flush_faces(const Body& first, const Body& second, const Pose& pose, double gap) {
  std::set<FlushFaces> found;
  if (!first.mesh || (second.mesh && second.mesh->triangles.size() > first.mesh->triangles.size())) {
    for (const auto& [f, g, same_sides] : flush_faces(second, first, pose.inverse(), gap))
      found.insert({g, f, same_sides});
    return found;
  }
  if (const auto& mesh = second.mesh) {
    mesh->tree.each_in(Bounds::of(first.bounds().grown(2 * gap), pose), [&](int triangle) {
      const Point margin = Point{1, 1, 1} * mesh->thickness(triangle);
      Bounds bounds;
      for (const Point corner : mesh->corners(triangle))
        bounds.add({pose.to_parent(corner) - margin, pose.to_parent(corner) + margin});
      const auto offset = [&](Point point) {
        const Foot<double> foot = mesh->foot(triangle, pose.to_local(point));
        return Offset{foot.height, pose.axes.to_parent(foot.normal)};
      };
      add_flush(*first.mesh, int(mesh->face_of[triangle]), bounds, offset, gap, found);
    });
    return found;
  }
  for (int face = 0; face < std::ssize(second.faces); ++face) {
    const Patch& patch = second.faces[face].patch;
    if (!is_flat(patch) && !first.mesh->is_curved()) continue;
    const auto offset = [&](Point point) {
      const auto [distance, normal] = offset_from(patch, pose.to_local(point));
      return Offset{distance, pose.axes.to_parent(normal)};
    };
    add_flush(*first.mesh, face, Bounds::of(pose * bounds_of(patch)), offset, gap, found);
  }
  return found;
}

}  // namespace fulgor
