// A value for each ray of a packet, in one of a CPU's vector registers. Each operation rounds as it does for one
// number, so a result depends neither on the width of the packet nor on the other rays in it. See
// core/kernel/varying.hpp.
//
// `Arch` is the instruction set that the including file is compiled for. It is part of each type's name, so that the
// linker keeps the code for different ones apart.
#pragma once

#include <array>
#include <xsimd/xsimd.hpp>

#include "core/kernel/scalar.hpp"

namespace fulgor {

template <class T, class Arch>
class Packet;

template <class Arch>
class Packet<bool, Arch> {
 public:
  using Flags = xsimd::batch_bool<float, Arch>;

  Packet() = default;
  HOST_DEVICE Packet(bool value) : flags(value) {}
  HOST_DEVICE explicit Packet(Flags each) : flags(each) {}

  /// Bit i is that of ray i.
  [[nodiscard]] HOST_DEVICE u32 bits() const { return u32(flags.mask()); }

  friend HOST_DEVICE Packet operator!(Packet a) { return Packet(!a.flags); }
  friend HOST_DEVICE Packet operator&(Packet a, Packet b) { return Packet(a.flags & b.flags); }
  friend HOST_DEVICE Packet operator&&(Packet a, Packet b) { return a & b; }
  friend HOST_DEVICE Packet operator||(Packet a, Packet b) { return Packet(a.flags | b.flags); }
  friend HOST_DEVICE bool any_of(Packet a) { return xsimd::any(a.flags); }
  friend HOST_DEVICE bool all_of(Packet a) { return xsimd::all(a.flags); }

  Flags flags;
};

/// Integers and indices of 32 bits, which are only compared, selected and moved.
template <class T, class Arch>
class Packet {
 public:
  using Words = xsimd::batch<std::int32_t, Arch>;
  using Mask = Packet<bool, Arch>;

  Packet() = default;
  HOST_DEVICE Packet(T value) : words(std::bit_cast<std::int32_t>(value)) {}
  HOST_DEVICE explicit Packet(Words each) : words(each) {}

  friend HOST_DEVICE Mask operator==(Packet a, Packet b) {
    return Mask(xsimd::batch_bool_cast<float>(a.words == b.words));
  }
  friend HOST_DEVICE Packet select(Mask condition, Packet yes, Packet no) {
    return Packet(xsimd::select(xsimd::batch_bool_cast<std::int32_t>(condition.flags), yes.words, no.words));
  }

  Words words;
};

template <class T, class Arch>
using EachOf = std::array<T, xsimd::batch<float, Arch>::size>;

template <class T, class Arch>
HOST_DEVICE EachOf<T, Arch> unpacked(Packet<T, Arch> packet) {
  return std::bit_cast<EachOf<T, Arch>>(packet);
}

template <class Function, class T, class Arch>
HOST_DEVICE Packet<float, Arch> for_each_ray(Function function, Packet<T, Arch> values) {
  const EachOf<T, Arch> each = unpacked(values);
  EachOf<float, Arch> results;
  for (std::size_t i = 0; i < each.size(); ++i) results[i] = function(each[i]);
  return std::bit_cast<Packet<float, Arch>>(results);
}

template <class Arch>
class Packet<float, Arch> {
 public:
  using Numbers = xsimd::batch<float, Arch>;
  using Mask = Packet<bool, Arch>;

  Packet() = default;
  HOST_DEVICE Packet(float value) : numbers(value) {}
  HOST_DEVICE explicit Packet(Numbers each) : numbers(each) {}

  friend HOST_DEVICE Packet operator-(Packet a) { return Packet(-a.numbers); }
  friend HOST_DEVICE Packet operator+(Packet a, Packet b) { return Packet(a.numbers + b.numbers); }
  friend HOST_DEVICE Packet operator-(Packet a, Packet b) { return Packet(a.numbers - b.numbers); }
  friend HOST_DEVICE Packet operator*(Packet a, Packet b) { return Packet(a.numbers * b.numbers); }
  friend HOST_DEVICE Packet operator/(Packet a, Packet b) { return Packet(a.numbers / b.numbers); }
  friend HOST_DEVICE Mask operator==(Packet a, Packet b) { return Mask(a.numbers == b.numbers); }
  friend HOST_DEVICE Mask operator<(Packet a, Packet b) { return Mask(a.numbers < b.numbers); }
  friend HOST_DEVICE Mask operator<=(Packet a, Packet b) { return Mask(a.numbers <= b.numbers); }
  friend HOST_DEVICE Mask operator>(Packet a, Packet b) { return b < a; }
  friend HOST_DEVICE Mask operator>=(Packet a, Packet b) { return b <= a; }

