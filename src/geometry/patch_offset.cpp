#include "geometry/patch_offset.hpp"

#include <cmath>

namespace fulgor {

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
  }
  return {value / length(gradient), patch.pose.axes.to_parent(normalized(gradient))};
}

bool within_limits(const Patch& patch, Point point) {
  const Point p = patch.pose.to_local(point);
  if (patch.kind == PatchKind::sphere) return true;
  if (patch.kind == PatchKind::cone) return p.z > 0 && p.z < patch.length;
  const double r = std::hypot(p.x, p.y);
  return r < patch.radius && r >= patch.inner_radius && (!patch.outline || patch.outline->holds(p.x, p.y));
}

}  // namespace fulgor
