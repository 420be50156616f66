// One pass of a stable radix sort in three launches: count the digits of each tile, sum the counts, and move the items.
// No block waits for another.
// Satish, Harris and Garland (2009), "Designing efficient sorting algorithms for manycore GPUs".
#pragma once

#include "device/kernel/scan.hpp"

namespace fulgor {

constexpr u32 kDigitBits = 8;
constexpr u32 kDigits = 1 << kDigitBits;
constexpr u32 kSortTile = 2048;

struct SortPass {
  const u32* keys;
  const u32* values;  ///< If null, each item's value is its own index.
  u32* sorted_keys;
  u32* sorted_values;
  const u32* count;
  u32* places;  ///< [digit][tile]: at first the count of keys, and then its prefix sum over the tiles.
  u32* totals;  ///< The count of keys with each digit.
  u32 shift;

  [[nodiscard]] HOST_DEVICE u32 tiles() const { return (*count + kSortTile - 1) / kSortTile; }
  [[nodiscard]] HOST_DEVICE u32 end_of(u32 tile) const { return min((tile + 1) * kSortTile, *count); }
  [[nodiscard]] HOST_DEVICE u32 digit_of(u32 key) const { return key >> shift & (kDigits - 1); }
  [[nodiscard]] HOST_DEVICE u32 value_of(u32 item) const { return values != nullptr ? values[item] : item; }
};

struct CountDigits : SortPass {
  HOST_DEVICE void operator()(u32 tile) const;
};

/// Turns the counts into prefix sums. Each block takes the row of one digit.
struct SumDigits {
  SortPass pass;

