// How the mass of a uniform solid is spread.
#pragma once

#include "dynamics/world/hull.hpp"
#include "dynamics/world/vectors.hpp"

namespace fulgor::dynamics {

/// The integrals of 1, r and r r^T over a solid.
struct Bulk {
  double volume = 0;
  Point first;
  std::array<Point, 3> second;

  [[nodiscard]] Point centre() const { return first * (1 / volume); }
  /// The same solid, turned and then moved.
  [[nodiscard]] Bulk placed(Rotation<double> turn, Point position) const;
  Bulk& operator+=(const Bulk& other);
};

/// The integrals over a sphere, box, capsule or cylinder, in its own frame.
Bulk bulk_of(const Part& part);
Bulk bulk_of(const ConvexHull& hull);

struct PrincipalAxes {
  Rotation<double> turn;
  Point moments;  ///< The moments of inertia about the centre, for a unit mass, in m2. They rise from x to z.
};

PrincipalAxes principal_axes(const Bulk& bulk);
/// The principal axes of a given inertia tensor. The moments are then for the whole mass.
PrincipalAxes principal_axes(const Inertia& inertia);

}  // namespace fulgor::dynamics
