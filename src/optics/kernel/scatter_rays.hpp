// The scattered and diffracted children of a hit.
#pragma once

#include "core/kernel/sobol.hpp"
#include "optics/kernel/aim.hpp"
#include "optics/kernel/scatter_counts.hpp"

namespace fulgor::optics {

/// A brood at its hit. Directions are in the frame of the face.
template <class Real, class Light>
class Parent {
 public:
  HOST_DEVICE Parent(Features has, const SceneView<Real>& scene, const FaceFinish<Real>& finish,
                     const Ray<Real, Light>& brood)
      : litter(has, scene, finish, brood),
        normals(normals_at(has, scene, brood.face, brood.triangle, brood.line)),
        scene_(scene),
        arriving_(brood.line.direction),
        root_(brood.root) {
    if (has.gloss || has.gratings)
      angles = Refraction<Real>::of(medium_in(has, scene, brood.zone, root_).index,
                                    medium_in(has, scene, brood.zone_beyond, root_).index, arriving_, normals.optical);
  }

  HOST_DEVICE Vec3<Real> outwards(bool through) const { return through ? -normals.optical : normals.optical; }

  HOST_DEVICE auto fractions(Features has) const {
    return [this, has](const Lobe<Real>& lobe) { return lobe_fraction(has, scene_, lobe, angles, root_); };
  }

  /// `bits` is the first try, and `key` gives any later ones.
  HOST_DEVICE Vec3<Real> scatter(Features has, const Lobe<Real>& lobe, bool through, Bits2 bits, u64 key) const {
    const Basis<Real> axes = basis_about(outwards(through));
    if (!is_gloss(has, lobe.kind)) return axes.to_parent(Lambertian<Real>::sample(Sample2<Real>::of(bits)));
    return axes.to_parent(sample_gloss(scene_, lobe,
                                       axes.to_local(angles.specular(arriving_, normals.optical, through)),
                                       wavelength_of(has, scene_, root_), bits, key));
  }

  /// The share of the brood's power for any child that leaves along `direction`, where aims send `aimed_rays` per sr.
  /// It is the power per sr over the rays per sr of all lobes and aims (Veach's balance heuristic), so light is
  /// counted once however many ways there are to sample it.
  HOST_DEVICE Real balanced_share(Features has, Vec3<Real> direction, bool through, Real aimed_rays) const {
    const Basis<Real> axes = basis_about(outwards(through));
    const Vec3<Real> leaving = axes.to_local(direction);
    const Real total = litter.total(has, fractions(has));
    Real power = 0;
    Real rays = aimed_rays;
    NO_UNROLL
    for (const Lobe<Real>* lobe = litter.first; lobe != litter.end; ++lobe) {
      const Real side = (through ? lobe->transmit : lobe->reflect) / (lobe->reflect + lobe->transmit);
      const Real share = fractions(has)(*lobe) / total;
      if (lobe->kind == LobeKind::order || !(side * share > 0)) continue;
      const Density<Real> density =
          is_gloss(has, lobe->kind)
              ? gloss_density(scene_, *lobe, axes.to_local(angles.specular(arriving_, normals.optical, through)),
                              wavelength_of(has, scene_, root_), leaving)
              : Density<Real>{Lambertian<Real>::pdf(leaving), Lambertian<Real>::pdf(leaving)};
      power += side * density.of_model * share;
      rays += side * density.of_samples * (litter.divides ? Real(litter.children_of(*lobe)) : share);
    }
    return power / rays;
  }

  Litter<Real> litter;
  Normals<Real> normals;
  Refraction<Real> angles{};

