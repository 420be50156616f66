#include "geometry/patch_offset.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/cap.hpp"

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
  if (patch.profile.term_count > 0 || patch.freeform) {
    const Relief<double> sag = sag_at(patch, p.x, p.y);
    value = sag.z - p.z;
    gradient = {sag.dz_dx, sag.dz_dy, -1};
  } else if (patch.kind == PatchKind::toroid) {
    const auto [q, dq_dr, dq_dz] = patch.meridian->equation.at(in_meridian(patch, p).x, p.z);
    const double radial = r2 > 0 ? dq_dr / std::sqrt(r2) : 0;
    value = q;
    gradient = {radial * p.x, radial * p.y, dq_dz};
  }
  return {value / length(gradient), patch.pose.axes.to_parent(normalized(gradient))};
}

Point within_trims(const Patch& patch, Point own_point) {
  for (const auto& [cap, side] : patch.trims) {
    const Point p = cap->pose.to_local(own_point);
    const double sag = sag_at(*cap, p.x, p.y).z;
    if (side == 0 ? p.z > sag : p.z < sag) own_point = cap->pose.to_parent({p.x, p.y, sag});
  }
  return own_point;
}

bool within_limits(const Patch& patch, Point point) {
  const Point p = patch.pose.to_local(point);
  if (length(within_trims(patch, p) - p) > 0) return false;
  if (patch.kind == PatchKind::sphere) return true;
  if (patch.kind == PatchKind::cone) return p.z > 0 && p.z < patch.length;
  if (patch.kind == PatchKind::toroid) {
    const Point at = in_meridian(patch, p);
    const auto value = patch.meridian->equation.at(at.x, at.y);
    return std::ranges::any_of(patch.meridian->stretches(), [&](const Stretch<double>& stretch) {
      return stretch.holds(at.x, at.y, value.dq_dx, value.dq_dy);
    });
  }
  if (is_rectangular(patch)) {
    const auto &columns = patch.freeform->form.columns, &rows = patch.freeform->form.rows;
    return std::abs(p.x) < columns.half_width() && std::abs(p.y) < rows.half_width() &&
           (!patch.outline || patch.outline->holds(columns.from_middle(p.x), rows.from_middle(p.y)));
  }
  const double r = std::hypot(p.x, p.y);
  return r < patch.radius && r >= patch.inner_radius && (!patch.outline || patch.outline->holds(p.x, p.y));
}

}  // namespace fulgor
