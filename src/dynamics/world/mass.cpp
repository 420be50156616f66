#include "dynamics/world/mass.hpp"

namespace fulgor::dynamics {
namespace {

using Matrix = std::array<Point, 3>;
constexpr Matrix kAxes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/// Adds a b^T.
void add_outer(Matrix& matrix, Point a, Point b) {
  for (std::size_t i = 0; i < 3; ++i) matrix.at(i) = matrix.at(i) + b * dot(a, kAxes.at(i));
}

Bulk symmetric_bulk(double volume, Point mean_squares) {
  const Point diagonal = mean_squares * volume;
  return {volume, {}, {times(diagonal, kAxes[0]), times(diagonal, kAxes[1]), times(diagonal, kAxes[2])}};
}

}  // namespace

Bulk Bulk::placed(Rotation<double> turn, Point position) const {
  Bulk moved{volume, turn(first) + position * volume};
  for (std::size_t i = 0; i < 3; ++i) add_outer(moved.second, turn(kAxes.at(i)), turn(second.at(i)));
  add_outer(moved.second, turn(first), position);
  add_outer(moved.second, position, moved.first);
  return moved;
}

Bulk& Bulk::operator+=(const Bulk& other) {
  volume += other.volume;
  first = first + other.first;
  for (std::size_t i = 0; i < 3; ++i) second.at(i) = second.at(i) + other.second.at(i);
  return *this;
}

Bulk bulk_of(const Part& part) {
  if (part.kind == PartKind::box) {
    const Point size{part.size[0], part.size[1], part.size[2]};
    return symmetric_bulk(size.x * size.y * size.z, times(size, size) * (1.0 / 12));
  }
  const double r = part.radius;
  const double h = part.kind == PartKind::sphere ? 0 : part.length / 2;
  Bulk bulk = symmetric_bulk(2 * kPi<double> * r * r * h, {r * r / 4, r * r / 4, h * h / 3});
  // Two half balls, whose centres of mass are 3 r / 8 beyond the ends.
  if (part.kind != PartKind::cylinder)
    bulk += symmetric_bulk(4 * kPi<double> * r * r * r / 3, {r * r / 5, r * r / 5, r * r / 5 + h * h + 3 * h * r / 4});
  return bulk;
}

// Over a tetrahedron with one corner at the origin, the mean of r r^T is (s s^T + the sum of v v^T) / 20, where v are
// the other corners and s is their sum.
// Tonon (2004), "Explicit exact formulas for the 3-D tetrahedron inertia tensor in terms of its vertex coordinates".
Bulk bulk_of(const ConvexHull& hull) {
  const Point apex = hull.vertices[0];
  Bulk bulk;
  for (const auto& [i, j, k] : hull.triangles) {
    const Point a = hull.vertices[i] - apex;
    const Point b = hull.vertices[j] - apex;
    const Point c = hull.vertices[k] - apex;
    const double volume = dot(a, cross(b, c)) / 6;
    bulk.volume += volume;
    bulk.first = bulk.first + (a + b + c) * (volume / 4);
    for (const Point v : {a, b, c, a + b + c}) add_outer(bulk.second, v, v * (volume / 20));
  }
  return bulk.placed({}, apex);
}

// Jacobi's eigenvalue method: each rotation about one axis clears the product of inertia of the other two. Press and
// others (2007), Numerical Recipes, 3rd edition, section 11.1.
PrincipalAxes principal_axes(const Bulk& bulk) {
  const Bulk centred = bulk.placed({}, -bulk.centre());
  Rotation<double> turn;
  const auto entry = [&](std::size_t row, std::size_t column) {
    return dot(centred.placed(turn.inverse(), {}).second.at(row % 3), kAxes.at(column % 3)) / bulk.volume;
  };
  const auto turn_about = [&](std::size_t axis, double angle) {
    turn = turn * Rotation<double>{kAxes.at(axis % 3) * std::sin(angle / 2), std::cos(angle / 2)};
  };
  for (std::size_t i = 0; i < 24; ++i) {
    const double product = entry(i + 1, i + 2);
    if (std::abs(product) > 1e-12 * (entry(i + 1, i + 1) + entry(i + 2, i + 2)))
      turn_about(i, std::atan(2 * product / (entry(i + 1, i + 1) - entry(i + 2, i + 2))) / 2);
  }
  for (const std::size_t i : {0, 1, 0})
    if (entry(i, i) < entry(i + 1, i + 1)) turn_about(i + 2, kPi<double> / 2);
  return {turn, {entry(1, 1) + entry(2, 2), entry(0, 0) + entry(2, 2), entry(0, 0) + entry(1, 1)}};
}

PrincipalAxes principal_axes(const Inertia& inertia) {
  const auto [xx, yy, zz, xy, xz, yz] = inertia.tensor;
  const double half = (xx + yy + zz) / 2;
  return principal_axes(Bulk{1, {}, {{{half - xx, -xy, -xz}, {-xy, half - yy, -yz}, {-xz, -yz, half - zz}}}});
}

}  // namespace fulgor::dynamics
