// How the power that arrives at a face is divided among children, and which of them go on.
#pragma once

#include "optics/kernel/scatter_rays.hpp"

namespace fulgor::optics {

/// One of the up to three things that leave a hit.
template <class Real>
struct Branch {
  Real power;
  Mask<Real> sampled;
};

/// The parts of an arriving power, in source rays. They add up to it.
template <class Real>
struct Split {
  Branch<Real> reflected, transmitted, pending;
  Real absorbed = 0;
  Real dropped = 0;
  Real sampled_away = 0;  ///< Negative where roulette added power.
};

template <class Real, class Light>
HOST_DEVICE Split<Real> divide_power(Features has, const Interface<Real>& at, const Ray<Real, Light>& ray) {
  const Mask<Real> clean = at.lossless && (!has.scatter || at.scattered == 0);
  Real weaker = ray.power * lesser(at.reflected, at.transmitted);
  const Real stronger = select(clean, ray.power - weaker, ray.power * greater(at.reflected, at.transmitted));
  const Real scattered = has.scatter ? ray.power * at.scattered : Real(0);
  Real rest = ((ray.power - stronger) - scattered) - weaker;
  // The rounding of `stronger` is given to `weaker` where that keeps five of its digits, and else is booked.
  const Mask<Real> takes_rest = clean && 256 * weaker > ray.power;
  weaker = select(takes_rest, weaker + rest, weaker);
  rest = select(takes_rest, 0, rest);
  const Mask<Real> mostly_reflects = at.transmitted < at.reflected;
  const Mask<Real> is_rounding = at.lossless || rest < 0;
  return {.reflected{select(mostly_reflects, stronger, weaker), ray.sampled},
          .transmitted{select(mostly_reflects, weaker, stronger), ray.sampled},
          .pending{scattered, ray.sampled},
          .absorbed = select(is_rounding, 0, rest),
          .sampled_away = select(is_rounding, rest, 0)};
}

/// Monte Carlo, for a ray that is sampled: one branch, chosen in proportion to its power, carries the power of all.
template <class Real, class Light>
HOST_DEVICE void keep_one_branch(Features has, const Ray<Real, Light>& ray, Split<Real>& split) {
  Real &reflected = split.reflected.power, &transmitted = split.transmitted.power;
  const Real weaker = lesser(reflected, transmitted), stronger = greater(reflected, transmitted);
  const Real minor = has.scatter ? weaker + split.pending.power : weaker;
  const Mask<Real> must_choose = ray.sampled && minor > 0 && stronger > 0;
  if (!any_of(must_choose)) return;
  const Real total = stronger + minor;
  const bool is_shared = has.shared_roulette && ray.stray_reflections >= kFirstSharedOrder;
  // Random numbers are finest near 0, so the rare branches lie there.
  const Real choice = chance_at<Real>(ray.key, ray.root, is_shared, kForBranch) * total;
  const Real to_weaker = select(choice < weaker, total, 0), to_stronger = select(choice >= minor, total, 0);
  const Mask<Real> mostly_reflects = transmitted < reflected;
  reflected = select(must_choose, select(mostly_reflects, to_stronger, to_weaker), reflected);
  transmitted = select(must_choose, select(mostly_reflects, to_weaker, to_stronger), transmitted);
  split.pending.power = select(must_choose, select(choice >= weaker && choice < minor, total, 0), split.pending.power);
  split.sampled_away = select(must_choose, split.sampled_away + (minor - (total - stronger)), split.sampled_away);
}

/// Drops a branch below `least`, or plays Russian roulette with it: it survives with that power, or not at all.
/// `chance` gives the random number. Arvo and Kirk (1990), "Particle transport and image synthesis".
template <class Real, class Chance>
HOST_DEVICE void apply_threshold(Features has, const SceneOf<Real>& scene, Real least, Chance chance,
                                 Branch<Real>& branch, Split<Real>& split) {
  const Mask<Real> is_faint = branch.power < least && branch.power > 0;
  if (has.chance && scene.roulette) {
    if (!any_of(is_faint)) return;
    const Real kept = select(is_faint, select(chance() * least < branch.power, least, 0), branch.power);
    split.sampled_away = split.sampled_away + (branch.power - kept);
    branch = {kept, branch.sampled || is_faint};
  } else {
    split.dropped = split.dropped + select(is_faint, branch.power, 0);
    branch.power = select(is_faint, 0, branch.power);
  }
}

/// The power below which a ray of this one's tree and split factor no longer splits.
template <class Real, class Light>
HOST_DEVICE Real least_power(Features has, const SceneOf<Real>& scene, const Ray<Real, Light>& ray) {
  const Real share = has.tuned ? scene.tuning_of(ray.face).min_power : scene.min_power;
  const Real least = has.weights ? share * ray.root.weight : share;
  return has.scatter ? least / ray.split_factor : least;
}

/// Applies the threshold to a ray that has no siblings. Its power is 0 if it ends.
template <class Real, class Light>
HOST_DEVICE Split<Real> thin_out(Features has, const SceneView<Real>& scene, Ray<Real, Light>& ray) {
  Split<Real> split{};
  Branch<Real> alone{ray.power, ray.sampled};
  const auto chance = [&] { return chance_at<Real>(ray.key, ray.root, false, kForRoulette); };
  apply_threshold(has, scene, least_power(has, scene, ray), chance, alone, split);
  ray.power = alone.power;
  ray.sampled = alone.sampled;
  return split;
}

/// Past `split_orders`, an aimed ray that is scattered again goes back to an ordinary ray's power, or ends.
/// Otherwise every scatter would double the tree.
template <class Real, class Light>
HOST_DEVICE void roulette_importance_ray(const SceneView<Real>& scene, const Ray<Real, Light>& ray,
                                         Split<Real>& split) {
  Branch<Real>& pending = split.pending;
  if (ray.importance_factor == 1 || pending.power == 0 || (multiplies(scene, ray) && !pending.sampled)) return;
  const Real kept =
      chance_at<Real>(branch_key(ray.key, kScatter), ray.root, false, kForImportance) * ray.importance_factor < 1
          ? pending.power * ray.importance_factor
          : 0;
  split.sampled_away += pending.power - kept;
  pending.power = kept;
}

template <class Real, class Light>
HOST_DEVICE Split<Real> split_ray(Features has, const SceneOf<Real>& scene, const Interface<Real>& at,
                                  Ray<Real, Light>& ray) {
  if (has.split_limit && ray.splits >= scene.max_splits) ray.sampled = true;
  Split<Real> split = divide_power(has, at, ray);
  if (has.chance) keep_one_branch(has, ray, split);
  const Real least = least_power(has, scene, ray);
  const auto chance_of = [&](EventCode event) {
    return [&, event] {
      const u32 order = ray.stray_reflections + u32(event == kReflect && at.is_reflection_stray);
      return chance_at<Real>(branch_key(ray.key, event), ray.root, has.shared_roulette && order >= kFirstSharedOrder,
                             kForRoulette);
    };
  };
  apply_threshold(has, scene, least, chance_of(kReflect), split.reflected, split);
  apply_threshold(has, scene, least, chance_of(kTransmit), split.transmitted, split);
  if constexpr (!kIsPacket<Real>) {
    if (has.scatter) apply_threshold(has, scene, least, chance_of(kScatter), split.pending, split);
    if (has.scatter && has.aims) roulette_importance_ray(scene, ray, split);
  }
  return split;
}

/// A ray that has arrived, as the start of one of its branches.
template <class Real, class Light>
HOST_DEVICE Ray<Real, Light> on_branch(Ray<Real, Light> ray, EventCode event, Branch<Real> branch) {
  ray.power = branch.power;
  ray.sampled = branch.sampled;
  ray.key = branch_key(ray.key, event);
  return ray;
}

/// The reflected or the transmitted child of a ray that has arrived.
template <class Real, class Light>
HOST_DEVICE Ray<Real, Light> specular_child(Features has, const SceneOf<Real>& scene, const Interface<Real>& at,
                                            const Split<Real>& split, bool through, bool is_stray,
                                            const Ray<Real, Light>& ray) {
  Ray<Real, Light> child = on_branch(ray, through ? kTransmit : kReflect,
                                     Branch<Real>{through ? split.transmitted.power : split.reflected.power,
                                                  through ? split.transmitted.sampled : split.reflected.sampled});
  leave_specularly(has, scene, at, through, is_stray, child);
  return child;
}

/// Makes the children of a split. The weakest takes the place of `ray` and the others wait on the stack, so the
/// stack is deep only where power has halved. Returns false if there are none.
template <class Real, class Light, class Waiting>
HOST_DEVICE bool make_children(Features has, const SceneView<Real>& scene, const FaceFinish<Real>& finish,
                               const Interface<Real>& at, const Split<Real>& split, Ray<Real, Light>& ray,
                               Waiting& stack) {
  const bool mostly_reflects = split.transmitted.power < split.reflected.power;
  const Real stronger_power = greater(split.reflected.power, split.transmitted.power);
  const bool weaker = lesser(split.reflected.power, split.transmitted.power) > 0;
  const bool stronger = stronger_power > 0;
  const bool pending = has.scatter && split.pending.power > 0;
  u32 children = 0;
  if (pending) {
    const ScatterRayCounts<Real> counts(has, scene, finish, on_branch(ray, kScatter, split.pending));
    children = counts.aimed + counts.ordinary();
  }
  if (has.split_limit && u32(weaker) + u32(stronger) + children > 1) ray.splits += 1;

  const auto specular = [&](bool is_weaker) {
    const bool through = is_weaker == mostly_reflects;
    return specular_child(has, scene, at, split, through, at.is_stray(through, at.angles.refracts), ray);
  };
  const auto scattered = [&] {
    Ray<Real, Light> child = on_branch(ray, kScatter, split.pending);
    child.end_child = children;
    if (has.aims && !multiplies(scene, child)) {
      child.split_factor = max(child.split_factor / child.importance_factor, Real(1));
      child.importance_factor = 1;
    }
    return child;
  };

  const bool scatter_waits = pending && stronger && split.pending.power > stronger_power;
  const bool scatter_goes_on = pending && !scatter_waits;
  if (scatter_waits) stack.push(has, scattered());
  // At most two specular children wait. The loop keeps the kernel small.
  const int waiting = scatter_goes_on ? int(stronger) + int(weaker) : int(weaker);
  NO_UNROLL
  for (int i = 0; i < waiting; ++i) stack.push(has, specular(i == 1));
  if (scatter_goes_on)
    ray = scattered();
  else if (stronger)
    ray = specular(weaker);
  return stronger || pending;
}

}  // namespace fulgor::optics
