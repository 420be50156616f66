// Four numbers that take each operation together: by one instruction on a CPU, and in turn on a GPU.
#pragma once

#include "core/kernel/scalar.hpp"

namespace fulgor {

/// `raised_bytes` returns kByteBase plus each byte of a word. The byte then only has to be placed in the float's
/// mantissa, which saves a conversion.
constexpr float kByteBase = 0x1p15F;

#ifdef __CUDACC_RTC__

template <class Real>
struct Four {
  Real of[4];

  HOST_DEVICE Real operator[](int i) const { return of[i]; }
  HOST_DEVICE Four operator*(Real s) const { return {of[0] * s, of[1] * s, of[2] * s, of[3] * s}; }
  HOST_DEVICE Four operator+(Real s) const { return {of[0] + s, of[1] + s, of[2] + s, of[3] + s}; }
};

template <class Real>
HOST_DEVICE Four<Real> lesser(Four<Real> a, Four<Real> b) {
  return {lesser(a[0], b[0]), lesser(a[1], b[1]), lesser(a[2], b[2]), lesser(a[3], b[3])};
}

template <class Real>
HOST_DEVICE Four<Real> greater(Four<Real> a, Four<Real> b) {
  return {greater(a[0], b[0]), greater(a[1], b[1]), greater(a[2], b[2]), greater(a[3], b[3])};
}

template <class Real>
HOST_DEVICE Four<Real> raised_bytes(u32 word) {
  const auto byte = [&](u32 i) { return Real(from_bits(__byte_perm(word, bits_of(kByteBase), 0x7604 | i << 4))); };
  return {byte(0), byte(1), byte(2), byte(3)};
}

#else

template <class Number>
using Four [[gnu::vector_size(4 * sizeof(Number))]] = Number;

#ifdef __SSE__  // GCC makes four instructions of the comparison.
inline Four<float> lesser(Four<float> a, Four<float> b) { return __builtin_ia32_minps(b, a); }
inline Four<float> greater(Four<float> a, Four<float> b) { return __builtin_ia32_maxps(b, a); }
#endif

template <class Real>
HOST_DEVICE Four<Real> raised_bytes(u32 word) {
  using Bytes [[gnu::vector_size(16)]] = unsigned char;
  using Shorts [[gnu::vector_size(16)]] = unsigned short;
  const auto lower = std::bit_cast<Shorts>(__builtin_shufflevector(
      Bytes{}, std::bit_cast<Bytes>(Four<u32>{word}), 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
  const Shorts upper = Shorts{} + static_cast<unsigned short>(bits_of(kByteBase) >> 16);
  return __builtin_convertvector(
      std::bit_cast<Four<float> >(__builtin_shufflevector(lower, upper, 0, 8, 1, 9, 2, 10, 3, 11)), Four<Real>);
}

#endif

}  // namespace fulgor
