// A node of a ray tree.
#pragma once

#include "core/kernel/random.hpp"
#include "core/kernel/vector.hpp"
#include "optics/kernel/path_history.hpp"
#include "optics/kernel/rows/ids.hpp"

namespace fulgor::optics {

/// Errors come from this many batches. A source ray's batch is its index modulo this.
constexpr u32 kBatches = 32;

/// The source rays [first, end).
struct RayRange {
  u64 first = 0, end = 0;

  HOST_DEVICE u64 count() const { return end - first; }
  HOST_DEVICE u64 in_batch(u32 batch) const {
    return (end + kBatches - 1 - batch) / kBatches - (first + kBatches - 1 - batch) / kBatches;
  }
};

/// What all rays of one tree have in common.
struct Root {
  u32 index_low = 0;  ///< The index of the source ray. Where no paths are kept, it is only the batch.
  u32 index_high = 0;
  int line = 0;      ///< The row of its wavelength in the spectral tables.
  float blend = 0;   ///< How far its wavelength is from that row's towards the next.
  float weight = 1;  ///< The power that the source ray started with.

  HOST_DEVICE u32 batch() const { return index_low % kBatches; }
  HOST_DEVICE u64 index() const { return u64(index_high) << 32 | index_low; }
};

/// A ray about to travel or, if it has children left, a pending scatter: a hit whose scattered children are yet to be
/// made. A pending scatter of any size takes one stack entry, because child k is a pure function of it.
template <class Real, class Light>
struct Ray {
  Line<Real> line;  ///< In the frame of `face`. For a pending scatter, it is the hit point and the arriving direction.
  Real power = 1;   ///< Power in units of one source ray. For a pending scatter, that of all its children together.
  Real split_factor = 1;       ///< power * split factor is its physical share: it undoes the division among children.
  Real importance_factor = 1;  ///< The part of its split factor that comes from aiming.
  Light light;
  Root root;
  u64 key = 0;  ///< Names its place in the tree, and so its random numbers.
  PathHistory history;
  FaceId face{0};     ///< The side that it leaves from. For a pending scatter, the side that was hit.
  int triangle = -1;  ///< The triangle that was hit, for a pending scatter on a mesh.
  ZoneId zone{0};
  ZoneId zone_beyond{0};  ///< The zone on the far side of the face, for a pending scatter.
  u32 hits = 0, splits = 0, scatters = 0;
  u32 next_child = 0, end_child = 0;
  u32 due_steps = 0;     ///< Its place in the sequence of a lens: see kStepBits.
  bool ghost = false;    ///< It has left the direct path.
  bool sampled = false;  ///< It goes on as Monte Carlo, and never splits again.

  HOST_DEVICE bool is_pending_scatter() const { return next_child != end_child; }
};

/// What a random number is drawn for. Each purpose gets an independent number from one key.
enum Purpose : u32 {  // NOLINT(cppcoreguidelines-use-enum-class, performance-enum-size): passed on as a plain number.
  kForEmitter,
  kForPosition,
  kForDirection,
  kForBranch,
  kForRoulette,
  kForLobe,
  kForCell,
  kForFreePath,
  kForVolumeScatter,
  kForTry,
  kForAcceptance,
  kForAim,
  kForImportance,
};

/// Sampling by rejection gives up after this many tries. Each sampler accepts at least one in twenty but at grazing
/// incidence, so that happens to under 1e-5 of its rays.
constexpr u32 kMaxTries = 256;

HOST_DEVICE u64 key_of_try(u64 key, u32 attempt) { return branch_key(draw(key, kForTry), attempt); }

}  // namespace fulgor::optics
