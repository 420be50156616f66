#include <algorithm>
#include <cmath>
#include <optional>

#include "geometry/build/true_surface_rows.hpp"

namespace fulgor {
namespace {

/// The two halves of a flatter cone lie so close together that its quadric loses digits.
constexpr double kLeastSlopeOfQuadricCone = 0.1;

/// A corner of a cone is its tip if its radius is under this share of the widest.
constexpr double kWidestTip = 1e-9;

/// The quadric in the frame of the sweep's pose, if it is one.
std::optional<GeneralQuadric<double>> as_quadric(const SweptConic& swept) {
  const auto [a, b, c, d, e, f] = swept.conic;
  if (!swept.is_revolved) return GeneralQuadric<double>{{a, c, 0}, {0, 0, b}, {2 * d, 2 * e, 0}, f};
  const double r = swept.radius;
  if (a == 0 && b == 0 && c == 0) {
    if (d == 0) return GeneralQuadric<double>{{}, {}, {0, 0, 2 * e}, f};
    if (std::abs(d) < kLeastSlopeOfQuadricCone * std::abs(e)) return std::nullopt;
    const double base = r - f / (2 * d), flare = -e / d;  // The radius is base + flare z.
    return GeneralQuadric<double>{{1, 1, -flare * flare}, {}, {0, 0, -2 * base * flare}, -base * base};
  }
  const bool is_even_in_r = b == 0 && std::abs(d - a * r) <= 4 * kEpsilon<double> * std::abs(d);
  if (!is_even_in_r) return std::nullopt;
  return GeneralQuadric<double>{{a, a, c}, {}, {0, 0, 2 * e}, f - d * r};
}

Point middle_of(std::span<const Line<double>> corners) {
  Point sum;
  for (const Line<double>& corner : corners) sum = sum + corner.origin;
  return sum * (1 / double(corners.size()));
}

/// The factor that makes a function positive on side 0, and its steepest gradient 1.
template <class Gradient>
double factor_for(std::span<const Line<double>> corners, const Gradient& gradient_at) {
  double steepest = 0, agreement = 0;
  for (const auto& [point, normal] : corners) {
    steepest = max(steepest, length(gradient_at(point)));
    agreement += dot(gradient_at(point), normal);
  }
  return (agreement < 0 ? -1 : 1) / steepest;
}

TrueSurface<double> quadric_row(const GeneralQuadric<double>& own, const Pose& pose,
                                std::span<const Line<double>> corners) {
  const auto level_at = [&](Point point) { return own.level(pose.to_local(point), {}); };
  const auto gradient_at = [&](Point point) { return pose.axes.to_parent(level_at(point).gradient); };
  const double factor = factor_for(corners, gradient_at);
  // The origin is the corner nearest the middle, unless the gradient fades, as it does at the tip of a cone.
  const auto steepness = [&](const Line<double>& corner) { return length(gradient_at(corner.origin) * factor); };
  const auto from_middle = [middle = middle_of(corners)](const Line<double>& corner) {
    return length(corner.origin - middle);
  };
  const Line<double> flattest = std::ranges::min(corners, {}, steepness);
  const Point origin = (steepness(flattest) < 0.25 ? flattest : std::ranges::min(corners, {}, from_middle)).origin;

  const auto column = [&](Point axis) { return pose.axes.to_parent(own.times(pose.axes.to_local(axis))) * factor; };
  const Point x = column({1, 0, 0}), y = column({0, 1, 0}), z = column({0, 0, 1});
  TrueSurface<double> row{origin, TrueSurfaceKind::quadric};
  row.quadric = {{x.x, y.y, z.z}, {y.z, z.x, x.y}, gradient_at(origin) * factor, level_at(origin).value * factor};
  if (steepness(flattest) < kWidestTip) row.quadric.linear = {}, row.quadric.constant = 0;
  return row;
}

TrueSurface<double> toroid_row(const SweptConic& swept, std::span<const Line<double>> corners) {
  const Point axis = swept.pose.axes.z;
  const RevolvedConic<double> own{axis, swept.radius, swept.conic};
  const double factor =
      factor_for(corners, [&](Point point) { return own.level(point - swept.pose.origin, {}).gradient; });
  double radius = 0;
  for (const Line<double>& corner : corners)
    radius += length(across(corner.origin - swept.pose.origin, axis)) / double(corners.size());
  const double z = dot(middle_of(corners) - swept.pose.origin, axis);
  const Conic<double>& conic = swept.conic;
  const auto [q, dq_dr, dq_dz] = conic.at(radius - swept.radius, z);
  TrueSurface<double> row{swept.pose.origin + axis * z, TrueSurfaceKind::toroid};
  row.toroid = {
      axis,
      radius,
      {conic.a * factor, conic.b * factor, conic.c * factor, dq_dr / 2 * factor, dq_dz / 2 * factor, q * factor}};
  return row;
}

}  // namespace

TrueSurface<double> row_of(const SweptConic& swept, std::span<const Line<double>> corners) {
  const auto quadric = as_quadric(swept);
  return quadric ? quadric_row(*quadric, swept.pose, corners) : toroid_row(swept, corners);
}

}  // namespace fulgor
