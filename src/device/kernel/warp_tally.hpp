// Adds to a tally that many lanes of a warp may add to at once.
#pragma once

#include "core/kernel/tally.hpp"
#include "device/kernel/lane.hpp"

namespace fulgor {

/// Atomics on one address take turns. So the lanes that have the same tally as the first one sum their amounts, and add
/// once.
HOST_DEVICE void add_by_warp(Tally& tally, Tally amount) {
  if (const u32 lanes = lanes_with_first_address(&tally); lanes != 0) {
    // Pieces of 26 bits, whose sums over 32 lanes fit in a word.
    constexpr u32 kPiece = (1U << 26) - 1;
    const u64 first = warp_sum(u32(amount.low) & kPiece, lanes);
    const u64 second = warp_sum(u32(amount.low >> 26) & kPiece, lanes);
    const u64 third = warp_sum(u32(amount.low >> 52 | amount.high << 12) & kPiece, lanes);
    const u64 fourth = warp_sum(u32(amount.high >> 14) & kPiece, lanes);
    const u64 fifth = warp_sum(u32(amount.high >> 40), lanes);
    if (!is_first_of(lanes)) return;
    amount = {first + (second << 26), (fourth << 14) + (fifth << 40)};
    amount += {third << 52, third >> 12};
  }
  atomic_add(tally, amount);
}

}  // namespace fulgor
