// Conversions between the doubles of the interface and the floats of the device.
#pragma once

#include <algorithm>
#include <cmath>

#include "dynamics/kernel/rotation.hpp"
#include "fulgor/dynamics/body.hpp"
#include "geometry/pose.hpp"

namespace fulgor::dynamics {

inline Float3 narrowed(Point p) { return {float(p.x), float(p.y), float(p.z)}; }
inline Point widened(Float3 p) { return {p.x, p.y, p.z}; }
inline Turn narrowed(Rotation<double> turn) { return {narrowed(turn.axis), float(turn.w)}; }
inline Rotation<double> widened(Turn turn) { return {widened(turn.axis), turn.w}; }

inline Rotation<double> to_rotation(const Quaternion& q) { return Rotation<double>{{q[0], q[1], q[2]}, q[3]}.unit(); }
inline Quaternion to_quaternion(Rotation<double> turn) { return {turn.axis.x, turn.axis.y, turn.axis.z, turn.w}; }

}  // namespace fulgor::dynamics
