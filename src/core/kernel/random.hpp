// Random numbers as pure functions of a key, so that no result depends on which thread drew them.
// These are counter-based generators: Salmon, Moraes, Dror and Shaw (2011), "Parallel random numbers: as easy as 1, 2,
// 3".
#pragma once

#include "core/kernel/scalar.hpp"

namespace fulgor {

/// The SplitMix64 finaliser: each input bit flips each output bit about half of the time.
/// Steele, Lea and Flood (2014), "Fast splittable pseudorandom number generators".
HOST_DEVICE u64 mix(u64 x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9ULL;
  x = (x ^ x >> 27) * 0x94d049bb133111ebULL;
  return x ^ x >> 31;
}

/// The key of branch `index` under `key`. It is only lightly mixed, because most keys are never drawn from.
HOST_DEVICE u64 branch_key(u64 key, u64 index) { return ((key ^ key >> 32) + index + 1) * 0x9e3779b97f4a7c15ULL; }

/// 64 random bits. Each `purpose` gives independent ones.
HOST_DEVICE u64 draw(u64 key, u32 purpose) { return mix(key + (purpose + 1) * 0xd1b54a32d192ed03ULL); }

/// Maps 32 bits to the middle of one of 2^32 equal cells in (0, 1). Both precisions get the same number, up to
/// rounding.
template <class Real>
HOST_DEVICE Real to_unit(u32 bits) {
  return min(Real(bits) * Real(0x1p-32) + Real(0x1p-33), 1 - kEpsilon<Real> / 2);
}

template <class Real>
HOST_DEVICE Real uniform(u64 key, u32 purpose) {
  return to_unit<Real>(u32(draw(key, purpose) >> 32));
}

/// A point in the unit square, in fixed point.
struct Bits2 {
  u32 u, v;
};

template <class Real>
struct Sample2 {
  Real u, v;

  HOST_DEVICE static Sample2 of(Bits2 bits) { return {to_unit<Real>(bits.u), to_unit<Real>(bits.v)}; }
};

HOST_DEVICE Bits2 uniform_pair(u64 key, u32 purpose) {
  const u64 bits = draw(key, purpose);
  return {u32(bits >> 32), u32(bits)};
}

}  // namespace fulgor
