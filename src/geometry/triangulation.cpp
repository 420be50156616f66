#include "geometry/triangulation.hpp"

namespace fulgor {
namespace {

Triangle<double> kernel_triangle(const Triangulation& mesh, std::size_t triangle) {
  const auto [a, b, c] = mesh.corners(triangle);
  return {a, 0, b, int(triangle), c, mesh.thickness(triangle)};
}

}  // namespace

Foot<double> Triangulation::foot(std::size_t triangle, Point point) const {
  if (is_curved()) return foot_on(curved.tables(), kernel_triangle(*this, triangle), point);
  const Point normal = normalized(area_normal(triangle));
  const double height = dot(normal, point - corners(triangle)[0]);
  return {point - normal * height, normal, height};
}

Point Triangulation::point_at(std::size_t triangle, Point weights) const {
  const Triangle<double> row = kernel_triangle(*this, triangle);
  if (!is_curved()) return row.a * weights.x + row.b * weights.y + row.c * weights.z;
  return foot(triangle, point_within_borders(curved.tables(), row, weights)).point;
}

/// The error of flat triangles goes as the square of their size. So the areas of one and of four extrapolate to the
/// true one, as Richardson (1911) showed.
double Triangulation::area(std::size_t triangle) const {
  const double whole = length(area_normal(triangle)) / 2;
  if (!is_curved()) return whole;
  const auto [a, b, c] = corners(triangle);
  const Point ab = point_at(triangle, {0.5, 0.5, 0}), bc = point_at(triangle, {0, 0.5, 0.5}),
              ca = point_at(triangle, {0.5, 0, 0.5});
  // Areas are taken along the true normals, since a sliver may stand at any angle to its surface.
  const auto flat = [&](Point p, Point q, Point r) {
    return dot(cross(q - p, r - p), foot(triangle, (p + q + r) * (1.0 / 3)).normal) / 2;
  };
  const double quarters = flat(a, ab, ca) + flat(ab, b, bc) + flat(ca, bc, c) + flat(ab, bc, ca);
  return max(quarters + (quarters - flat(a, b, c)) / 3, 0.0);
}

}  // namespace fulgor
