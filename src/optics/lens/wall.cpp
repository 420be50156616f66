#include "optics/lens/wall.hpp"

#include <algorithm>
#include <cmath>

#include "optics/lens/trimmed_wall.hpp"

namespace fulgor::optics {
namespace {

constexpr int kWallSteps = 256;

/// A flatter cone than this, in rise over run, loses too many digits in single precision.
constexpr double kFlattestCone = 0.05;

/// A point of a half section, with z measured from the first vertex along the light.
struct Corner {
  double r, z;
};

/// The half section of the space between two surfaces.
class Section {
 public:
  Section(const PlacedSurface& first, const PlacedSurface& second)
      : first_(first),
        second_(second),
        spacing_(first.pose.to_local(second.pose.origin).z),
        rounding_(1e-9 * first.rim) {}

  [[nodiscard]] double floor(double r) const { return first_.leaving * first_.sag(r); }
  [[nodiscard]] double ceiling(double r) const { return first_.leaving * (spacing_ + second_.sag(r)); }
  [[nodiscard]] bool is_closed_at(double r) const { return ceiling(r) < floor(r) - rounding_; }
  [[nodiscard]] Corner first_rim() const { return {first_.rim, floor(first_.rim)}; }
  [[nodiscard]] Corner second_rim() const { return {second_.rim, ceiling(second_.rim)}; }

  [[nodiscard]] bool cuts_a_surface(Corner from, Corner to) const {
    for (int i = 1; i < kWallSteps; ++i) {
      const double r = std::lerp(from.r, to.r, double(i) / kWallSteps);
      const double z = std::lerp(from.z, to.z, double(i) / kWallSteps);
      if ((r < first_.rim && z < floor(r) - rounding_) || (r < second_.rim && z > ceiling(r) + rounding_)) return true;
    }
    return false;
  }

  [[nodiscard]] bool lies_within_cone() const {
    const Corner from = first_rim();
    const Corner to = second_rim();
    const auto cone_radius = [&](double z) { return std::lerp(from.r, to.r, (z - from.z) / (to.z - from.z)); };
    for (int i = 0; i < kWallSteps; ++i) {
      const double along = double(i) / kWallSteps;
      if (along * from.r > cone_radius(floor(along * from.r)) || along * to.r > cone_radius(ceiling(along * to.r)))
        return false;
    }
    return to.z > from.z;
  }

  /// The gap lies to the left of the way from the first rim to the second, with r to the right and z up.
  void add_piece(Corner from, Corner to, Wall& wall) const {
    const int heading = first_.leaving;
    if (std::abs(to.z - from.z) > rounding_) {
      const auto [low, high] = heading * from.z < heading * to.z ? std::pair(from, to) : std::pair(to, from);
      const Pose pose = first_.pose * moved_by({0, 0, heading * low.z});
      wall.pieces.push_back({cone_patch(pose, low.r, high.r, std::abs(to.z - from.z)), to.z > from.z ? 1 : 0});
    } else if (std::abs(to.r - from.r) > rounding_) {
      const Pose pose = first_.pose * moved_by({0, 0, heading * from.z});
      wall.pieces.push_back(
          {disc_patch(pose, max(from.r, to.r), min(from.r, to.r)), (to.r > from.r) == (heading > 0) ? 1 : 0});
    }
  }

 private:
  const PlacedSurface& first_;
  const PlacedSurface& second_;
  double spacing_;
  double rounding_;
};

}  // namespace

bool coincide(const PlacedSurface& first, const PlacedSurface& second) {
  const auto apart = axial_distance(first.pose, second.pose);
  if (!apart || !(std::abs(*apart) < 1e-9 * second.rim)) return false;
  if (first.freeform || second.freeform) return coincidence(first.cap(), second.cap(), 1e-9 * second.rim).has_value();
  return std::abs(first.profile.curvature - second.profile.curvature) * second.rim < 1e-9;
}

std::optional<double> crossing_radius(const PlacedSurface& first, const PlacedSurface& second) {
  if (!axial_distance(first.pose, second.pose)) return std::nullopt;
  if (!first.has_plane_rim() || !second.has_plane_rim()) return sampled_crossing_radius(first, second);
  const Section gap(first, second);
  const double step = min(first.rim, second.rim) / kWallSteps;
  for (int i = 0; i <= kWallSteps; ++i) {
    if (!gap.is_closed_at(i * step)) continue;
    if (i <= 1) return 0.0;
    double open = (i - 1) * step;
    for (int halvings = 1; halvings < 20; ++halvings)
      if (const double next = open + std::ldexp(step, -halvings); gap.ceiling(next) >= gap.floor(next)) open = next;
    return open;
  }
  return std::nullopt;
}

Patch plate_around(const PlacedSurface& surface, const Pose& pose, double radius) {
  Patch plate = disc_patch(pose, radius, surface.row->size ? 0 : surface.rim);
  if (const auto& size = surface.row->size)
    plate.outline = outline_of({.shape = ApertureShape::rectangle, .size = *size, .blocks = true});
  return plate;
}

std::vector<Patch> sleeve_around(const PlacedSurface& first, const PlacedSurface& second) {
  constexpr double kMinCosine = 0.96;
  const auto plane_of_rim = [](const PlacedSurface& surface) {
    return surface.pose * moved_by({0, 0, surface.sag(surface.rim)});
  };
  const Pose from = plane_of_rim(first), to = plane_of_rim(second);
  const double cosine = std::abs(dot(from.axes.z, to.axes.z));
  const Point center = from.to_local(to.origin);
  const double offset = std::hypot(center.x, center.y);
  if (cosine < kMinCosine || offset > max(first.rim, second.rim)) return {};
  const double radius = 1.01 * max(first.rim, second.rim + offset);
  const double ring = 1.01 * (radius + offset) / cosine;
  const double lean = (ring + 0.01 * radius) * std::sqrt(1 - square(min(cosine, 1.0))) + 0.01 * radius;
  const double low = min(-0.01 * radius, center.z - lean), high = max(0.01 * radius, center.z + lean);
  return {plate_around(first, from, 1.01 * radius),
          cone_patch(from * moved_by({0, 0, low}), radius, radius, high - low), plate_around(second, to, ring)};
}

std::optional<Wall> wall_between(const PlacedSurface& first, const PlacedSurface& second) {
  if (!axial_distance(first.pose, second.pose) || crossing_radius(first, second)) return std::nullopt;
  if (!first.has_plane_rim() || !second.has_plane_rim()) return trimmed_wall(first, second);
  const Section gap(first, second);
  const Corner from = gap.first_rim();
  const Corner to = gap.second_rim();
  Wall wall;
  if (std::abs(to.z - from.z) >= kFlattestCone * std::abs(to.r - from.r) && !gap.cuts_a_surface(from, to)) {
    gap.add_piece(from, to, wall);
    wall.is_last_resort = !wall.pieces.empty() && gap.lies_within_cone();
    return wall;
  }
  std::array bends{Corner{from.r, to.z}, Corner{to.r, from.z}};
  if (to.r > from.r) std::ranges::reverse(bends);  // The outer one first.
  for (const Corner bend : bends) {
    if (gap.cuts_a_surface(from, bend) || gap.cuts_a_surface(bend, to)) continue;
    gap.add_piece(from, bend, wall);
    gap.add_piece(bend, to, wall);
    return wall;
  }
  return std::nullopt;
}

}  // namespace fulgor::optics
