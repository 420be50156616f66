#include "radiance/volumes/body.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/units.hpp"
#include "geometry/build/tree_builder.hpp"
#include "geometry/mesh_solids.hpp"
#include "geometry/shapes/shape_type.hpp"
#include "geometry/sweep.hpp"
#include "radiance/volumes/mixture.hpp"

namespace fulgor::radiance {
namespace {

template <class Simplices>
std::vector<std::uint32_t> plant_tree(GasBody& body, Simplices& simplices, float leaf_cost) {
  std::vector<Bounds> boxes(simplices.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    for (const std::uint32_t corner : simplices[i].corners) boxes[i].add({body.points[corner], body.points[corner]});
    body.bounds.add(boxes[i]);
  }
  body.tree = build_bvh(boxes, leaf_cost);
  const Simplices before = simplices;
  for (std::size_t row = 0; row < before.size(); ++row) simplices[row] = before[body.tree.order[row]];
  return std::move(body.tree.order);
}

void frame_about(GasBody& body, const Bounds& bounds) {
  body.pose = bounds.box().pose;
  body.radius = length(bounds.box().half);
}

void check_closed(const GasBody& body, const Origin& origin) {
  std::vector<Corners> triangles(body.facets.size());
  std::ranges::transform(body.facets, triangles.begin(), &Facet::corners);
  const std::optional<Flaw> flaw = find_flaw(triangles, body.points.size());
  if (!flaw) return;
  const Point p = body.points[flaw->vertex];
  throw InputError(origin.of("file"),
                   formatted("the mesh {} at [{:.6g}, {:.6g}, {:.6g}]",
                             flaw->is_hole ? "is open" : "has triangles that are wound both ways", p.x, p.y, p.z),
                   "A volume needs a closed mesh that is wound one way. Repair it in the program that made it");
}

GasBody mesh_body(const Mesh& mesh, const Shape& shape, double scale, const Pose& pose, const Origin& origin,
                  bool is_wall) {
  GasBody body{.form = Form::solid, .points = placed_points(mesh.vertices, scale, pose, origin)};
  const std::vector<std::uint32_t> same = weld(mesh.vertices);
  const std::vector<bool> is_kept =
      shape.kind == ShapeKind::mesh ? kept_faces(shape) : std::vector(mesh.faces.size(), true);
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    if (!is_kept[mesh.face_of.empty() ? 0 : mesh.face_of[i]]) continue;
    const auto [a, b, c] = mesh.triangles[i];
    body.facets.push_back({{same[a], same[b], same[c]}});
  }
  if (!is_wall) check_closed(body, origin);
  finish_mesh(body, origin);
  return body;
}

}  // namespace

std::vector<Point> placed_points(std::span<const Vector> points, double scale, const Pose& pose, const Origin& origin) {
  std::vector<Point> placed;
  placed.reserve(points.size());
  for (const Vector& point : points) {
    placed.push_back(pose.to_parent(to_point(point) * scale));
    if (!(length(placed.back()) <= kLargestSize))
      throw InputError(
          origin.of("file"),
          formatted("point {} of the mesh is at [{}, {}, {}]", placed.size() - 1, point[0], point[1], point[2]),
          formatted("Keep points finite, and within {} of the origin", kLargestSize));
  }
  return placed;
}

std::vector<std::uint32_t> finish_mesh(GasBody& body, const Origin& origin) {
  if (body.facets.empty() && body.tetrahedra.empty())
    throw InputError(origin.of("file"), "the mesh is empty", "Give one with cells or triangles in it");
  std::vector<std::uint32_t> order =
      body.facets.empty() ? plant_tree(body, body.tetrahedra, 1) : plant_tree(body, body.facets, 1);
  frame_about(body, body.bounds);
  if (body.radius < kSmallestSize)
    throw InputError(origin.of("file"), formatted("the mesh is {:.3g} across", 2 * body.radius),
                     "Give it a larger scale");
  return order;
}

GasBody shape_body(const Shape& shape, const Pose& pose, const Origin& origin, bool is_wall, LengthUnit unit) {
  using enum ShapeKind;
  if (shape.kind == prescription || (!type_of(shape).has_inside && !is_wall))
    throw InputError(origin.of("shape"), "that shape encloses no gas",
                     "Use a box, a sphere, a cylinder, a cone, a revolution or a closed mesh");
  check_shape(origin, shape);
  if (type_of(shape).profile != nullptr && type_of(shape).body == nullptr)
    return mesh_body(swept_mesh(contour_of(shape, shape.closed || !is_wall, origin), origin), {}, 1, pose, origin,
                     is_wall);
  if (shape.kind == mesh) return mesh_body(*shape.mesh, shape, mesh_scale(shape, unit), pose, origin, is_wall);
  GasBody body{.pose = pose};
  Point reach{shape.radius, shape.radius,
              shape.kind == sphere ? shape.radius
              : shape.kind == disc ? 0
                                   : shape.length / 2};
  if (shape.kind == box || shape.kind == rectangle) {
    body.form = shape.kind == box ? Form::box : Form::rectangle;
    body.half = reach = Point{shape.size[0], shape.size[1], shape.kind == box ? shape.size[2] : 0} * 0.5;
    body.radius = length(reach);
  } else {
    body.form = shape.kind == sphere     ? Form::sphere
                : shape.kind == cylinder ? Form::cylinder
                : shape.kind == tube     ? Form::tube
                                         : Form::disc;
    body.half = {shape.radius, shape.inner_radius, reach.z};
    body.radius = shape.kind == sphere ? shape.radius : std::hypot(shape.radius, reach.z);
  }
  body.bounds = Bounds::of({shape.kind == sphere ? moved_by(pose.origin) : pose, reach});
  return body;
}

GasBody cell_body(const Volume& volume, const Tetrahedra& cells, std::span<const std::array<std::uint32_t, 4>> states) {
  GasBody body{
      .form = Form::cells,
      .points = placed_points(cells.points, volume.scale, placed_at(volume.position, volume.rotation), volume.origin),
      .elements = int(cells.corners.size())};
  body.tetrahedra.reserve(states.size());
  for (std::size_t i = 0; i < states.size(); ++i) body.tetrahedra.push_back({cells.corners[i], states[i]});
  finish_mesh(body, volume.origin);
  return body;
}

GasBody atmosphere_body(const Volume& volume, LengthUnit unit) {
  const std::vector<double>& altitudes = volume.atmosphere->altitudes;
  require_between(volume.origin, "planet_radius", volume.planet_radius, std::max(1.0, -2 * altitudes[0]), 1e6);
  const double kilometre = 1e6 / millimetres_in(unit);
  GasBody body{.form = Form::shells,
               .pose = placed_at(volume.position, volume.rotation),
               .half{volume.planet_radius * kilometre}};
  for (std::size_t i = 0, count = levels_kept(volume); i < count; ++i) body.levels.push_back(altitudes[i] * kilometre);
  body.elements = int(body.levels.size()) - 1;
  return body;
}

void share_frames(std::span<GasBody> bodies) {
  constexpr double kMaxGrowth = 16;  // Of a frame's size, and so of the rounding in it.
  Bounds all;
  for (const GasBody& body : bodies)
    if (!body.points.empty()) all.add(body.bounds);
  for (GasBody& body : bodies)
    if (!body.points.empty() && length(all.box().half) <= kMaxGrowth * body.radius) frame_about(body, all);
}

}  // namespace fulgor::radiance