  friend HOST_DEVICE Packet select(Mask condition, Packet yes, Packet no) {
    return Packet(xsimd::select(condition.flags, yes.numbers, no.numbers));
  }
  friend HOST_DEVICE Packet min(Packet a, Packet b) { return select(b < a, b, a); }
  friend HOST_DEVICE Packet max(Packet a, Packet b) { return select(a < b, b, a); }
  friend HOST_DEVICE Packet lesser(Packet a, Packet b) { return min(a, b); }
  friend HOST_DEVICE Packet greater(Packet a, Packet b) { return max(a, b); }
  friend HOST_DEVICE Packet fabs(Packet a) { return Packet(xsimd::abs(a.numbers)); }
  friend HOST_DEVICE Packet floor(Packet a) { return Packet(xsimd::floor(a.numbers)); }
  friend HOST_DEVICE Packet sqrt(Packet a) { return Packet(xsimd::sqrt(a.numbers)); }
  friend HOST_DEVICE Packet inverse_sqrt(Packet a) { return 1 / sqrt(a); }
  friend HOST_DEVICE Packet exp(Packet a) {
    return for_each_ray([](float x) { return std::exp(x); }, a);
  }
  friend HOST_DEVICE void sin_cos_pi(Packet a, Packet& sine, Packet& cosine) {
    EachOf<float, Arch> sines, cosines;
    for (std::size_t i = 0; i < sines.size(); ++i) sin_cos_pi(unpacked(a)[i], sines[i], cosines[i]);
    sine = std::bit_cast<Packet>(sines);
    cosine = std::bit_cast<Packet>(cosines);
  }
  friend HOST_DEVICE Packet fma(Packet a, Packet b, Packet c) {
#ifdef __FMA__
    return Packet(xsimd::fma(a.numbers, b.numbers, c.numbers));
#else  // xsimd would round twice.
    EachOf<float, Arch> sums;
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] = std::fma(unpacked(a)[i], unpacked(b)[i], unpacked(c)[i]);
    return std::bit_cast<Packet>(sums);
#endif
  }

  Numbers numbers;
};

template <class Arch>
struct RealTraits<Packet<float, Arch>> {
  using Uniform = float;
  template <class T>
  using Varying = Packet<T, Arch>;
};

template <class Arch>
HOST_DEVICE Packet<float, Arch> gather(const float* first, Packet<int, Arch> rows, int stride) {
  if (const int row = rows.words.first(); all_of(rows == row)) return first[row * stride];
  return Packet<float, Arch>(xsimd::batch<float, Arch>::gather(first, rows.words * stride));
}

/// Reads a packet from consecutive words. A mask has one for each ray, which is 0 or not.
template <class T, class Arch>
HOST_DEVICE void load(const u32* words, Packet<T, Arch>& packet) {
  Packet<u32, Arch> loaded;
  std::memcpy(&loaded, words, sizeof loaded);
  if constexpr (std::is_same_v<T, bool>)
    packet = !(loaded == 0U);
  else
    packet = std::bit_cast<Packet<T, Arch>>(loaded);
}

/// Stores the values of some rays side by side. It may write as many words as a packet has rays.
template <class Arch>
class CompressStore {
 public:
  HOST_DEVICE explicit CompressStore(Packet<bool, Arch> chosen) : chosen_(chosen), is_whole_(all_of(chosen)) {
    if (kIsNative || is_whole_) return;
    EachOf<u32, Arch> order{};
    for (u32 bits = chosen.bits(), place = 0; bits != 0; bits &= bits - 1) order[place++] = trailing_zeros(bits);
    order_ = Words::load_unaligned(order.data());
  }

  template <class T>
  HOST_DEVICE void operator()(Packet<T, Arch> packet, u32* words) const {
    if constexpr (std::is_same_v<T, bool>) {
      (*this)(select(packet, Packet<u32, Arch>(1U), 0U), words);
    } else if (const auto all = std::bit_cast<Words>(packet); is_whole_) {
      all.store_unaligned(words);
    } else if constexpr (kIsNative) {
      xsimd::compress(all, xsimd::batch_bool_cast<u32>(chosen_.flags)).store_unaligned(words);
    } else {
      xsimd::swizzle(all, order_).store_unaligned(words);
    }
  }

 private:
  using Words = xsimd::batch<u32, Arch>;
  static constexpr bool kIsNative = std::is_base_of_v<xsimd::avx512f, Arch>;

  Packet<bool, Arch> chosen_;
  bool is_whole_;
  Words order_{};
};

}  // namespace fulgor
