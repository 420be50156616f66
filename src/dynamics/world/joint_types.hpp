// The solver's type for each kind of joint that a program can ask for.
#pragma once

#include "dynamics/kernel/joint_types.hpp"
#include "fulgor/dynamics/result.hpp"

namespace fulgor::dynamics {

constexpr LinkKind link_kind(JointKind kind) { return LinkKind(int(kind) + 1); }
constexpr JointType type_of(JointKind kind) { return type_of(link_kind(kind)); }

}  // namespace fulgor::dynamics
