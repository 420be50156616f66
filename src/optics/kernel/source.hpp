// Source ray number i, as a pure function of i.
#pragma once

#include "optics/kernel/aim.hpp"
#include "optics/kernel/emission.hpp"
#include "optics/kernel/path_filter.hpp"

namespace fulgor::optics {

/// Finds the medium at a source that is in or on another object.
/// A source on a solid's face shines into the solid through that face, and one on a thin surface is not stopped by it.
template <class Real, class Light>
HOST_DEVICE void place_among_objects(Features has, const SceneView<Real>& scene, const Emitter<Real>& emitter,
                                     Ray<Real, Light>& ray) {
  const bool has_area = emitter.half.x > 0 && emitter.half.z == 0;
  const bool may_graze = !has_area && (emitter.spread != Spread::parallel || emitter.extent == Extent::stored);
  const Vec3<Real> forward = has_area ? Vec3<Real>{0, 0, 1} : ray.line.direction;
  ZoneId start(0);
  Vec3<Real> side;
  NO_UNROLL
  for (int behind = 0; behind < 2; ++behind) {
    const Vec3<Real> step = behind != 0 ? -forward : forward;
    const ZoneId zone = zone_beyond_contact(has, scene, ray.face, Line<Real>{ray.line.origin, step}, may_graze);
    const bool enters_solid = scene.is_solid(start) && (!scene.is_solid(zone) || zone < start);
    if (behind == 0 || enters_solid) {
      start = zone;
      side = step;
    }
  }
  ray.zone = start;
  // A ray that starts behind the source goes back along its own line, or near a rim it would miss the solid's face.
  constexpr Real kLeastCosine = Real(0.1);
  if (const Vec3<Real> d = ray.line.direction; has_area && side.z < 0 && d.z > 0)
    side = {-d.x / max(d.z, kLeastCosine), -d.y / max(d.z, kLeastCosine), -1};
  ray.line.origin = ray.line.origin + side * clearance(has, scene, ray.face);
}

/// Moves a ray that was sampled about z, at a point in the frame of its face or its mesh, onto that face.
/// Returns the axes that its direction was sampled in.
template <class Real, class Light>
HOST_DEVICE Basis<Real> start_from_face(Features has, const SceneView<Real>& scene, Ray<Real, Light>& ray) {
  const Vec3<Real> point =
      is_mesh(has, scene, ray.face)
          ? ray.line.origin
          : in_object_frame(has.surfaces, scene.surface_tables(), scene.surface_of(ray.face), ray.line).origin;
  const Vec3<Real> normal = facet_normal(has, scene, ray.face, ray.triangle, point);
  if (has.contacts && scene[ray.face].contact)
    ray.zone = zone_beyond_contact(has, scene, other_side(ray.face), Line<Real>{point, normal});
  ray.line = {point + normal * clearance(has, scene, ray.face), basis_about(normal).to_parent(ray.line.direction)};
  return basis_about(normal);
}

/// Sets the line of a ray, and its wavelength if it has one of its own. Returns false if no place was found for it.
template <class Real, class Light>
HOST_DEVICE bool sample_line(Features has, const SceneView<Real>& scene, const Emitter<Real>& emitter,
                             const SourceSampler<Real>& sampler, Sample2<Real> for_direction, Ray<Real, Light>& ray) {
  const Extent extent = emitter.extent;
  if (has.rich_sources && extent == Extent::stored) {
    const StoredStart<Real>& start =
        scene[scene.stored_starts][emitter.values + choose(scene[scene.choices] + emitter.cells.first,
                                                           emitter.cells.size(), sampler.bits(kForCell).u)];
    ray.line = start.line;
    if (start.wavelength >= 0) {
      ray.root.line = start.wavelength;
      ray.root.blend = start.blend;
    }
    return true;
  }
  ray.line.direction = sample_direction(has, scene, emitter, sampler, for_direction, ray.root);
  if (has.rich_sources && extent == Extent::solid) return sample_solid(has, scene, emitter, sampler, ray.line.origin);
  if (has.rich_sources && extent == Extent::pieces)
    ray.line.origin = sample_piece(has, scene, emitter, sampler.bits(kForPosition), ray.triangle);
  else if (extent != Extent::point)
    ray.line.origin = sample_position(has, scene, emitter, sampler);
  if (has.rich_sources && emitter.focus != 0)
    ray.line.direction = normalized(Vec3<Real>{0, 0, 1} - ray.line.origin * (1 / emitter.focus));
  return true;
}

/// The share of an aimed source's rays that go their own way, to light the rest of the scene.
/// This is a defensive mixture: Hesterberg (1995), "Weighted average importance sampling and defensive mixture
/// distributions".
template <class Real>
constexpr Real kUnaimedShare = Real(0.125);

/// Chooses the aim of a source ray, or -1 for none. `point` is rescaled, so that it stays uniform.
template <class Real>
HOST_DEVICE int choose_aim(int aims, Sample2<Real>& point) {
  if (point.u < kUnaimedShare<Real>) {
    point.u /= kUnaimedShare<Real>;
    return -1;
  }
  const Real place = (point.u - kUnaimedShare<Real>) / (1 - kUnaimedShare<Real>)*Real(aims);
  const int aim = min(int(place), aims - 1);
  point.u = place - Real(aim);
  return aim;
}

/// Turns a source ray towards `aim`, if it has one. Returns its weight: the density of the source's own directions
/// over that of all its rays.
template <class Real, class Light>
HOST_DEVICE Real aim_source_ray(Features has, const SceneView<Real>& scene, const Emitter<Real>& emitter,
                                const Basis<Real>& axes, int aim, Sample2<Real> point, Ray<Real, Light>& ray) {
  const Range aims = scene[scene.source_tunings][emitter.source].aims;
  const AimMixture<Real> mixture(scene, aims, ray.face, ray.line.origin - Vec3<Real>{0, 0, emitter.lead});
  const AimedDirection<Real> taken =
      aim >= 0 ? mixture.sample(aim, point) : AimedDirection<Real>{ray.line.direction, 0};
  ray.line.direction = taken.direction;
  const Real aimed = mixture.rays_along(taken, aim, false) * (1 - kUnaimedShare<Real>) / Real(aims.size());
  if (aimed == 0) return 1 / kUnaimedShare<Real>;
  const Real own = direction_density(has, scene, emitter, axes.to_local(taken.direction));
  return own / (kUnaimedShare<Real> * own + aimed);
}

/// Sets the line and the weight of a source ray. Returns false if no place was found for it.
template <class Real, class Light>
HOST_DEVICE bool launch(Features has, const SceneView<Real>& scene, const Emitter<Real>& emitter,
                        const SourceSampler<Real>& sampler, Ray<Real, Light>& ray) {
  const int aims = has.aims ? scene[scene.source_tunings][emitter.source].aims.size() : 0;
  Sample2<Real> point{};
  // A table draws its own points for directions, which must not be tied to the choice of an aim.
  if (emitter.spread != Spread::parallel)
    point = sampler.point(has.rich_sources && emitter.spread == Spread::photometry ? kForAim : kForDirection);
  const int aim = aims > 0 ? choose_aim(aims, point) : -1;
  if (!sample_line(has, scene, emitter, sampler, point, ray)) return false;
  const bool is_on_face = has.rich_sources && emitter.on_face != 0;
  const Basis<Real> axes = is_on_face ? start_from_face(has, scene, ray) : Basis<Real>{};
  if (aims > 0) {
    const Real weight = aim_source_ray(has, scene, emitter, axes, aim, point, ray);
    ray.root.weight *= weight > 0 ? float(weight) : 0;
    if (ray.root.weight == 0) return true;
  }
  if (const Vec3<Real> d = ray.line.direction; emitter.lead > 0)
    ray.line.origin = Vec3<Real>{d.x, d.y, 0} * (emitter.lead / d.z);
  if (!is_on_face && has.contacts && scene[emitter.face].contact) place_among_objects(has, scene, emitter, ray);
  return true;
}

/// Makes `ray`, and books what its weight adds to or takes from the power of one source ray.
/// Returns false if there is none to trace.
template <class Real, class Light, class Observer>
HOST_DEVICE bool emit(Features has, const SceneView<Real>& scene, u64 index, Ray<Real, Light>& ray,
                      Observer& observer) {
  SourceSampler<Real> sampler(scene, index);
  const Emitter<Real>* emitters = scene[scene.emitters];
  const bool is_plain = scene.emitter_count == 1 && emitters->spectrum.size() == 0;
  const Bits2 bits = is_plain ? Bits2{} : sampler.bits(kForEmitter);
  const Emitter<Real>& emitter = emitters[choose(emitters, scene.emitter_count, bits.u)];
  sampler.lead_with(leading_purpose(emitter));

  ray = {};
  ray.root = {u32(index), u32(index >> 32), emitter.line};
  if (has.shared_roulette) ray.root.stratum = stratum_of(scene, index);
  if (emitter.spectrum.size() > 0) sample_wavelength(scene, emitter.spectrum, bits.v, ray.root);
  ray.root.weight = has.weights ? ray.root.weight * emitter.weight : 1;
  ray.key = scene.seed;
  if (has.paths) ray.history = PathHistory::from_source(emitter.source);
  if (has.path_filters) ray.history.marks = count_event(scene, 0, emitter.source, kEmission);
  ray.face = emitter.face;
  ray.zone = scene[emitter.face].zone;
  ray.sampled = has.chance && scene.monte_carlo;
  const bool has_place = launch(has, scene, emitter, sampler, ray);
  if (has.weights) {
    ray.power = ray.root.weight;
    observer.book(ray.power > 1 ? kSamplingGain : kSamplingLoss, fabs(ray.power - 1));
  }
  if (!has_place) observer.book(kLost, ray.power);
  ray.light = Light::with_stokes(ray.line.direction, emitter.field, emitter.stokes);
  observer.start(has, emitter.source);
  return has_place && ray.power > 0;
}

}  // namespace fulgor::optics