  [[nodiscard]] HOST_DEVICE static u32 tiles() { return kDigits; }
  HOST_DEVICE void operator()(u32 digit) const {
    u32* row = pass.places + digit * pass.tiles();
    const u32 total = block_scan(row, 0, pass.tiles(), 0, [&](u32 tile, u32, u32 before) { row[tile] = before; });
    if (lane_in_block() == 0) pass.totals[digit] = total;
  }
};

struct MoveByDigit : SortPass {
  HOST_DEVICE void operator()(u32 tile) const;
};

#ifdef __CUDACC_RTC__

constexpr u32 kKeysOfLane = kSortTile / kLanesPerTile;

HOST_DEVICE void CountDigits::operator()(u32 tile) const {
  __shared__ u32 counts[kDigits];
  const u32 first = tile * kSortTile + lane_in_block();
  const u32 end = end_of(tile);
  u32 own[kKeysOfLane];
  for (u32 i = 0; i < kKeysOfLane; ++i) own[i] = first + i * kLanesPerTile < end ? keys[first + i * kLanesPerTile] : 0;
  for (u32 digit = lane_in_block(); digit < kDigits; digit += kLanesPerTile) counts[digit] = 0;
  __syncthreads();
  for (u32 i = 0; i < kKeysOfLane; ++i)
    if (first + i * kLanesPerTile < end) atomicAdd(&counts[digit_of(own[i])], 1);
  __syncthreads();
  for (u32 digit = lane_in_block(); digit < kDigits; digit += kLanesPerTile)
    places[digit * tiles() + tile] = counts[digit];
}

/// The mask of the lanes of the warp that have this digit. Pascal has no match instruction.
HOST_DEVICE u32 lanes_with(u32 digit) {
  u32 lanes = ~0U;
  for (u32 bit = 0; bit < kDigitBits; ++bit) {
    const bool is_set = (digit >> bit & 1) != 0;
    const u32 set = __ballot_sync(~0U, is_set);
    lanes &= is_set ? set : ~set;
  }
  return lanes;
}

// The tile is first sorted in shared memory, so that its stores to global memory coalesce.
HOST_DEVICE void MoveByDigit::operator()(u32 tile) const {
  constexpr u32 kWarps = kLanesPerTile / kWarpSize;
  constexpr u32 kDigitsOfLane = kDigits / kLanesPerTile;
  __shared__ u32 next[kWarps][kDigits];
  __shared__ u32 offsets[kDigits];
  __shared__ u32 tile_keys[kSortTile];
  __shared__ u32 tile_values[kSortTile];
  const u32 warp = lane_in_block() / kWarpSize;
  const u32 lane = lane_in_block() % kWarpSize;
  const u32 end = end_of(tile);
  const u32 first = tile * kSortTile + warp * kKeysOfLane * kWarpSize + lane;
  const u32 own_digit = lane_in_block() * kDigitsOfLane;

  u32 key[kKeysOfLane];
  u32 value[kKeysOfLane];
  u32 rank[kKeysOfLane];
  UNROLL
  for (u32 i = 0; i < kKeysOfLane; ++i) {
    const u32 item = first + i * kWarpSize;
    key[i] = item < end ? keys[item] : ~0U;  // The padding of the last tile sorts to its end.
    value[i] = item < end ? value_of(item) : 0;
  }
  u32 total[kDigitsOfLane];
  u32 place[kDigitsOfLane];
  for (u32 i = 0; i < kDigitsOfLane; ++i) {
    total[i] = totals[own_digit + i];
    place[i] = places[(own_digit + i) * tiles() + tile];
  }
  for (u32 digit = lane; digit < kDigits; digit += kWarpSize) next[warp][digit] = 0;
  __syncwarp();
  UNROLL
  for (u32 i = 0; i < kKeysOfLane; ++i) {
    const u32 peers = lanes_with(digit_of(key[i]));
    rank[i] = next[warp][digit_of(key[i])] + __popc(peers & ((1U << lane) - 1));
    __syncwarp();
    if (peers >> lane == 1) next[warp][digit_of(key[i])] = rank[i] + 1;
    __syncwarp();
  }
  __syncthreads();

  u32 in_tile = 0;
  u32 in_all = 0;
  for (u32 i = 0; i < kDigitsOfLane; ++i) {
    in_all += total[i];
    for (u32 other = 0; other < kWarps; ++other) in_tile += next[other][own_digit + i];
  }
  u32 unused = 0;
  in_tile = sum_before(in_tile, unused);
  in_all = sum_before(in_all, unused);
  for (u32 i = 0; i < kDigitsOfLane; in_all += total[i++]) {
    offsets[own_digit + i] = in_all + place[i] - in_tile;
    for (u32 other = 0; other < kWarps; ++other) {
      const u32 those = next[other][own_digit + i];
      next[other][own_digit + i] = in_tile;
      in_tile += those;
    }
  }
  __syncthreads();
  UNROLL
  for (u32 i = 0; i < kKeysOfLane; ++i) {
    const u32 at = next[warp][digit_of(key[i])] + rank[i];
    tile_keys[at] = key[i];
    tile_values[at] = value[i];
  }
  __syncthreads();
  for (u32 at = lane_in_block(); at < end - tile * kSortTile; at += kLanesPerTile) {
    const u32 to = offsets[digit_of(tile_keys[at])] + at;
    sorted_keys[to] = tile_keys[at];
    sorted_values[to] = tile_values[at];
  }
  __syncthreads();
}

#else

HOST_DEVICE void CountDigits::operator()(u32 tile) const {
  u32 counts[kDigits]{};
  for (u32 item = tile * kSortTile, end = end_of(tile); item < end; ++item) ++counts[digit_of(keys[item])];
  for (u32 digit = 0, stride = tiles(); digit < kDigits; ++digit) places[digit * stride + tile] = counts[digit];
}

HOST_DEVICE void MoveByDigit::operator()(u32 tile) const {
  u32 next[kDigits];
  for (u32 digit = 0, before = 0; digit < kDigits; before += totals[digit++])
    next[digit] = before + places[digit * tiles() + tile];
  for (u32 item = tile * kSortTile, end = end_of(tile); item < end; ++item) {
    const u32 to = next[digit_of(keys[item])]++;
    sorted_keys[to] = keys[item];
    sorted_values[to] = value_of(item);
  }
}

#endif

}  // namespace fulgor
