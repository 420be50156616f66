#include "geometry/check_shape.hpp"

#include <algorithm>
#include <cmath>

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/units.hpp"
#include "core/words.hpp"

namespace fulgor {
namespace {

constexpr std::size_t kMaxProfilePoints = 10'000;

void check_profile(const Origin& origin, const Shape& shape) {
  if (shape.profile.size() < 2 || shape.profile.size() > kMaxProfilePoints)
    throw InputError(origin.of("profile"), formatted("profile has {} points", shape.profile.size()),
                     formatted("Give from 2 to {}", kMaxProfilePoints));
  for (const ProfilePoint& point : shape.profile) {
    const Origin& at = point.origin.place.empty() ? origin : point.origin;
    require_coordinates(at, "profile", point.to);
    if (shape.kind == ShapeKind::revolution) require_between(at, "r", point.to[0], 0, kLargestSize);
    if (point.through) require_coordinates(at, "through", *point.through);
    if (point.control) require_coordinates(at, "control", *point.control);
    require_between(at, "weight", point.weight, 1e-3, 1e3);
    if (int(point.through.has_value()) + int(point.control.has_value()) > (&point == shape.profile.data() ? 0 : 1))
      throw InputError(at.place, "a point of the profile has too many of through and control",
                       "Give the first point neither, and each later point one at most");
  }
}

void check_vane(const Origin& origin, const Shape& shape) {
  require_size(origin, "thickness", shape.thickness);
  require_size(origin, "inner_radius", shape.inner_radius);
  check_hole(origin, "inner_radius", shape.inner_radius, shape.radius);
  require_positive(origin, "bevel", shape.bevel, 90);
  check_hole(origin, "tip", shape.tip, shape.thickness);
  if ((shape.thickness - shape.tip) / std::tan(radians(shape.bevel)) > shape.radius - shape.inner_radius)
    throw InputError(origin.of("bevel"), formatted("a bevel of {} degrees is wider than the vane", shape.bevel),
                     "Make it steeper, or the vane thinner");
}

void check_mesh(const Origin& origin, const Shape& shape) {
  const auto refuse = [&](std::string_view problem) { throw InputError(origin.of("file"), problem, "Check the mesh"); };
  if (!shape.mesh) throw InputError(origin.place, "the mesh has no file", "Add one");
  const Mesh& mesh = *shape.mesh;
  require_positive(origin, "scale", shape.scale);
  require_between(origin, "crease_angle", shape.crease_angle, 1, 90);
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
  for (const std::string& part : shape.parts) check_label(mesh, &MeshFace::part, "part", part, origin.of("parts"));
}

}  // namespace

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

void check_shape(const Origin& origin, const Shape& shape) {
  using enum ShapeKind;
  const auto is_any = [&](auto... kinds) { return ((shape.kind == kinds) || ...); };
  if (shape.tolerance) require_positive(origin, "tolerance", *shape.tolerance, kLargestSize);
  if (is_any(rectangle, box)) check_size(origin, shape.size, shape.kind == box ? 3 : 2);
  if (is_any(disc, sphere, cylinder, tube, vane, cpc)) require_size(origin, "radius", shape.radius);
  if (is_any(cylinder, tube, cone, extrusion)) require_size(origin, "length", shape.length);
  if (is_any(revolution, extrusion)) check_profile(origin, shape);
  if (shape.kind == disc) check_hole(origin, "inner_radius", shape.inner_radius, shape.radius);
  if (shape.kind == vane) check_vane(origin, shape);
  if (shape.kind == mesh) check_mesh(origin, shape);
  if (shape.kind == cone) {
    if (shape.radius != 0) require_size(origin, "radius", shape.radius);
    if (shape.end_radius != 0 || shape.radius == 0) require_size(origin, "end_radius", shape.end_radius);
  }
  if (shape.kind == cpc) {
    require_between(origin, "angle", shape.angle, 0.1, 89);
    if (shape.width != 0) require_size(origin, "width", shape.width);
  }
}

}  // namespace fulgor
