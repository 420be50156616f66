// The tracing kernel as the host compiler builds it. A CPU cannot have one compiled for each scene, so it has one for
// lenses and one for any scene. They give the same bits.
#pragma once

#include <array>
#include <bit>

#include "device/device.hpp"
#include "optics/kernel/walk.hpp"

namespace fulgor::optics {

using FeatureFlags = std::array<bool, sizeof(Features)>;

/// As Dynamic, for a small system of bare or ideal faces with no path table. What is left out is false, and its
/// branches vanish.
struct Lenses {
  Features has;

  explicit Lenses(Features of)
      : has{.surfaces = of.surfaces,
            .stray_rules = of.stray_rules,
            .absorption = of.absorption,
            .continua = of.continua,
            .weights = of.weights,
            .chance = of.chance,
            .compact = true} {}
};

template <class Config>
bool serves(Features features) {
  return std::bit_cast<FeatureFlags>(Config(features).has) == std::bit_cast<FeatureFlags>(features);
}

/// A lambda that stayed a call would keep the ray in memory, and hide which features are constant.
template <class Body>
#ifdef NDEBUG
[[gnu::flatten]]
#endif
void run_in_one_piece(const void* arguments, u32 first_lane, u32 end_lane) {
  run_lanes<Body>(arguments, first_lane, end_lane);
}

template <class Real, class Light>
decltype(KernelSource::run_on_host) host_walk([[maybe_unused]] Features features) {
#ifdef NDEBUG  // A build for checking compiles sooner with the one that holds all the code.
  if constexpr (sizeof(Real) == 4) {
    if (serves<Lenses>(features)) return run_in_one_piece<Walk<Real, Light, Lenses>>;
  }
#endif
  return run_in_one_piece<Walk<Real, Light, Dynamic>>;
}

}  // namespace fulgor::optics
