// A straight line, or an arc of a circle or of another conic. All points have z = 0.
#pragma once

#include <functional>
#include <vector>

#include "geometry/box.hpp"
#include "geometry/kernel/toroid.hpp"

namespace fulgor {

inline Point right_of(Point way) { return normalized(Point{way.y, -way.x, 0}); }

struct ConicArc {
  std::function<Line<double>(double t)> at;  ///< A point and a tangent, for t from 0 to 1.
  double turn = 0;                           ///< The angle through which its tangent turns to the left, in radians.
  Point center;                              ///< A point near its middle.
  Conic<double> equation{};                  ///< About `center`. Q rises to the right of its way.

  static ConicArc line(Point from, Point to);
  static ConicArc circle(Point from, Point to, double turn);
  /// A rational quadratic Bezier curve, whose end tangents meet at `control`.
  static ConicArc bezier(Point from, Point control, Point to, double weight);

  /// The bounds of its part between two values of t.
  [[nodiscard]] Bounds bounds(double from = 0, double to = 1) const;

  /// Stretches that make it up, about `center`. Each is within 45 degrees of its direction.
  [[nodiscard]] std::vector<Stretch<double>> stretches() const;

  /// The least length of the gradient of Q on it.
  [[nodiscard]] double least_gradient() const;

  /// The size of the terms that cancel in Q.
  [[nodiscard]] double size_of_terms() const;

  /// The least distance over which the gradient of Q changes by its own size. That is a circle's radius.
  [[nodiscard]] double finest_detail() const;

  /// False only if it stays out of `box`.
  [[nodiscard]] bool may_reach(const Bounds& box) const;
};

}  // namespace fulgor
