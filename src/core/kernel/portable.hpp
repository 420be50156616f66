// What lets one source serve the host compiler and NVRTC, which has no standard headers.
#pragma once

#ifdef __CUDACC_RTC__
#define HOST_DEVICE __device__ __forceinline__
#define HOST_DEVICE_CALLED inline __device__ __noinline__  // For functions too large to inline.
#define HOST_DEVICE_CALLED_ON_HOST HOST_DEVICE             // Not inlined on the host, whose kernel has all features.
#define NO_UNROLL _Pragma("unroll 1")
#define UNROLL _Pragma("unroll")
#define FULGOR_ASSERT(condition) ((void)0)
#else
#include <atomic>
#include <bit>
#include <cassert>
#include <cmath>
#include <numbers>
#ifndef HOST_DEVICE  // A file that need not be fast defines it as `inline`, and compiles sooner.
#define HOST_DEVICE __attribute__((always_inline)) inline
#endif
// Inlines all that a function calls. With the sanitizers that would take minutes to compile.
#ifdef NDEBUG
#define FLATTEN __attribute__((flatten))
#else
#define FLATTEN
#endif
#define HOST_DEVICE_CALLED inline
#define HOST_DEVICE_CALLED_ON_HOST __attribute__((noinline)) inline
#define NO_UNROLL
#define UNROLL
// For mistakes in fulgor's own code, never for input. Only a host build without NDEBUG evaluates the condition.
#define FULGOR_ASSERT(condition) assert(condition)
#endif

