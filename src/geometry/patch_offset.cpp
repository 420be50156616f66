#include "geometry/patch_offset.hpp"

#include <algorithm>
#include <cmath>

namespace fulgor {
namespace {

/// The point in the coordinates of the equation of a toroid's meridian.
Point in_meridian(const Patch& toroid, Point p) { return {std::hypot(p.x, p.y) - toroid.meridian->center.x, p.z, 0}; }

}  // namespace

Offset offset_from(const Patch& patch, Point point) {
  const Point p = patch.pose.to_local(point);
  const double r2 = p.x * p.x + p.y * p.y;
  const auto [a, b, g, h] = quadric_of(patch);
  double value = (a * r2 + (b * p.z + 2 * g) * p.z + h) / 2;
  Point gradient{a * p.x, a * p.y, b * p.z + g};
  if (patch.profile.term_count > 0) {
    const Sag<double> sag = patch.profile.at(r2);
    value = sag.z - p.z;
    gradient = {sag.slope_over_r * p.x, sag.slope_over_r * p.y, -1};
  } else if (patch.kind == PatchKind::toroid) {
    const auto [q, dq_dr, dq_dz] = patch.meridian->equation.at(in_meridian(patch, p).x, p.z);
    const double radial = r2 > 0 ? dq_dr / std::sqrt(r2) : 0;
    value = q;
    gradient = {radial * p.x, radial * p.y, dq_dz};
  }
  return {value / length(gradient), patch.pose.axes.to_parent(normalized(gradient))};
}

bool within_limits(const Patch& patch, Point point) {
  const Point p = patch.pose.to_local(point);
  if (patch.kind == PatchKind::sphere) return true;
  if (patch.kind == PatchKind::cone) return p.z > 0 && p.z < patch.length;
  if (patch.kind == PatchKind::toroid) {
    const Point at = in_meridian(patch, p);
    const auto value = patch.meridian->equation.at(at.x, at.y);
    return std::ranges::any_of(patch.meridian->stretches(), [&](const Stretch<double>& stretch) {
      return stretch.holds(at.x, at.y, value.dq_dx, value.dq_dy);
    });
  }
  const double r = std::hypot(p.x, p.y);
  return r < patch.radius && r >= patch.inner_radius && (!patch.outline || patch.outline->holds(p.x, p.y));
}

}  // namespace fulgor
