// What the walk leaves for the sweep: the steps of each ray, which know nothing of geometry or of wavelength.
#pragma once

#include "device/kernel/lane.hpp"

namespace fulgor::radiance {

constexpr int kMaxSpecies = 32;
constexpr int kMaxTerms = 2 * kMaxSpecies;
constexpr int kPack = 4;

/// Four numbers that are loaded and stored as one vector.
template <class Real>
struct alignas(16) Pack {
  Real of[kPack];
};

/// What a scene's kernels are compiled for.
struct Mixture {
  int species = 0;
  int terms = 0;      ///< Terms in a step. A species has one, or two if it is a band model or its table has three axes.
  int bands = 0;      ///< Species with a band model. Their terms are the last.
  int corners = 1;    ///< The most rows that a term blends: 1, 2 or 4.
  bool cells = true;  ///< Whether any volume is of tetrahedra, whose walk takes nearly twice the registers.
  bool gradients = true;  ///< Whether gas changes within any cell. If not, each stretch is one step with one source.
};

/// The CPU's kernels read the mixture as they run. The GPU's have a type like this with a constant one.
struct AnyMixture {
  static constexpr int kSpecies = kMaxSpecies;
  static constexpr int kBands = kMaxSpecies;
  Mixture has;
};

/// The first part of a step. It has c2 / T, in cm, at the step's two ends.
template <class Real>
struct StepHead {
  Real near_c2_over_t, far_c2_over_t;
  Real grey_depth;
  Real soot_depth;  ///< The optical depth of soot, over the wavenumber in cm-1.
};

/// One part of a step's optical depth: `amount` times a blend of rows of cross-sections.
template <class Real>
struct Term {
  Real amount;  ///< The column density, in 1e20 molecules per cm2.
  Real row;
  Real heat_blend, inner_blend;  ///< Interpolation weights towards the rows that the term's strides lead to.
};

template <class Real>
union alignas(16) StepPart {
  StepHead<Real> head;
  Term<Real> term;
};

/// What a ray ends on: a weighted sum of two black bodies.
template <class Real>
struct SurfaceEmission {
  Real weight[2], c2_over_t[2];
};

template <class Real>
struct RayEnd {
  SurfaceEmission<Real> glow;
  int steps;
};

/// Many short lists in one array. The lists of one warp are interleaved, and no more than those: a list that was spread
/// over the whole array would take a GPU to another page of memory for each entry.
template <class Entry>
struct Lists {
  Entry* entries;
  int room;  ///< The capacity of each list.

  HOST_DEVICE static u64 start_of(u32 list, int room, u32 together) {
    return u64(list / together * together) * u32(room) + list % together;
  }

  struct List {
    Entry* first;
    HOST_DEVICE Entry& operator[](int i) const { return first[u64(u32(i)) * kWarpSize]; }
  };
  HOST_DEVICE List operator[](u32 list) const { return {entries + start_of(list, room, kWarpSize)}; }
};

}  // namespace fulgor::radiance
