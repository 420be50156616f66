#include "geometry/patch.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "geometry/patch_offset.hpp"

namespace fulgor {
namespace {

constexpr int kRadialSteps = 1024;

/// A spiral of points over the patch, ignoring its outline.
std::vector<Point> points_on(const Patch& patch) {
  constexpr int kCount = 24;
  constexpr double kGoldenAngle = 2.399963229728653;
  std::vector<Point> points;
  for (int i = 0; i < kCount; ++i) {
    const double along = (i + 0.5) / kCount;
    double r = std::lerp(patch.inner_radius, patch.radius, along);
    double z = patch.profile.at(r * r).z;
    if (patch.kind == PatchKind::sphere) {
      z = patch.radius * (2 * along - 1);
      r = std::sqrt(square(patch.radius) - z * z);
    } else if (patch.kind == PatchKind::cone) {
      z = patch.length * along;
      r = std::lerp(patch.radius, patch.end_radius, along);
    } else if (patch.kind == PatchKind::toroid) {
      std::tie(r, z) = std::tuple_cat(meridian_at(patch, along));
    }
    points.push_back(patch.pose.to_parent({r * std::cos(i * kGoldenAngle), r * std::sin(i * kGoldenAngle), z}));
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
  return {r, patch.profile.at(r * r).z};
}

Bounds meridian_bounds(const Patch& toroid) {
  const auto [low, high] = toroid.meridian->bounds();
  const Point origin{0, toroid.meridian->center.y, 0};
  return {low - origin, high - origin};
}

Quadric quadric_of(const Patch& patch) {
  if (patch.kind == PatchKind::toroid) return {0, 0, -1, 0};
  if (patch.kind == PatchKind::cap)
    return {patch.profile.curvature, patch.profile.curvature * (1 + patch.profile.conic), -1, 0};
  // Divided by the radius, so that F is a length for every kind.
  const double scale = 1 / max(patch.radius, patch.end_radius);
  if (patch.kind == PatchKind::sphere) return {scale, scale, 0, -patch.radius};
  const double slope = (patch.end_radius - patch.radius) / patch.length;
  return {scale, -slope * slope * scale, -patch.radius * slope * scale, -square(patch.radius) * scale};
}

std::array<double, 2> sag_range(const Patch& cap) {
  const int steps = cap.profile.term_count > 0 ? kRadialSteps : 1;  // A conic has no turning point.
  std::array<double, 2> range{};
  for (int i = 1; i <= steps; ++i) {
    const double z = cap.profile.at(square(cap.radius * i / steps)).z;
    range = {min(range[0], z), max(range[1], z)};
  }
  const double between_samples = steps > 1 ? 1e-3 * (range[1] - range[0]) : 0;
  return {range[0] - between_samples, range[1] + between_samples};
}

double band_area(std::array<double, 2> from, std::array<double, 2> to) {
  return kPi<double> * (from[0] + to[0]) * std::hypot(to[0] - from[0], to[1] - from[1]);
}

double projected_area(const Patch& patch) {
  if (patch.kind == PatchKind::sphere) return 4 * kPi<double> * square(patch.radius);
  if (patch.kind != PatchKind::cap) {
    const int bands = patch.kind == PatchKind::cone ? 1 : kRadialSteps;
    double area = 0;
    for (int i = 0; i < bands; ++i)
      area += band_area(meridian_at(patch, double(i) / bands), meridian_at(patch, (i + 1.0) / bands));
    return area;
  }
  const double ring = kPi<double> * (square(patch.radius) - square(patch.inner_radius));
  if (!patch.outline) return ring;
  const Outline<double>& outline = *patch.outline;
  const double within = (outline.rectangular != 0 ? 4 : kPi<double>)*(1 - outline.inner_squared) /
                        (outline.per_half_width * outline.per_half_height);
  return outline.inverted != 0 ? max(ring - within, 0.0) : min(within, ring);
}

double most_bend(const Patch& cap) {
  const double step = cap.radius / kRadialSteps;
  double most = 1e-6 / cap.radius;
  double last_slope = 0;
  for (int i = 1; i <= kRadialSteps; ++i) {
    const double slope = cap.profile.at(square(i * step)).slope_over_r * i * step;
    most = max(most, std::abs(slope - last_slope) / step);  // This bounds slope / r too, which is its mean.
    last_slope = slope;
  }
  return 1.1 * most;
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
  if (const auto& outline = patch.outline;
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
