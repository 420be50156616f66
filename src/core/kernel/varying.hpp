// What lets one formula serve a single ray, and a packet of rays in a CPU's vector registers.
//
// In such a formula `Real` is a number, or a Packet of device/packet.hpp. As in ISPC, a value is varying if each ray
// has its own, and uniform if all share it: Pharr and Mark (2012), "ispc: a SPMD compiler for high-performance CPU
// programming". A branch on a varying condition is written with `select` or `any_of`, which cost a single ray nothing.
#pragma once

#include "core/kernel/portable.hpp"

namespace fulgor {

template <class Real>
struct RealTraits {
  using Uniform = Real;
  template <class T>
  using Varying = T;
};

template <class Real>
using Uniform = RealTraits<Real>::Uniform;
template <class Real, class T>
using Varying = RealTraits<Real>::template Varying<T>;
template <class Real>
using Mask = Varying<Real, bool>;

template <class Real>
constexpr bool kIsPacket = sizeof(Real) != sizeof(Uniform<Real>);

HOST_DEVICE bool any_of(bool condition) { return condition; }
HOST_DEVICE bool all_of(bool condition) { return condition; }

template <class Yes, class No>
HOST_DEVICE auto select(bool condition, Yes yes, No no) {
  return condition ? yes : no;
}

/// A function that has no vector form, applied to each ray's value.
template <class Function, class T>
HOST_DEVICE auto for_each_ray(Function function, T value) {
  return function(value);
}

/// For each ray, the number that lies `row` times `stride` numbers after `first`.
template <class Number>
HOST_DEVICE Number gather(const Number* first, int row, int stride) {
  return first[row * stride];
}

}  // namespace fulgor
