// The table of the paths by which light reached the detectors.
//
// It keeps the paths with the lowest keys, and a key is a function of the path alone. So a path that is in the table
// at the end was never refused on the way, and which paths those are does not depend on which lane came first.
#pragma once

#include "core/kernel/tally.hpp"
#include "optics/kernel/event_trail.hpp"
#include "optics/kernel/ray.hpp"

namespace fulgor::optics {

/// The most rows in a result; the most that may gather within a round; and the slots of the hash table that finds them.
constexpr u32 kKeptPaths = 4096;
constexpr u32 kPathRows = 3 * kKeptPaths;
constexpr u32 kPathSlots = 8 * kKeptPaths;

constexpr int kMapSide = 16;
constexpr u32 kExampleRays = 8;
constexpr u32 kNoBin = ~0U;

/// The start of a path's key. The simplest come first: a scatter counts as two ghost reflections, and then the shorter
/// path wins. So it only rises along a path.
HOST_DEVICE u32 rank_of_path(PathHistory history, u32 events) {
  return (1 + history.ghost_order() + 2 * history.scatter_order()) * kTrailSteps + events;
}

constexpr int kBitsBelowRank = 50;

HOST_DEVICE u64 key_of_path(PathHistory history, u32 events, int detector) {
  return u64(rank_of_path(history, events)) << kBitsBelowRank |
         branch_key(history.path, detector) >> (64 - kBitsBelowRank);
}

/// Where a path is summed if it has no row: by its order of ghost, by its order of scatter, and by its last scatter.
struct PathBins {
  u32 bins[3];
};

/// Each detector has bins for the orders, and then for the labels. The last of those takes all later labels too.
struct BinLayout {
  u32 labels;

  HOST_DEVICE u32 per_detector() const { return 2 * kOrders + labels; }
  HOST_DEVICE PathBins of(PathHistory history, int detector) const {
    const u32 first = detector * per_detector();
    return {{first + history.ghost_order(), first + kOrders + history.scatter_order(),
             history.last_scatter < 0 ? kNoBin : first + 2 * kOrders + min(u32(history.last_scatter), labels - 1)}};
  }
};

struct PathSums {
  Tally batches[kBatches];
  Tally map[kMapSide * kMapSide];
};

/// One path and its sums. Its members are also listed in io/checkpoint.cpp.
struct PathRow : PathSums {
  /// Example rays: for each residue of the ray index, the complement of the first source ray that took this path, or 0.
  u64 example_rays[kExampleRays];
  u64 key;
  u64 path;  ///< PathHistory::path of its rays.
  PathBins bins;
  u32 events;
  u32 trail[kTrailSteps];
};

struct PathSlot {
  u64 key;  ///< The key of a path, or 0 if the slot is free.
  u64 row;  ///< The path's row, counted from 1. It is 0 while the row is being allocated.
};

HOST_DEVICE u32 first_slot(u64 key) { return u32(key >> 32) % kPathSlots; }
HOST_DEVICE u32 next_slot(u32 slot) { return (slot + 1) % kPathSlots; }

/// Atomic additions to one address take turns, and most light takes a few paths, which are the first to get rows. So
/// lanes are spread over copies of the sums of this many rows, and of the bins.
constexpr u32 kCopiedRows = 32;

struct PathTableView {
  PathSlot* slots = nullptr;  ///< Null if no table is kept.
  PathRow* rows = nullptr;
  u32* row_count = nullptr;
  PathSums* row_copies = nullptr;  ///< [row * copies + copy]
  Tally* bins = nullptr;           ///< [copy * bin_tallies + bin * kBatches + batch]
  u32 copies = 1, bin_copies = 1;  ///< Powers of two.
  u32 bin_tallies = 0;
  BinLayout layout{};
  u64 ceiling = 0;       ///< No higher key gets a row.
  u32 crowded_rows = 0;  ///< With more rows than this, the host should lower the ceiling.

  /// Whether a path that starts in this way can get a row.
  HOST_DEVICE bool may_keep(PathHistory history, u32 events) const {
    return rank_of_path(history, events) <= u32(ceiling >> kBitsBelowRank);
  }

  HOST_DEVICE PathSums& sums_for(u32 lane, u32 row) const {
    return row < kCopiedRows ? row_copies[row * copies + (lane & (copies - 1))] : rows[row];
  }
  HOST_DEVICE Tally* bins_for(u32 lane) const { return bins + (lane & (bin_copies - 1)) * bin_tallies; }

  /// Finds or adds the row of a key, by lock-free linear probing. It is kPathRows or more if the table is full.
  /// `describe` is called for a new row.
  template <class Describe>
  HOST_DEVICE u32 row_of(u64 key, Describe describe) const {
    // A slot is written once, so a filled one is right however old. All lanes asking one address afresh is slow.
    u32 at = first_slot(key);
    u64 seen = cached_load(slots[at].key);
    for (u32 probes = 0; seen != key && seen != 0 && probes < kKeptPaths; ++probes)
      seen = cached_load(slots[at = next_slot(at)].key);
    u64 row = seen == key ? cached_load(slots[at].row) : 0;
    // One loop, with no wait within it, so that other lanes of the warp cannot block the one that makes the row.
    while (row == 0) {
      PathSlot& slot = slots[at];
      u64 found = atomic_load(slot.key);
      // NOLINTNEXTLINE(bugprone-assignment-in-if-condition): a lost race leaves the winner's key for the next test.
      if (found == 0 && (found = atomic_compare_swap(slot.key, 0ULL, key)) == 0) {
        row = atomic_add(*row_count, 1U) + 1;
        atomic_max(slot.row, row);
        if (row <= kPathRows) describe(rows[row - 1]);
      } else if (found == key) {
        row = atomic_load(slot.row);
      } else {
        at = next_slot(at);
        if (atomic_load(*row_count) > kPathRows) row = kPathRows + 1;
      }
    }
    return u32(row) - 1;
  }
};

}  // namespace fulgor::optics
