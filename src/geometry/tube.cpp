#include "geometry/tube.hpp"

#include <algorithm>
#include <utility>

namespace fulgor {
namespace {

void widen(Tube& tube, double inner_radius, double radius) {
  tube.inner_radius = min(tube.inner_radius, inner_radius);
  tube.radius = max(tube.radius, radius);
}

void add_face(const BodyFace& face, Tube& tube) {
  double farthest = 0;
  for (const Point corner : face.bounds().corners()) {
    const Point p = tube.pose.to_local(corner);
    farthest = max(farthest, std::hypot(p.x, p.y));
    tube.half_length = max(tube.half_length, std::abs(p.z));
  }
  const Patch& patch = face.patch;
  if (face.extent || length(cross(patch.pose.axes.z, tube.pose.axes.z)) > 0) {
    widen(tube, 0, farthest);
    return;
  }
  const Point center = tube.pose.to_local(patch.pose.origin);
  const double off_axis = std::hypot(center.x, center.y);
  const double hole = patch.kind == PatchKind::cone     ? min(patch.radius, patch.end_radius)
                      : patch.kind == PatchKind::toroid ? meridian_bounds(patch).low.x
                                                        : patch.inner_radius;
  widen(tube, hole - off_axis, min(farthest, max(patch.radius, patch.end_radius) + off_axis));
}

/// For a tube about the z axis.
void add_triangle(std::array<Point, 3> corners, double thickness, Tube& tube) {
  for (Point& corner : corners)
    tube.half_length = max(tube.half_length, std::abs(std::exchange(corner.z, 0)) + thickness);
  double least_r2 = kFar<double>, most_r2 = 0;
  int turns = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point from = corners.at(i), edge = corners.at((i + 1) % corners.size()) - from;
    const Point nearest =
        from + edge * (dot(edge, edge) > 0 ? std::clamp(-dot(from, edge) / dot(edge, edge), 0.0, 1.0) : 0);
    least_r2 = min(least_r2, dot(nearest, nearest));
    most_r2 = max(most_r2, dot(from, from));
    turns += int(cross(from, edge).z > 0) - int(cross(from, edge).z < 0);
  }
  const bool holds_axis = std::abs(turns) == 3;
  widen(tube, holds_axis ? 0 : max(std::sqrt(least_r2) - thickness, 0.0), std::sqrt(most_r2) + thickness);
}

}  // namespace

Tube tube_of(const BodyFace& face) {
  Tube tube{face.bounds().pose};
  add_face(face, tube);
  return tube;
}

Tube tube_of(const Body& body) {
  Tube tube;
  if (body.mesh)
    for (std::size_t i = 0; i < body.mesh->triangles.size(); ++i)
      add_triangle(body.mesh->corners(i), body.mesh->thickness(i), tube);
  else
    for (const BodyFace& face : body.faces) add_face(face, tube);
  return tube;
}

}  // namespace fulgor
