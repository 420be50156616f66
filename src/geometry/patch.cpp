#include "geometry/patch.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "geometry/cap.hpp"
#include "geometry/patch_offset.hpp"

namespace fulgor {
namespace {

constexpr int kBandsOfArea = 1024;

/// A spiral of points over the patch, ignoring its outline.
std::vector<Point> points_on(const Patch& patch) {
  constexpr int kCount = 24;
  constexpr double kGoldenAngle = 2.399963229728653;
  std::vector<Point> points;
  for (int i = 0; i < kCount; ++i) {
    const double along = (i + 0.5) / kCount;
    double r = std::lerp(patch.inner_radius, patch.radius, along);
    if (is_rectangular(patch))
      r = along * min(patch.freeform->form.columns.half_width(), patch.freeform->form.rows.half_width());
    const Point out{std::cos(i * kGoldenAngle), std::sin(i * kGoldenAngle), 0};
    double z = sag_at(patch, r * out.x, r * out.y).z;
    if (patch.kind == PatchKind::sphere) {
      z = patch.radius * (2 * along - 1);
      r = std::sqrt(square(patch.radius) - z * z);
    } else if (patch.kind == PatchKind::cone) {
      z = patch.length * along;
      r = std::lerp(patch.radius, patch.end_radius, along);
    } else if (patch.kind == PatchKind::toroid) {
      std::tie(r, z) = std::tuple_cat(meridian_at(patch, along));
    }
    points.push_back(patch.pose.to_parent({r * out.x, r * out.y, z}));
  }
  return points;
}

std::optional<Coincidence> lies_on(const Patch& a, const Patch& b, double gap) {
  const std::vector<Point> points = points_on(a);
  double distance = 0, least_distance = gap;
  for (const Point p : points) {
    const double apart = std::abs(offset_from(b, p).distance);
    if (!(apart <= gap)) return std::nullopt;
    distance = max(distance, apart);
    least_distance = min(least_distance, apart);
  }
  return Coincidence{distance, dot(offset_from(a, points[0]).normal, offset_from(b, points[0]).normal) > 0,
                     std::ranges::any_of(points, [&](Point p) { return within_limits(a, p) && within_limits(b, p); }),
                     least_distance};
}

}  // namespace

Patch disc_patch(const Pose& pose, double radius, double inner_radius) {
  return {.pose = pose, .radius = radius, .inner_radius = inner_radius};
}

Patch rectangle_patch(const Pose& pose, double width, double height) {
  Patch patch = disc_patch(pose, std::hypot(width, height) / 2);
  patch.outline = Outline<double>{0, 0, 2 / width, 2 / height, 0, 1, 0};
  return patch;
}

Patch cone_patch(const Pose& pose, double radius, double end_radius, double length) {
  return {.kind = PatchKind::cone, .pose = pose, .radius = radius, .length = length, .end_radius = end_radius};
}

Patch toroid_patch(const ConicArc& meridian) {
  return {.kind = PatchKind::toroid,
          .pose = moved_by({0, 0, meridian.center.y}),
          .radius = meridian.bounds().high.x,
          .meridian = std::make_shared<const ConicArc>(meridian)};
}

std::array<double, 2> meridian_at(const Patch& patch, double along) {
  if (patch.kind == PatchKind::cone) return {std::lerp(patch.radius, patch.end_radius, along), patch.length * along};
  if (patch.kind == PatchKind::sphere)
    return {patch.radius * std::sin(kPi<double> * along), patch.radius * std::cos(kPi<double> * along)};
  if (patch.kind == PatchKind::toroid) {
    const Point p = patch.meridian->at(along).origin;
    return {max(p.x, 0.0), p.y - patch.meridian->center.y};
  }
  // Closer towards the rim, where a cap can be steep.
  const double r = std::lerp(patch.inner_radius, patch.radius, std::sin(kPi<double> / 2 * along));
  return {r, sag_at(patch, r, 0).z};
}

Bounds meridian_bounds(const Patch& toroid) {
  const auto [low, high] = toroid.meridian->bounds();
  const Point origin{0, toroid.meridian->center.y, 0};
  return {low - origin, high - origin};
}

Quadric quadric_of(const Patch& patch) {
  if (patch.kind == PatchKind::toroid || patch.freeform) return {0, 0, -1, 0};
  if (patch.kind == PatchKind::cap)
    return {patch.profile.curvature, patch.profile.curvature * (1 + patch.profile.conic), -1, 0};
  // Divided by the radius, so that F is a length for every kind.
  const double scale = 1 / max(patch.radius, patch.end_radius);
  if (patch.kind == PatchKind::sphere) return {scale, scale, 0, -patch.radius};
  const double slope = (patch.end_radius - patch.radius) / patch.length;
  return {scale, -slope * slope * scale, -patch.radius * slope * scale, -square(patch.radius) * scale};
}

double band_area(std::array<double, 2> from, std::array<double, 2> to) {
  return kPi<double> * (from[0] + to[0]) * std::hypot(to[0] - from[0], to[1] - from[1]);
}

double projected_area(const Patch& patch) {
  if (patch.kind == PatchKind::sphere) return 4 * kPi<double> * square(patch.radius);
  if (patch.kind != PatchKind::cap) {
    const int bands = patch.kind == PatchKind::cone ? 1 : kBandsOfArea;
    double area = 0;
    for (int i = 0; i < bands; ++i)
      area += band_area(meridian_at(patch, double(i) / bands), meridian_at(patch, (i + 1.0) / bands));
    return area;
  }
  double ring = kPi<double> * (square(patch.radius) - square(patch.inner_radius)), cells = 1;
  if (is_rectangular(patch)) {
    const Freeform<double>& form = patch.freeform->form;
    ring = 4 * form.columns.half_width() * form.rows.half_width();
    cells = (form.columns.last + 1) * (form.rows.last + 1);
  }
  if (!patch.outline) return ring;
  const Outline<double>& outline = *patch.outline;
  const double within = cells * (outline.rectangular != 0 ? 4 : kPi<double>)*(1 - outline.inner_squared) /
                        (outline.per_half_width * outline.per_half_height);
  return outline.inverted != 0 ? max(ring - within, 0.0) : min(within, ring);
}

Box bounds_of(const Patch& patch) {
  const double r = max(patch.radius, patch.end_radius);
  if (patch.kind == PatchKind::sphere) return {patch.pose, {r, r, r}};
  if (patch.kind == PatchKind::cone) return {patch.pose * moved_by({0, 0, patch.length / 2}), {r, r, patch.length / 2}};
  if (patch.kind == PatchKind::toroid) {
    const auto [least, most] = meridian_bounds(patch);
    return {patch.pose * moved_by({0, 0, (least.y + most.y) / 2}), {r, r, (most.y - least.y) / 2}};
  }
  const auto [low, high] = sag_range(patch);
  Point center{0, 0, (low + high) / 2};
  Point half{r, r, (high - low) / 2};
  if (is_rectangular(patch)) {
    half = {patch.freeform->form.columns.half_width(), patch.freeform->form.rows.half_width(), half.z};
  } else if (const auto& outline = patch.outline;
             outline && outline->inverted == 0 && max(1 / outline->per_half_width, 1 / outline->per_half_height) <= r) {
    center = {outline->center_x, outline->center_y, center.z};
    half = {1 / outline->per_half_width, 1 / outline->per_half_height, half.z};
  }
  return {patch.pose * moved_by(center), half};
}

std::optional<Coincidence> coincidence(const Patch& a, const Patch& b, double gap) {
  const bool a_is_smaller = a.radius + a.length < b.radius + b.length;
  return a_is_smaller ? lies_on(a, b, gap) : lies_on(b, a, gap);
}

bool is_clear_of(const Patch& patch, const Box& box) {
  if (patch.kind == PatchKind::toroid) {
    const auto [low, high] = Bounds::of(patch.pose.inverse() * box);
    const Point nearest = Bounds::most(Bounds::most(low, -high), {}), farthest = Bounds::most(-low, high);
    const double level = patch.meridian->center.y;
    return !patch.meridian->may_reach({{std::hypot(nearest.x, nearest.y), low.z + level, 0},
                                       {std::hypot(farthest.x, farthest.y), high.z + level, 0}});
  }
  return std::ranges::all_of(box.corners(), [&](Point corner) {  // Enough, since the inside is convex.
    const Point p = patch.pose.to_local(corner);
    if (patch.kind == PatchKind::cap) return std::hypot(p.x, p.y) < patch.inner_radius;
    if (patch.kind == PatchKind::sphere) return length(p) < patch.radius;
    return std::hypot(p.x, p.y) < std::lerp(patch.radius, patch.end_radius, p.z / patch.length);
  });
}

}  // namespace fulgor
