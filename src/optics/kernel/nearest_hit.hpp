// Which face a ray meets next.
#pragma once

#include "optics/kernel/features.hpp"
#include "optics/kernel/scene_view.hpp"

namespace fulgor::optics {

struct FaceHit {
  FaceId face;  ///< The side that was met. Null for a miss.
  int triangle = -1;
};

template <class Real>
struct Hit : FaceHit {
  Real distance = kFar<Real>;
  Line<Real> arrival;  ///< The point and the ray's direction, in the frame of the face.
};

/// The nearest triangle of a mesh that `line` meets within `distance`, which it shortens.
template <class Real>
HOST_DEVICE_CALLED_ON_HOST FaceHit nearest_of_mesh(const SceneView<Real>& scene, MeshEntry entry, Line<Real> line,
                                                   Real slack, Real& distance) {
  const MeshCopy<Real>& mesh = scene[entry.mesh];
  // An enclosed ray that meets nothing has started just outside a sharp crease. It looks again from further back.
  for (Real back = 0;; back = slack) {
    Real reach = distance;
    const TriangleHit hit = nearest_triangle(scene[scene.nodes], scene[scene.triangles], mesh.root, entry.sides,
                                             Line<Real>{line.at(-back), line.direction}, reach);
    if (hit.triangle >= 0) {
      distance = max(reach - back, Real(0));
      return {FaceId(mesh.first_face + 2 * scene[scene.triangles][hit.triangle].face + hit.side), hit.triangle};
    }
    if (back == slack || distance < kFar<Real>) return {};
  }
}

/// The nearest face of a list that `line` meets within `distance`, which it shortens.
/// `left` is the side of a face that the line starts on. Ties go to the earlier face.
template <class Real>
HOST_DEVICE FaceHit nearest_of(Features has, const SceneView<Real>& scene, Range list, Line<Real> line, FaceId left,
                               Real slack, Real& distance) {
  if (has.meshes && list.size() == 1 && scene[scene.lists][list.first] < 0)
    return nearest_of_mesh(scene, MeshEntry::of(scene[scene.lists][list.first]), line, slack, distance);
  FaceId nearest;
  NO_UNROLL
  for (int i = list.first; i < list.end; ++i) {
    const FaceId face(scene[scene.lists][i]);
    const Real t = distance_to(has.surfaces, scene.surface_tables(), scene.surface_of(face), line, face == left, slack);
    // The other side of the face just left could be met only at the origin itself.
    if (t < distance && face != other_side(left)) {
      distance = t;
      nearest = face;
    }
  }
  return {nearest};
}

/// The next hit of a ray in `zone_row` that leaves the face `left`. `line` is in the frame of that face.
template <class Real>
HOST_DEVICE Hit<Real> nearest_hit(Features has, const SceneView<Real>& scene, Line<Real> line, FaceId left,
                                  ZoneId zone_row) {
  const Zone<Real>& zone = scene[zone_row];
  Real distance = kFar<Real>;
  const FaceHit near = nearest_of(has, scene, zone.near, line, left, zone.slack, distance);
  Hit<Real> hit{near, distance, {line.at(distance), line.direction}};
  if (zone.groups.size() == 0) return hit;

  const PartId passed_over = has.contacts && scene.is_solid(zone_row) ? PartId() : scene[left].part;
  SceneLine<Real> outside = leave_frame(scene.frame_of(left), line);
  Real hit_run = 0;  // The distance is kept in two parts, so that near faces of far objects stay in order.
  const auto try_groups = [&](Range groups) {
    NO_UNROLL
    for (int i = groups.first; i < groups.end; ++i) {
      const FaceGroup<Real>& group = scene[scene.groups][i];
      if (group.part == passed_over) continue;
      const Frame<Real>& frame = scene[group.part];
      const Real run = clear_run(frame, outside);
      const Line<Real> close = near_frame(frame, outside, run);
      Real rest = lesser((hit_run - run) + hit.distance, kFar<Real>);
      if (rest < 0 || !may_meet(frame, close)) continue;
      const Line<Real> inside = along_axes(frame, close);
      const int facing = group.faces.first + (inside.direction.z > 0 ? 0 : 1);
      const Range faces = group.is_sheet != 0 ? Range{facing, facing + 1} : group.faces;
      const FaceHit found = nearest_of(has, scene, faces, inside, left, group.slack, rest);
      if (!found.face) continue;
      hit = {found, rest, {inside.at(rest), inside.direction}};
      hit_run = run;
      distance = run + rest;
    }
  };
  if (has.object_tree)
    traverse_bvh(scene[scene.nodes], scene[scene.groups], scene.at(scene.zone_trees, zone_row),
                 Line<Real>{outside.coarse + outside.fine, outside.direction}, distance, try_groups);
  else
    try_groups(zone.groups);
  hit.distance = distance;
  return hit;
}

}  // namespace fulgor::optics