 private:
  const SceneView<Real>& scene_;
  Vec3<Real> arriving_;
  Root root_;
};

/// A child as it is sampled, before its power is set.
template <class Real>
struct Birth {
  Real share = 0;  ///< Of the brood's power, if nothing were aimed.
  Real siblings = 1;
  bool through = false;
  int aim = -1;          ///< The one that it was sent towards.
  Real aim_density = 0;  ///< Of that.
};

template <class Real, class Light>
HOST_DEVICE Birth<Real> aim_child(const SceneView<Real>& scene, const Parent<Real, Light>& parent, u64 child_key,
                                  Ray<Real, Light>& ray) {
  const Aiming<Real> aiming(scene, parent.litter.aims, ray.face, ray.line.origin);
  const auto children_of = [&](int aim) { return parent.litter.is_large ? aiming[aim].children : 1; };
  u32 rank = ray.next_child;
  int aim = 0;
  for (; rank >= children_of(aim); ++aim) rank -= children_of(aim);
  const Bits2 bits = scene.sobol && children_of(aim) > 1 ? sobol_pair(rank, branch_key(ray.key, aim), kForAim)
                                                         : uniform_pair(child_key, kForDirection);
  const auto [direction, density] = aiming.sample(aim, Sample2<Real>::of(bits));
  ray.line.direction = direction;
  return {0, 1, dot(direction, parent.normals.optical) < 0, aim, density};
}

/// Returns false if the order does not propagate.
template <class Real, class Light>
HOST_DEVICE bool diffract_child(Features has, const SceneView<Real>& scene, const Parent<Real, Light>& parent,
                                const Order<Real>& order, bool through, Ray<Real, Light>& ray) {
  const Vec3<Real> kick = from_face_frame(has, scene, ray.face, order.kick) * wavelength_of(has, scene, ray.root);
  const Refraction<Real>& angles = parent.angles;
  ray.light.face(ray.line.direction, parent.outwards(through));
  if (!diffract(kick, angles.index, through ? angles.index_beyond : angles.index, parent.outwards(through),
                ray.line.direction))
    return false;
  ray.light.turn_to(ray.line.direction);
  ray.light.pass(through ? Response<Real>{1, 1, {1, 0}} : Response<Real>{1, 1, {-1, 0}});
  note_event(has, scene, kDiffract + order.entry, order.is_ghost != 0, ray);
  return true;
}

/// Gives a scattered child that leaves within some aim its power, and books what that adds or takes.
template <class Real, class Light, class Observer>
HOST_DEVICE void balance(Features has, const SceneView<Real>& scene, const Parent<Real, Light>& parent,
                         const Birth<Real>& birth, Real brood_power, Ray<Real, Light>& ray, Observer& observer) {
  const Real aimed_rays = Aiming<Real>(scene, parent.litter.aims, ray.face, ray.line.origin)
                              .rays_along({ray.line.direction, birth.aim_density}, birth.aim, parent.litter.is_large);
  if (aimed_rays == 0) return;
  constexpr Real kLeastShare = Real(1e-30);  // Its inverse must be finite.
  const Real share = parent.balanced_share(has, ray.line.direction, birth.through, aimed_rays);
  const Real power = share > kLeastShare ? brood_power * share : 0;
  observer.book(power > ray.power ? kSamplingGain : kSamplingLoss, fabs(power - ray.power));
  ray.power = power;
  ray.dilution = min(ray.dilution / (birth.siblings * share), 1 / kLeastShare);
  ray.favor = min(ray.favor * max(1 / (share * Real(parent.litter.ordinary())), Real(1)), 1 / kLeastShare);
}

/// Turns a brood into its next child. Returns false if that cannot leave the face, which then keeps its power.
template <class Real, class Light, class Observer>
HOST_DEVICE bool become_child(Features has, const SceneView<Real>& scene, Ray<Real, Light>& ray, Observer& observer) {
  const Face& face = scene[scene.faces][ray.face];
  if (!has.contacts) ray.zone_beyond = face.zone_beyond;
  const Parent<Real, Light> parent(has, scene, scene[scene.finishes][face.finish], ray);
  const u64 child_key = branch_key(ray.key, ray.next_child);
  Birth<Real> birth;
  bool leaves = true;
  bool is_order = false;
  if (has.aims && ray.next_child < parent.litter.aimed) {
    birth = aim_child(scene, parent, child_key, ray);
  } else {
    const u32 rank = ray.next_child - parent.litter.aimed;
    const auto [lobe, siblings, share, through] =
        parent.litter.kinship_of(has, rank, uniform<Real>(child_key, kForLobe), parent.fractions(has));
    birth = {share / Real(siblings), Real(siblings), through};
    is_order = has.gratings && lobe->kind == LobeKind::order;
    if (is_order) {
      leaves = diffract_child(has, scene, parent, scene[scene.orders][lobe->shape], through, ray);
    } else if (is_gloss(has, lobe->kind) && through && !parent.angles.refracts) {
      leaves = false;
    } else {
      const Bits2 bits = scene.sobol && siblings > 1 ? sobol_pair(rank, ray.key, kForDirection)
                                                     : uniform_pair(child_key, kForDirection);
      ray.line.direction = parent.scatter(has, *lobe, through, bits, child_key);
    }
  }
  const Real brood_power = ray.power;
  ray.power *= birth.share;
  ray.dilution *= birth.siblings;
  ray.key = child_key;
  ray.next_child = ray.end_child = 0;
  if (!leaves) return false;
  if (!is_order) {
    if (has.aims && parent.litter.aimed > 0) {
      balance(has, scene, parent, birth, brood_power, ray, observer);
      if (ray.power == 0) return false;
    }
    ray.light = Light::natural(ray.line.direction);
    ray.scatters += 1;
    note_event(has, scene, kScatter, false, ray);
  }
  depart(has, scene, parent.normals.facet, birth.through, ray);
  return true;
}

}  // namespace fulgor::optics
