// Light that meets the faces of a prescription in another order than the designed one is stray light.
#pragma once

#include "optics/kernel/features.hpp"
#include "optics/kernel/ray.hpp"
#include "optics/kernel/scene_view.hpp"

namespace fulgor::optics {

/// Whether an aperture lets a ray through. `arrival` is the end of the ray's segment, whose length is `distance`.
template <class Real>
HOST_DEVICE Mask<Real> passes_aperture(const SequenceAperture<Uniform<Real>>& aperture, Line<Real> arrival,
                                       Real distance) {
  const Line<Real> line{aperture.frame.axes.to_local(arrival.origin - aperture.frame.origin),
                        aperture.frame.axes.to_local(arrival.direction)};
  const Real back = aperture.site == ApertureSite::on_face ? Real(0) : line.origin.z / line.direction.z;
  const Vec3<Real> crossing = line.at(-back);
  return (aperture.site == ApertureSite::on_segment && !(back >= 0 && back <= distance)) ||
         aperture.outline.holds(crossing.x, crossing.y);
}

/// Whether an aperture of a lens has stopped a ray, and the account of that lens.
template <class Real>
struct Stopping {
  Mask<Real> is_stopped = false;
  int account = kLost;
};

/// Advances the sequence of a ray that has arrived at its face from `distance` away.
template <class Real, class Light>
HOST_DEVICE Stopping<Real> follow_sequence(Features has, const SceneOf<Real>& scene, Real distance,
                                           Ray<Real, Light>& ray) {
  if (!has.sequences) return {};
  const int side = 2 * scene.label_of(ray.face) + side_index(ray.face);
  const u32 first_with_side = scene[scene.first_steps][side];
  if (first_with_side == 0) return {};
  const SequenceStep* steps = scene[scene.sequence_steps];
  const u32 due = ray.due_steps % (1U << kStepBits);
  u32 outer = ray.due_steps >> kStepBits;
  u32 at = due;
  bool leaves_design = false;
  while (steps[at].side != side && steps[at].is_optional && !steps[at].is_last) ++at;
  if (steps[at].side != side) {
    at = first_with_side;
    const bool is_same_lens = steps[at].account == steps[due].account;
    if (!is_same_lens) outer = due;
    const bool is_meant = is_same_lens ? steps[due].follows_split : steps[at].is_entrance;
    leaves_design = !is_meant && !ray.ghost;
    if (leaves_design) {
      ray.ghost = true;
      if (has.paths) ray.history.count_ghost();
    }
  }
  const SequenceStep& step = steps[at];
  ray.due_steps = step.is_last ? outer : outer << kStepBits | (at + 1);
  if (leaves_design) return {};  // The apertures before this face lie on another way to it.
  Mask<Real> passes = true;
  NO_UNROLL
  for (int i = step.apertures.first; i < step.apertures.end; ++i)
    passes = passes && passes_aperture(scene[scene.sequence_apertures][i], ray.line, distance);
  return {!passes, step.account};
}

}  // namespace fulgor::optics
