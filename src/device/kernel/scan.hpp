// Prefix sums in two launches: the sum of each tile, and then each tile from the sum of those before it.
// This is reduce-then-scan: see Merrill and Garland (2016), "Single-pass parallel prefix scan with decoupled
// look-back", which compares the methods.
#pragma once

#include "device/kernel/blocks.hpp"

namespace fulgor {

/// Each block adds up the tiles before its own, so tiles grow longer rather than more.
constexpr u32 kMaxScanTiles = 1024;
constexpr u32 kMinScanTile = 1024;

HOST_DEVICE u32 block_sum(const u32* values, u32 first, u32 end) {
  u32 own = 0;
  for (u32 i = first + lane_in_block(); i < end; i += kLanesPerTile) own = capped_sum(own, values[i]);
  u32 total = 0;
  sum_before(own, total);
  return total;
}

/// Calls `visit(index, value, sum before it)`, counting from `sum`, and returns the sum after the last.
template <class Visit>
HOST_DEVICE u32 block_scan(const u32* values, u32 first, u32 end, u32 sum, Visit visit) {
  constexpr u32 kRun = 4;
  for (; first < end; first += kRun * kLanesPerTile) {
    const u32 start = first + kRun * lane_in_block();
    u32 run[kRun];
    u32 own = 0;
    for (u32 i = 0; i < kRun; ++i) own = capped_sum(own, run[i] = start + i < end ? values[start + i] : 0);
    u32 total = 0;
    u32 before = capped_sum(sum, sum_before(own, total));
    for (u32 i = 0; i < kRun; before = capped_sum(before, run[i++]))
      if (start + i < end) visit(start + i, run[i], before);
    sum = capped_sum(sum, total);
  }
  return sum;
}

struct ScanTiles {
  const u32* values;
  const u32* count;
  u32* tile_sums;

  [[nodiscard]] HOST_DEVICE u32 length() const { return (*count / (kMaxScanTiles * kMinScanTile) + 1) * kMinScanTile; }
  /// There is always at least one tile, which writes the total.
  [[nodiscard]] HOST_DEVICE u32 tiles() const { return *count / length() + 1; }
  [[nodiscard]] HOST_DEVICE u32 end_of(u32 tile) const { return min((tile + 1) * length(), *count); }

  HOST_DEVICE void operator()(u32 tile) const {
    const u32 sum = block_sum(values, tile * length(), end_of(tile));
    if (lane_in_block() == 0) tile_sums[tile] = sum;
  }
};

struct FinishScan {
  ScanTiles scan;
  u32* output;
  u32* total;
  bool compacts;  ///< If set, the output is the indices of the values that are 1, and not the sums.

  [[nodiscard]] HOST_DEVICE u32 tiles() const { return scan.tiles(); }

  HOST_DEVICE void operator()(u32 tile) const {
    const u32 sum = block_scan(scan.values, tile * scan.length(), scan.end_of(tile), block_sum(scan.tile_sums, 0, tile),
                               [&](u32 index, u32 value, u32 before) {
                                 if (!compacts)
                                   output[index] = before;
                                 else if (value != 0)
                                   output[before] = index;
                               });
    if (tile == tiles() - 1 && lane_in_block() == 0) *total = sum;
  }
};

}  // namespace fulgor
