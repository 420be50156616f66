// How many children a pending scatter has, and how they are divided among its lobes and aims. The aimed ones come
// first.
#pragma once

#include "optics/kernel/interface.hpp"

namespace fulgor::optics {

/// The lobe that a child ray belongs to.
template <class Real>
struct LobeChoice {
  const Lobe<Real>* lobe;
  u32 siblings;  ///< The number of children of that lobe.
  Real share;    ///< The share of the pending scatter's power that those children carry together.
  bool through;
};

/// Whether each lobe and each aim gets its own count of children.
template <class Real, class Light>
HOST_DEVICE bool multiplies(const SceneView<Real>& scene, const Ray<Real, Light>& pending) {
  return !pending.sampled && pending.scatters < scene.split_orders;
}

template <class Real>
class ScatterRayCounts {
 public:
  template <class Light>
  HOST_DEVICE ScatterRayCounts(Features has, const SceneView<Real>& scene, const FaceFinish<Real>& finish,
                               const Ray<Real, Light>& pending)
      : first(scene.lobes_from(finish.lobes.first)),
        end(scene.lobes_from(finish.lobes.end)),
        is_large(multiplies(scene, pending)),
        divides(is_large || (has.gratings && finish.diffracts && !pending.sampled)),
        finish_(finish) {
    if (!has.tuned) return;
    const Tuning<Real>& tuning = scene.tuning_of(pending.face);
    own_children_ = tuning.children;
    if (!has.aims) return;
    aims = tuning.aims;
    aimed = is_large ? tuning.aimed_children : aims.size();
  }

  HOST_DEVICE u32 children_of(const Lobe<Real>& lobe) const {
    return !is_large ? 1 : own_children_ == 0 || lobe.kind == LobeKind::order ? lobe.children : own_children_;
  }

  /// The number of children that are not aimed.
  HOST_DEVICE u32 ordinary() const {
    if (!is_large) return divides ? finish_.lobes.size() : 1;
    if (own_children_ == 0) return finish_.children;
    u32 count = 0;
    NO_UNROLL
    for (const Lobe<Real>* lobe = first; lobe != end; ++lobe) count += children_of(*lobe);
    return count;
  }

  /// The share of the arriving power that all lobes take. `fraction` gives that of one lobe.
  template <class Fraction>
  HOST_DEVICE Real total(Features has, Fraction fraction) const {
    if (!has.gloss || !finish_.glossy) return finish_.scatter;
    Real sum = 0;
    NO_UNROLL
    for (const Lobe<Real>* lobe = first; lobe != end; ++lobe) sum += fraction(*lobe);
    return sum;
  }

  /// The lobe and the side of the unaimed child number `rank`.
  template <class Fraction>
  HOST_DEVICE LobeChoice<Real> lobe_choice_of(u32 rank, Real choice, Fraction fraction) const {
    const Lobe<Real>* lobe = first;
    u32 siblings = 1;
    if (divides) {
      for (; rank >= children_of(*lobe); ++lobe) rank -= children_of(*lobe);
      siblings = children_of(*lobe);
      choice = (Real(rank) + choice) / Real(siblings);  // Stratified, so each side gets its due of children.
    }
    Real share = 1;
    if (finish_.lobes.size() > 1) {
      // One pass, since the fraction of a gloss is costly. Without `divides`, each lobe takes the place of the chosen
      // one with the chance of its share so far, and `choice` is rescaled to stay uniform: Chao (1982), "A general
      // purpose unequal probability sampling plan".
      Real own = 0, all = 0;
      NO_UNROLL
      for (const Lobe<Real>* next = first; next != end; ++next) {
        const Real taken = fraction(*next), before = all;
        all += taken;
        if (next == lobe) own = taken;
        if (divides || !(taken > 0)) continue;
        choice *= all;
        if (choice < taken || before == 0) lobe = next;
        choice = lobe == next ? choice / taken : (choice - taken) / before;
      }
      if (divides) share = all > 0 ? own / all : 1 / Real(finish_.lobes.size());
    }
    return {lobe, siblings, share, lobe->transmit > 0 && choice * (lobe->reflect + lobe->transmit) >= lobe->reflect};
  }

  const Lobe<Real>* first;
  const Lobe<Real>* end;
  bool is_large;  ///< Each lobe and each aim gets its own count of children.
  bool divides;   ///< Each lobe gets a child at least. Otherwise there is one, of a lobe chosen by chance.
  Range aims;
  u32 aimed = 0;

 private:
  const FaceFinish<Real>& finish_;
  u32 own_children_ = 0;
};

}  // namespace fulgor::optics
