#include "optics/lens/trimmed_wall.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/cap.hpp"

namespace fulgor::optics {
namespace {

constexpr int kWallSamples = 64;

/// A ring stands off from the sampled top of a rim by this share of the room that there is.
constexpr double kStandOff = 0.01;

/// Points of the xy plane between two radii.
std::vector<Point> ring_samples(double from, double to) {
  std::vector<Point> points;
  for (int ring = 0; ring <= kWallSamples; ++ring)
    for (int step = 0; step < 4 * kWallSamples; ++step)
      points.push_back(about_z(std::lerp(from, to, double(ring) / kWallSamples), step / (4.0 * kWallSamples), 0.0));
  return points;
}

/// Points of a rectangular face, in its own frame: over all of it, and over its outer and its middle lenslets.
std::vector<Point> rectangle_samples(const LensSurface& row) {
  std::array<std::vector<double>, 2> along;
  for (const std::size_t axis : {0, 1}) {
    const double size = row.size.value().at(axis), count = row.lenslets ? double(row.lenslets->at(axis)) : 1;
    for (int i = 0; i <= kWallSamples / 4; ++i) {
      const double share = 4.0 * i / kWallSamples;
      along.at(axis).push_back(size * (share - 0.5));
      for (const double cell : {0.0, std::floor(count / 2), count - 1})
        along.at(axis).push_back(size * ((cell + share) / count - 0.5));
    }
  }
  std::vector<Point> points;
  for (const double x : along[0])
    for (const double y : along[1]) points.push_back({x, y, 0});
  return points;
}

/// The space between two surfaces, in the frame of the first. Levels are measured along the light.
class Interspace {
 public:
  Interspace(const PlacedSurface& first, const PlacedSurface& second)
      : first_(first),
        second_(second),
        second_in_first_(first.pose.inverse() * second.pose),
        rounding_(1e-9 * first.rim) {}

  [[nodiscard]] std::optional<double> crossing_radius() const {
    const double radius = min(first_.rim, second_.rim);
    std::vector<Point> points = first_.row->size ? rectangle_samples(*first_.row) : ring_samples(0, radius);
    if (second_.row->size)
      for (const Point p : rectangle_samples(*second_.row)) points.push_back(pose_of(second_).to_parent(p));
    std::optional<double> least;
    for (const Point p : points)
      if (covers(first_, p) && covers(second_, p) && level_of(second_, p) < level_of(first_, p) - rounding_)
        least = min(least.value_or(radius), std::hypot(p.x, p.y));
    return least ? std::optional(max(*least - radius / kWallSamples, 0.0)) : std::nullopt;
  }

  [[nodiscard]] bool has_equal_rectangles() const {
    if (!first_.row->size || !second_.row->size) return false;
    const auto [width, height] = *first_.row->size;
    const Basis<double> axes = pose_of(second_).axes;
    const Point other = axes.to_parent({(*second_.row->size)[0], (*second_.row->size)[1], 0});
    return std::hypot(std::abs(other.x) - width, std::abs(other.y) - height) <= rounding_ &&
           std::abs(axes.x.x * axes.x.y) <= 1e-9;
  }

  [[nodiscard]] Wall flat_walls() const {
    Wall wall;
    add_sides(first_, farthest_level(first_, -1), farthest_level(second_, 1), true, true, wall);
    return wall;
  }

  [[nodiscard]] std::optional<Wall> wide_tube() const {
    const double low = farthest_level(first_, 1), high = farthest_level(second_, -1);
    if (farthest_level_of_face(second_, -1) - farthest_level_of_face(first_, 1) <= rounding_) return std::nullopt;
    const double radius = 1.01 * max(first_.rim, second_.rim);
    const auto plate = [&](const PlacedSurface& surface, double level) {
      return plate_around(surface, first_.pose * Pose{pose_of(surface).axes, {0, 0, first_.leaving * level}}, radius);
    };
    Wall wall{{{plate(first_, low), first_.departure_side()},
               {trimmed(tube(radius, low, high), false, false), 1},
               {plate(second_, high), 1 - first_.departure_side()}}};
    add_sides(first_, farthest_level(first_, -1), low, true, false, wall);
    add_sides(second_, high, farthest_level(second_, 1), false, true, wall);
    return wall;
  }

