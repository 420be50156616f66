// Where a line enters and leaves a box, as the overlap of three slabs: Kay and Kajiya (1986), "Ray tracing complex
// scenes". It takes fewer steps than six faces do, and is tight at the edges.
#pragma once

#include "core/kernel/vector.hpp"

namespace fulgor {

/// The sides of a box's faces are numbered 4 axis + k, where k is 0 and 1 for the outside and the inside of the lower
/// face, and 2 and 3 for the inside and the outside of the upper one.
constexpr int kBoxSides = 12;

HOST_DEVICE bool is_inside_of_box(int side) { return (side + 1) % 4 >= 2; }

/// `Name` stands for a side.
template <class Real, class Name>
struct SlabCrossings {
  Real entry = -kFar<Real>, exit = kFar<Real>;  ///< Distances along the line.
  Varying<Real, Name> entry_side, exit_side;
  Mask<Real> meets;            ///< The whole line, backwards too, touches the box.
  Real outside = -kFar<Real>;  ///< The greatest distance of its origin beyond the plane of a face.
};

/// The box has its centre at the origin. `name_of` is given the number of a side. Ties go to the earlier axis.
template <class Real, class NameOf>
HOST_DEVICE auto cross_slabs(Vec3<Uniform<Real>> half_size, Line<Real> line, NameOf name_of) {
  SlabCrossings<Real, decltype(name_of(0))> found{.entry_side = name_of(0), .exit_side = name_of(1)};
  Real last = kFar<Real>;
  const auto cross = [&](int axis, Uniform<Real> half, Real origin, Real direction) {
    const Mask<Real> falls = direction < 0;
    const Real along = select(falls, -origin, origin);
    const Real per_speed = quotient(Real(1), greater(Real(1e-20), fabs(direction)));
    const Real entry = (-half - along) * per_speed;
    const Real exit = select(direction == 0, kFar<Real>, (half - along) * per_speed);
    const auto side = [&](int k) { return Varying<Real, decltype(name_of(0))>(name_of(4 * axis + k)); };
    found.entry_side = select(entry > found.entry, select(falls, side(3), side(0)), found.entry_side);
    found.exit_side = select(exit < found.exit, select(falls, side(1), side(2)), found.exit_side);
    found.entry = greater(found.entry, entry);
    found.exit = lesser(found.exit, exit);
    found.outside = greater(found.outside, fabs(origin) - half);
    last = lesser(last, (half * (1 + 4 * kEpsilon<Real>)-along) * per_speed);
  };
  cross(0, half_size.x, line.origin.x, line.direction.x);
  cross(1, half_size.y, line.origin.y, line.direction.y);
  cross(2, half_size.z, line.origin.z, line.direction.z);
  found.meets = found.entry <= last;
  return found;
}

}  // namespace fulgor
