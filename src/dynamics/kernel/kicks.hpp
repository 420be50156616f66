// Changes of velocity that many lanes add to one body at the same time.
#pragma once

#include "dynamics/kernel/world_view.hpp"

namespace fulgor::dynamics {

/// The fixed-point scale of a change of velocity. It gives steps of 2e-10 m/s or rad/s, up to 2e9.
constexpr float kVelocityDeltaScale = 0x1p32F;

HOST_DEVICE void add_velocity_delta(VelocityDelta& delta, const Twist& change) {
  UNROLL
  for (int i = 0; i < 6; ++i) {
    const float part = clamped(component(i < 3 ? change.linear : change.angular, i % 3), -0x1p30F, 0x1p30F);
    if (part != 0) atomic_add(delta.parts[i], u64(static_cast<long long>(part * kVelocityDeltaScale)));
  }
}

HOST_DEVICE Twist take_velocity_delta(VelocityDelta& delta) {
  const VelocityDelta sum = delta;
  delta = {};
  const auto part = [&](int i) { return float(static_cast<long long>(sum.parts[i])) * (1 / kVelocityDeltaScale); };
  return {{part(0), part(1), part(2)}, 0, {part(3), part(4), part(5)}};
}

}  // namespace fulgor::dynamics