namespace fulgor {

using u32 = unsigned int;
using u64 = unsigned long long;

#ifdef __CUDACC_RTC__

HOST_DEVICE u32 bits_of(float x) { return __float_as_uint(x); }
HOST_DEVICE u64 bits_of(double x) { return __double_as_longlong(x); }
HOST_DEVICE float from_bits(u32 bits) { return __uint_as_float(bits); }
HOST_DEVICE double from_bits(u64 bits) { return __longlong_as_double(bits); }
HOST_DEVICE u32 reverse_bits(u32 x) { return __brev(x); }
HOST_DEVICE int leading_zeros(u32 x) { return __clz(x); }
HOST_DEVICE int trailing_zeros(u32 x) { return __ffs(x) - 1; }
HOST_DEVICE int count_ones(u32 x) { return __popc(x); }
HOST_DEVICE float inverse_sqrt(float x) { return rsqrtf(x); }
HOST_DEVICE double inverse_sqrt(double x) { return rsqrt(x); }
HOST_DEVICE float lesser(float a, float b) { return fminf(a, b); }
HOST_DEVICE double lesser(double a, double b) { return fmin(a, b); }
HOST_DEVICE float greater(float a, float b) { return fmaxf(a, b); }
HOST_DEVICE double greater(double a, double b) { return fmax(a, b); }
template <class Real>
HOST_DEVICE Real multiply_add(Real a, Real b, Real c) {
  return fma(a, b, c);
}
/// Fast division. The divisor must be below 2^126, which spares a range check.
HOST_DEVICE float quotient(float a, float b) { return __fdividef(a, b); }
HOST_DEVICE double quotient(double a, double b) { return a / b; }
HOST_DEVICE u64 shifted_up(u64 x, u32 bits) {
  asm("shl.b64 %0, %0, %1;" : "+l"(x) : "r"(bits));
  return x;
}
HOST_DEVICE u64 shifted_down(u64 x, u32 bits) {
  asm("shr.b64 %0, %0, %1;" : "+l"(x) : "r"(bits));
  return x;
}
HOST_DEVICE void add_with_carry(u64& low, u64& high, u64 more_low, u64 more_high) {
  asm("add.cc.u64 %0, %0, %2; addc.u64 %1, %1, %3;" : "+l"(low), "+l"(high) : "l"(more_low), "l"(more_high));
}
/// Fast exponential. In single precision it is good to 2 + |x| units in the last place.
HOST_DEVICE float quick_exp(float x) { return __expf(x); }
HOST_DEVICE double quick_exp(double x) { return exp(x); }
// Not sinf and cosf: they bring double arithmetic into a single-precision kernel.
HOST_DEVICE void sin_cos_pi(float x, float& sine, float& cosine) { sincospif(x, &sine, &cosine); }
HOST_DEVICE void sin_cos_pi(double x, double& sine, double& cosine) { sincospi(x, &sine, &cosine); }

template <class Word>
HOST_DEVICE Word atomic_add(Word& word, Word value) {
  return atomicAdd(&word, value);
}
template <class Word>
HOST_DEVICE Word atomic_compare_swap(Word& word, Word expected, Word value) {
  return atomicCAS(&word, expected, value);
}
template <class Word>
HOST_DEVICE void atomic_max(Word& word, Word value) {
  atomicMax(&word, value);
}
template <class Word>
HOST_DEVICE Word atomic_or(Word& word, Word bits) {
  return atomicOr(&word, bits);
}
/// A memory fence: other lanes see this lane's earlier writes no later than its following ones.
HOST_DEVICE void order_memory() { __threadfence(); }
template <class Word>
HOST_DEVICE void atomic_store(Word& word, Word value) {
  *static_cast<volatile Word*>(&word) = value;
}
template <class Word>
HOST_DEVICE Word atomic_load(Word& word) {
  return *static_cast<volatile Word*>(&word);
}
/// Returns a value that the word has had. It may be stale, and so can come from the L1 cache.
template <class Word>
HOST_DEVICE Word cached_load(Word& word) {
  return word;
}
HOST_DEVICE void prefetch(const void* address) { asm volatile("prefetch.global.L1 [%0];" : : "l"(address)); }

#else

using std::atan2;
using std::exp;
using std::fabs;
using std::floor;
using std::fma;
using std::log;
using std::sqrt;

inline u32 bits_of(float x) { return std::bit_cast<u32>(x); }
inline u64 bits_of(double x) { return std::bit_cast<u64>(x); }
inline float from_bits(u32 bits) { return std::bit_cast<float>(bits); }
inline double from_bits(u64 bits) { return std::bit_cast<double>(bits); }
inline u32 reverse_bits(u32 x) {
  x = (x & 0x55555555U) << 1 | (x >> 1 & 0x55555555U);
  x = (x & 0x33333333U) << 2 | (x >> 2 & 0x33333333U);
  x = (x & 0x0f0f0f0fU) << 4 | (x >> 4 & 0x0f0f0f0fU);
  return __builtin_bswap32(x);
}
inline int leading_zeros(u32 x) { return std::countl_zero(x); }
inline int trailing_zeros(u32 x) { return std::countr_zero(x); }
inline int count_ones(u32 x) { return std::popcount(x); }
template <class Real>
Real inverse_sqrt(Real x) {
  return 1 / std::sqrt(x);
}
template <class Real>
Real quick_exp(Real x) {
  return std::exp(x);
}
template <class Real>
Real quotient(Real a, Real b) {
  return a / b;
}
/// A shift by 64 bits or more gives 0.
inline u64 shifted_up(u64 x, u32 bits) { return x << bits % 64 & -u64(bits < 64); }
inline u64 shifted_down(u64 x, u32 bits) { return x >> bits % 64 & -u64(bits < 64); }
inline void add_with_carry(u64& low, u64& high, u64 more_low, u64 more_high) {
  low += more_low;
  high += more_high + u64(low < more_low);
}
/// `lesser` and `greater` are one instruction each. If `b` is NaN they return `a`.
template <class Real>
Real lesser(Real a, Real b) {
  return b < a ? b : a;
}
template <class Real>
Real greater(Real a, Real b) {
  return b > a ? b : a;
}
/// a * b + c, rounded in the same way at every use. A GPU compiler may contract the plain expression in one place and
/// not in another.
template <class Real>
Real multiply_add(Real a, Real b, Real c) {
  return a * b + c;
}
template <class Real>
void sin_cos_pi(Real x, Real& sine, Real& cosine) {
  sine = std::sin(std::numbers::pi_v<Real> * x);
  cosine = std::cos(std::numbers::pi_v<Real> * x);
}

template <class Word>
Word atomic_add(Word& word, Word value) {
  return std::atomic_ref(word).fetch_add(value, std::memory_order_relaxed);
}
template <class Word>
Word atomic_compare_swap(Word& word, Word expected, Word value) {
  std::atomic_ref(word).compare_exchange_strong(expected, value, std::memory_order_relaxed);
  return expected;
}
template <class Word>
Word atomic_or(Word& word, Word bits) {
  return std::atomic_ref(word).fetch_or(bits, std::memory_order_relaxed);
}
inline void order_memory() { std::atomic_thread_fence(std::memory_order_acq_rel); }
template <class Word>
void atomic_store(Word& word, Word value) {
  std::atomic_ref(word).store(value, std::memory_order_relaxed);
}
template <class Word>
Word atomic_load(Word& word) {
  return std::atomic_ref(word).load(std::memory_order_relaxed);
}
template <class Word>
Word cached_load(Word& word) {
  return atomic_load(word);
}
inline void prefetch(const void* address) { __builtin_prefetch(address); }
template <class Word>
void atomic_max(Word& word, Word value) {
  Word seen = atomic_load(word);
  while (seen < value && !std::atomic_ref(word).compare_exchange_weak(seen, value, std::memory_order_relaxed)) {
  }
}

#endif

}  // namespace fulgor
