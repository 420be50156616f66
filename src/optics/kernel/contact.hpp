// Objects that touch, nest or overlap: whose face a hit is on, and what lies beyond it.
// Both are found with probes from just beside the hit, so a shape needs nothing but its intersection.
#pragma once

#include "optics/kernel/nearest_hit.hpp"
#include "optics/kernel/normals.hpp"

namespace fulgor::optics {

/// Whether the origin of `probe` is in a solid: the first of its faces that the probe meets is met from within.
template <class Real>
HOST_DEVICE_CALLED_ON_HOST bool is_inside(Features has, const SceneView<Real>& scene, ZoneId solid,
                                          const SceneLine<Real>& probe) {
  FULGOR_ASSERT(scene.is_solid(solid));
  const FaceGroup<Real>& boundary = scene[scene.groups][solid.get()];
  const Frame<Real>& frame = scene[boundary.part];
  const Line<Real> line = enter_frame(frame, probe, Real(0));
  if (dot(line.origin, line.origin) > square(frame.radius)) return false;
  Real nearest = kFar<Real>;
  if (has.meshes && boundary.is_mesh != 0) {
    const MeshId mesh = MeshEntry::of(scene[scene.lists][boundary.faces.first]).mesh;
    const FaceId met = nearest_of_mesh(has, scene, {mesh, kBothSides}, line, Real(0), nearest).face;
    return met && side_index(met) == 1;
  }
  bool inside = false;
  NO_UNROLL
  for (int i = 2 * boundary.faces.first; i < 2 * boundary.faces.end; ++i) {
    const FaceId face(scene[scene.lists][i / 2] ^ (i % 2));
    const Real t =
        distance_to(has.surfaces, scene.surface_tables(), scene.surface_of(face), line, Start::apart, Real(0));
    if (t < nearest) {
      nearest = t;
      inside = i % 2 == 0;
    }
  }
  return inside;
}

/// The zone one gap beyond a point of `face`, going along `step`. The latest solid that holds the place wins. With
/// `looks_ahead` the answer agrees with what a ray along `step` will meet, even if it grazes a face.
template <class Real>
HOST_DEVICE ZoneId zone_beyond_contact(Features has, const SceneView<Real>& scene, FaceId face_row, Line<Real> step,
                                       bool looks_ahead = false) {
  const Face& face = scene[face_row];
  const Contact<Real>& contact = scene[face.contact];
  const ZoneId own_solid = scene.is_solid(face.zone_beyond) ? face.zone_beyond : ZoneId();
  // Otherwise the probe looks back, where a solid that touches has its face. It is askew, since all normals of a ball
  // or a rod pass through its centre or its axis, and scenes often have the edge of another solid there.
  const Vec3<Real> askew{Real(0.1234567), Real(0.2718282), Real(-0.1913579)};
  const Vec3<Real> sight = looks_ahead ? step.direction : normalized(askew - step.direction);
  const SceneLine<Real> probe = leave_frame(scene.frame_of(face_row), Line<Real>{step.at(contact.gap), sight});
  NO_UNROLL
  for (int i = contact.solids.first; i < contact.solids.end; ++i) {
    const ZoneId solid(scene[scene.lists][i]);
    if (own_solid < solid && is_inside(has, scene, solid, probe)) return solid;
  }
  return face.zone_beyond;
}

/// Where a probe meets one side of a face within `distance`, which it shortens.
template <class Real>
HOST_DEVICE_CALLED_ON_HOST FaceHit probe_face(Features has, const SceneView<Real>& scene, FaceId face, Line<Real> line,
                                              Real& distance) {
  if (is_mesh(has, scene, face)) {
    const FaceHit hit = nearest_of_mesh(has, scene, {scene[face].mesh, 1 << side_index(face)}, line, Real(0), distance);
    return hit.face == face ? hit : FaceHit{};
  }
  const Real t = distance_to(has.surfaces, scene.surface_tables(), scene.surface_of(face), line, Start::apart, Real(0));
  if (t > distance) return {};
  distance = t;
  return {face};
}

/// Moves a hit to the face that takes precedence where several coincide, so that touching solids share one interface.
template <class Real>
HOST_DEVICE void yield_to_rival(Features has, const SceneView<Real>& scene, Hit<Real>& hit) {
  const ContactId row = scene[hit.face].contact;
  if (!row) return;
  const Contact<Real>& contact = scene[row];
  if (contact.rivals.size() == 0) return;
  const Vec3<Real> normal = facet_normal(has, scene, hit.face, hit.triangle, hit.arrival.origin);
  const Frame<Real>& frame = scene.frame_of(hit.face);
  const SceneLine<Real> probe = leave_frame(frame, Line<Real>{hit.arrival.origin + normal * contact.gap, -normal});
  NO_UNROLL
  for (int i = contact.rivals.first; i < contact.rivals.end; ++i) {
    const FaceId rival_face(scene[scene.lists][i]);
    const Frame<Real>& its_frame = scene.frame_of(rival_face);
    const Line<Real> line = enter_frame(its_frame, probe, Real(0));
    Real t = 2 * contact.gap;
    const FaceHit rival = probe_face(has, scene, rival_face, line, t);
    if (!rival.face) continue;
    // Triangles of a face may merely cross its rival.
    if (has.meshes &&
        dot(facet_normal(has, scene, rival.face, rival.triangle, line.at(t)), line.direction) > -kFlushCosine<Real>)
      continue;
    hit = {rival.face,
           rival.triangle,
           hit.distance,
           {line.at(t), its_frame.axes.to_local(frame.axes.to_parent(hit.arrival.direction))}};
    return;
  }
}

/// How far from a face a ray starts, so that it is clear of its triangles and of the faces that coincide with it.
/// `cosine` is that of its angle to the normal. A ray starts right on a true surface unless it grazes it, since
/// rounding could then hide the end of its chord.
template <class Real>
HOST_DEVICE Real clearance(Features has, const SceneView<Real>& scene, FaceId face_row, Real cosine = 0) {
  constexpr Real kGrazingCosine = 128 * kRootEpsilon<Real>;
  const Face& face = scene[face_row];
  const Real gap = has.contacts && face.contact ? scene[face.contact].gap : 0;
  if (!has.meshes || !face.mesh) return gap;
  return is_curved_mesh(has, scene, face_row) && cosine > kGrazingCosine ? gap : gap + scene[face.mesh].lift;
}

}  // namespace fulgor::optics
