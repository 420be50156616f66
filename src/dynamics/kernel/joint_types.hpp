// The types of joint. Each is the motions that it locks, and the coordinate on which its limits, motor and spring act.
// The solver, the checks of a joint's keys and the manual all follow from this table.
#pragma once

#include "dynamics/kernel/rows.hpp"

namespace fulgor::dynamics {

/// The motions of the second body in the first one's joint frame, whose z is the joint's axis. Bit i is row i.
constexpr u32 kShiftsAcrossAxis = 0b000'011, kShiftAlongAxis = 0b000'100, kSwings = 0b011'000, kTwist = 0b100'000;
constexpr u32 kShifts = kShiftsAcrossAxis | kShiftAlongAxis, kRotations = kSwings | kTwist;

enum class JointCoordinate : unsigned char { none, twist, shift, distance };

struct JointType {
  u32 locked;
  JointCoordinate coordinate;
  const char* text;  ///< For the manual.

  HOST_DEVICE constexpr bool locks(u32 motions) const { return (locked & motions) == motions; }
};

HOST_DEVICE constexpr JointType type_of(LinkKind kind) {
  switch (kind) {
    case LinkKind::ball:
      return {kShifts, JointCoordinate::twist,
              "It turns freely about its `anchor`. Its coordinate is the second body's twist about the `axis`, in "
              "degrees. That is needed only with a cone, limits, a motor or a spring's `rest`"};
    case LinkKind::hinge:
      return {kShifts | kSwings, JointCoordinate::twist,
              "It turns about an `axis` through its `anchor`. Its coordinate is the second body's right-handed turn in "
              "degrees, which goes on past 360"};
    case LinkKind::slider:
      return {kShiftsAcrossAxis | kRotations, JointCoordinate::shift,
              "It slides along its `axis`. Its coordinate is the second body's shift, in the scene's units"};
    case LinkKind::distance:
      return {0, JointCoordinate::distance,
              "Its coordinate is the length from `anchor` on the first body to `other_anchor` on the second. With no "
              "limits, motor or spring it is a rigid rod, and with `limits = [0, L]` a rope"};
    default:
      return {kShifts | kRotations, JointCoordinate::none, "It holds the two bodies together, and has no coordinate"};
  }
}

}  // namespace fulgor::dynamics
