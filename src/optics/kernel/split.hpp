// How the power that arrives at a face is divided among children, and which of them go on.
#pragma once

#include "optics/kernel/scatter_rays.hpp"

namespace fulgor::optics {

/// One of the up to three things that leave a hit.
template <class Real>
struct Branch {
  Real power;
  u64 key;
  bool sampled;
};

/// The parts of an arriving power, in source rays. They add up to it.
template <class Real>
struct Split {
  Branch<Real> weaker, stronger;  ///< The specular children.
  Branch<Real> pending;
  bool weaker_is_through;
  Real absorbed = 0;
  Real dropped = 0;
  Real sampled_away = 0;  ///< Negative where roulette added power.
};

template <class Real, class Light>
HOST_DEVICE Split<Real> divide_power(Features has, const Interface<Real>& at, const Ray<Real, Light>& ray) {
  Real weaker = ray.power * lesser(at.reflected, at.transmitted);
  Real stronger = ray.power * greater(at.reflected, at.transmitted);
  const Real scattered = ray.power * at.scattered;
  const bool clean = at.lossless && (!has.scatter || at.scattered == 0);
  if (clean) stronger = ray.power - weaker;
  Real rest = ((ray.power - stronger) - scattered) - weaker;
  // The rounding of `stronger` is given to `weaker` where that keeps five of its digits, and else is booked.
  if (clean && 256 * weaker > ray.power) {
    weaker += rest;
    rest = 0;
  }
  Split<Real> split{{weaker, branch_key(ray.key, 0), ray.sampled},
                    {stronger, branch_key(ray.key, 1), ray.sampled},
                    {scattered, branch_key(ray.key, 2), ray.sampled},
                    at.transmitted < at.reflected};
  if (at.lossless || rest < 0)
    split.sampled_away = rest;
  else
    split.absorbed = rest;
  return split;
}

/// Monte Carlo: one branch, chosen in proportion to its power, carries the power of all.
template <class Real>
HOST_DEVICE void keep_one_branch(Features has, u64 key, Split<Real>& split) {
  const Real scattered = has.scatter ? split.pending.power : 0;
  const Real minor = split.weaker.power + scattered;
  if (minor == 0 || (has.scatter && split.stronger.power == 0)) return;
  const Real total = split.stronger.power + minor;
  const Real choice = uniform<Real>(key, kForBranch) * total;  // Finest near 0, where the rare branches are.
  split.sampled_away += minor - (total - split.stronger.power);
  split.stronger.power = choice >= minor ? total : 0;
  split.pending.power = choice < minor && choice >= split.weaker.power ? total : 0;
  split.weaker.power = choice < split.weaker.power ? total : 0;
}

/// Drops a branch below `least`, or plays Russian roulette with it: it survives with that power, or not at all. Arvo
/// and Kirk (1990), "Particle transport and image synthesis".
template <class Real>
HOST_DEVICE void apply_threshold(Features has, const SceneView<Real>& scene, Real least, Branch<Real>& branch,
                                 Split<Real>& split) {
  if (branch.power >= least) return;
  Real kept = 0;
  if (has.chance && scene.roulette) {
    if (branch.power > 0 && uniform<Real>(branch.key, kForRoulette) * least < branch.power) kept = least;
    split.sampled_away += branch.power - kept;
    branch.sampled = true;
  } else {
    split.dropped += branch.power;
  }
  branch.power = kept;
}

/// The power below which a ray of this one's tree and split factor no longer splits.
template <class Real, class Light>
HOST_DEVICE Real least_power(Features has, const SceneView<Real>& scene, const Ray<Real, Light>& ray) {
  const Real share = has.tuned ? scene.tuning_of(ray.face).min_power : scene.min_power;
  const Real least = has.weights ? share * ray.root.weight : share;
  return has.scatter ? least / ray.split_factor : least;
}

/// Applies the threshold to a ray that has no siblings. Its power is 0 if it ends.
template <class Real, class Light>
HOST_DEVICE Split<Real> thin_out(Features has, const SceneView<Real>& scene, Ray<Real, Light>& ray) {
  Split<Real> split{};
  Branch<Real> alone{ray.power, ray.key, ray.sampled};
  apply_threshold(has, scene, least_power(has, scene, ray), alone, split);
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
  const Real kept = uniform<Real>(pending.key, kForImportance) * ray.importance_factor < 1
                        ? pending.power * ray.importance_factor
                        : 0;
  split.sampled_away += pending.power - kept;
  pending.power = kept;
}

template <class Real, class Light>
HOST_DEVICE Split<Real> split_ray(Features has, const SceneView<Real>& scene, const Interface<Real>& at,
                                  Ray<Real, Light>& ray) {
  if (has.split_limit && ray.splits >= scene.max_splits) ray.sampled = true;
  Split<Real> split = divide_power(has, at, ray);
  if (has.chance && ray.sampled) keep_one_branch(has, ray.key, split);
  const Real least = least_power(has, scene, ray);
  apply_threshold(has, scene, least, split.weaker, split);
  apply_threshold(has, scene, least, split.stronger, split);
  if (has.scatter) apply_threshold(has, scene, least, split.pending, split);
  if (has.scatter && has.aims) roulette_importance_ray(scene, ray, split);
  return split;
}

/// Makes the children of a split. The weakest takes the place of `ray` and the others wait on the stack, so the
/// stack is deep only where power has halved. Returns false if there are none.
template <class Real, class Light, class Waiting>
HOST_DEVICE bool make_children(Features has, const SceneView<Real>& scene, const FaceFinish<Real>& finish,
                               const Interface<Real>& at, const Split<Real>& split, Ray<Real, Light>& ray,
                               Waiting& stack) {
  const bool weaker = split.weaker.power > 0;
  const bool stronger = split.stronger.power > 0;
  const bool pending = has.scatter && split.pending.power > 0;
  const auto on_branch = [&](Branch<Real> branch) {
    Ray<Real, Light> child = ray;
    child.power = branch.power;
    child.key = branch.key;
    child.sampled = branch.sampled;
    return child;
  };
  u32 children = 0;
  if (pending) {
    const ScatterRayCounts<Real> counts(has, scene, finish, on_branch(split.pending));
    children = counts.aimed + counts.ordinary();
  }
  if (has.split_limit && u32(weaker) + u32(stronger) + children > 1) ray.splits += 1;

  const auto specular_child = [&](bool is_weaker) {
    Ray<Real, Light> child = is_weaker ? on_branch(split.weaker) : on_branch(split.stronger);
    leave_specularly(has, scene, at, is_weaker == split.weaker_is_through, child);
    return child;
  };
  const auto scattered_child = [&] {
    Ray<Real, Light> child = on_branch(split.pending);
    child.end_child = children;
    if (has.aims && !multiplies(scene, child)) {
      child.split_factor = max(child.split_factor / child.importance_factor, Real(1));
      child.importance_factor = 1;
    }
    return child;
  };

  const bool scatter_waits = pending && (weaker || stronger) && split.pending.power > split.stronger.power;
  const bool scatter_goes_on = pending && !scatter_waits;
  if (scatter_waits) stack.push(has, scattered_child());
  if (stronger && (weaker || scatter_goes_on)) stack.push(has, specular_child(false));
  if (scatter_goes_on) {
    if (weaker) stack.push(has, specular_child(true));
    ray = scattered_child();
  } else if (weaker || stronger) {
    ray = specular_child(weaker);
  }
  return weaker || stronger || pending;
}

}  // namespace fulgor::optics
