// Scatter in the bulk of a solid. It never splits a ray.
#pragma once

#include "optics/kernel/path_filter.hpp"
#include "optics/kernel/spectral.hpp"

namespace fulgor::optics {

/// The cosine of an angle of scatter from Henyey and Greenstein's density, (1 - g^2) / (2 (1 + g^2 - 2 g cos)^1.5).
/// The usual inverse divides by g. This is the same, expanded so that it holds at g = 0 too.
/// Henyey and Greenstein (1941), "Diffuse radiation in the Galaxy", Astrophys. J. 93, 70.
template <class Real>
HOST_DEVICE Real henyey_greenstein(Real g, Real u) {
  const Real x = 2 * u - 1;
  const Real cosine = (x + g) / (1 + g * x) + g * (1 - g * g) * (1 - x * x) / (2 * square(1 + g * x));
  return min(max(cosine, Real(-1)), Real(1));
}

/// Samples the exponentially distributed distance that a ray goes in its zone before it is scattered.
template <class Real, class Light>
HOST_DEVICE Real free_path(const SceneView<Real>& scene, const Ray<Real, Light>& ray) {
  const Real coefficient = scene.at(scene.volume_scatters, scene[ray.zone].medium).coefficient;
  return coefficient > 0 ? -log(chance_at<Real>(ray.key, ray.root, false, kForFreePath)) / coefficient : kFar<Real>;
}

/// Moves a ray on by `distance`, into the frame of its solid, and turns it.
template <class Real, class Light>
HOST_DEVICE void scatter_in_bulk(Features has, const SceneView<Real>& scene, Real distance, Ray<Real, Light>& ray) {
  FULGOR_ASSERT(scene.is_solid(ray.zone));
  const FaceId face(scene.first_bulk_face + 2 * ray.zone.get());
  const Frame<Real>& from = scene.frame_of(ray.face);
  const Frame<Real>& to = scene.frame_of(face);
  ray.line.origin = ray.line.at(distance);
  if (&from != &to) ray.line = enter_frame(to, leave_frame(from, ray.line), Real(0));

  const auto point = Sample2<Real>::of(uniform_pair(key_in_tree(ray.key, ray.root.index()), kForVolumeScatter));
  const Real cosine = henyey_greenstein(scene.at(scene.volume_scatters, scene[ray.zone].medium).g, point.u);
  ray.line.direction = basis_about(ray.line.direction).to_parent(at_versine(1 - cosine, point.v));
  ray.light = Light::natural(ray.line.direction);
  ray.face = face;
  ray.key = branch_key(ray.key, 0);
  ray.hits += 1;
  note_event(has, scene, kScatter, false, ray);
}

}  // namespace fulgor::optics