  [[nodiscard]] std::optional<Wall> round_walls() const {
    const double low = farthest_level(first_, -1), high = farthest_level(second_, 1);
    Wall wall;
    if (std::abs(first_.rim - second_.rim) <= rounding_) {
      add_sides(first_, low, high, true, true, wall);
      return wall;
    }
    const auto [inner, outer] = std::minmax(first_.rim, second_.rim);
    double floor = -kFar<double>, ceiling = kFar<double>;
    for (const Point p : ring_samples(inner, outer)) {
      if (covers(first_, p)) floor = max(floor, level_of(first_, p));
      if (covers(second_, p)) ceiling = min(ceiling, level_of(second_, p));
    }
    if (ceiling - floor <= rounding_) return std::nullopt;
    const double level = std::lerp(floor, ceiling, first_.rim < second_.rim ? kStandOff : 1 - kStandOff);
    const Patch ring = disc_patch(first_.pose * moved_by({0, 0, first_.leaving * level}), outer, inner);
    wall.pieces.push_back({ring, (second_.rim > first_.rim) == (first_.leaving > 0) ? 1 : 0});
    add_sides(first_, low, level, true, false, wall);
    add_sides(second_, level, high, false, true, wall);
    return wall;
  }

 private:
  [[nodiscard]] Pose pose_of(const PlacedSurface& surface) const {
    return &surface == &first_ ? Pose{} : second_in_first_;
  }

  [[nodiscard]] bool covers(const PlacedSurface& surface, Point point) const {
    const Point p = pose_of(surface).to_local(point);
    const auto& size = surface.row->size;
    return size ? max(std::abs(p.x) - (*size)[0] / 2, std::abs(p.y) - (*size)[1] / 2) <= rounding_
                : std::hypot(p.x, p.y) <= surface.rim + rounding_;
  }

  [[nodiscard]] double level_of(const PlacedSurface& surface, Point point) const {
    const Point p = pose_of(surface).to_local(point);
    return level_at(surface, surface.sag(p.x, p.y));
  }

  /// A level that a surface does not pass, going with the light if `way` is 1 and against it if -1.
  [[nodiscard]] double farthest_level_of_face(const PlacedSurface& surface, int way) const {
    return level_at(surface, sag_range(surface.cap()).at(way * first_.leaving > 0 ? 1 : 0));
  }

  /// The same for its rim.
  [[nodiscard]] double farthest_level(const PlacedSurface& surface, int way) const {
    return surface.has_plane_rim() ? level_at(surface, surface.sag(surface.rim)) : farthest_level_of_face(surface, way);
  }

  [[nodiscard]] double level_at(const PlacedSurface& surface, double sag) const {
    return first_.leaving * (pose_of(surface).origin.z + sag);
  }

  /// Adds the cylinder or the four planes that follow the rim of a surface, between two levels.
  void add_sides(const PlacedSurface& surface, double from, double to, bool reaches_first, bool reaches_second,
                 Wall& wall) const {
    if (to - from <= rounding_) return;
    if (!surface.row->size) {
      wall.pieces.push_back({trimmed(tube(surface.rim, from, to), reaches_first, reaches_second), 1});
      return;
    }
    const Point size{(*surface.row->size)[0], (*surface.row->size)[1], 0};
    const Pose middle{pose_of(surface).axes, {0, 0, first_.leaving * (from + to) / 2}};
    for (const Point out : {Point{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}}) {
      const Point up{0, 0, 1}, along = cross(up, out);
      const Pose pose = middle * Pose{{along, up, out}, out * std::abs(dot(size, out) / 2)};
      const Patch side = rectangle_patch(pose, std::abs(dot(size, along)), to - from);
      wall.pieces.push_back({trimmed(side, reaches_first, reaches_second), 0});
    }
  }

  [[nodiscard]] Patch tube(double radius, double from, double to) const {
    return cone_patch(moved_by({0, 0, min(first_.leaving * from, first_.leaving * to)}), radius, radius, to - from);
  }

  /// Ends a piece at those of the two surfaces that it reaches, and takes it to the frame of the lens.
  [[nodiscard]] Patch trimmed(Patch piece, bool reaches_first, bool reaches_second) const {
    const auto end_at = [&](const PlacedSurface& surface, int side) {
      if (!surface.freeform || surface.has_plane_rim()) return;
      Patch cap = surface.cap();
      cap.pose = piece.pose.inverse() * pose_of(surface);
      piece.trims.push_back({std::make_shared<const Patch>(std::move(cap)), side});
    };
    if (reaches_first) end_at(first_, first_.departure_side());
    if (reaches_second) end_at(second_, 1 - first_.departure_side());
    piece.pose = first_.pose * piece.pose;
    return piece;
  }

  const PlacedSurface& first_;
  const PlacedSurface& second_;
  Pose second_in_first_;
  double rounding_;
};

}  // namespace

std::optional<double> sampled_crossing_radius(const PlacedSurface& first, const PlacedSurface& second) {
  return Interspace(first, second).crossing_radius();
}

std::optional<Wall> trimmed_wall(const PlacedSurface& first, const PlacedSurface& second) {
  const Interspace space(first, second);
  if (!first.row->size && !second.row->size) return space.round_walls();
  if (space.has_equal_rectangles()) return space.flat_walls();
  return first.after.index() == 0 ? space.wide_tube() : std::nullopt;
}

}  // namespace fulgor::optics
