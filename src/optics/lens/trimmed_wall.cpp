#include "optics/lens/trimmed_wall.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/cap.hpp"

namespace fulgor::optics {
namespace {

constexpr int kWallSamples = 64;

/// Points of the xy plane between two radii.
std::vector<Point> ring_samples(double from, double to) {
  std::vector<Point> points;
  for (int ring = 0; ring <= kWallSamples; ++ring)
    for (int step = 0; step < kWallSamples; ++step)
      points.push_back(about_z(std::lerp(from, to, double(ring) / kWallSamples), double(step) / kWallSamples, 0.0));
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
      : first_(first), second_(second), rounding_(1e-9 * first.rim) {}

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

  [[nodiscard]] std::optional<Wall> flat_walls() const {
    if (!first_.row->size || !second_.row->size) return std::nullopt;
    const Point size{(*first_.row->size)[0], (*first_.row->size)[1], 0};
    const Point other = pose_of(second_).axes.to_parent({(*second_.row->size)[0], (*second_.row->size)[1], 0});
    const Point turned = pose_of(second_).axes.x;
    if (std::hypot(std::abs(other.x) - size.x, std::abs(other.y) - size.y) > rounding_ ||
        std::abs(turned.x * turned.y) > 1e-9)
      return std::nullopt;
    const double low = farthest_level(first_, -1), high = farthest_level(second_, 1);
    Wall wall;
    for (const Point out : {Point{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}}) {
      const Point up{0, 0, 1}, along = cross(up, out);
      const Pose pose{{along, up, out}, out * std::abs(dot(size, out) / 2) + up * (first_.leaving * (low + high) / 2)};
      if (high - low > rounding_)
        wall.pieces.push_back({trimmed(rectangle_patch(pose, std::abs(dot(size, along)), high - low), true, true), 0});
    }
    return wall;
  }

  [[nodiscard]] std::optional<Wall> round_walls() const {
    const double low = farthest_level(first_, -1), high = farthest_level(second_, 1);
    if (std::abs(first_.rim - second_.rim) <= rounding_)
      return Wall{{{trimmed(tube(first_.rim, low, high), true, true), 1}}};
    const auto [inner, outer] = std::minmax(first_.rim, second_.rim);
    double floor = -kFar<double>, ceiling = kFar<double>;
    for (const Point p : ring_samples(inner, outer)) {
      if (covers(first_, p)) floor = max(floor, level_of(first_, p));
      if (covers(second_, p)) ceiling = min(ceiling, level_of(second_, p));
    }
    if (ceiling - floor <= rounding_) return std::nullopt;
    const double level = (floor + ceiling) / 2;
    const Patch ring = disc_patch(first_.pose * moved_by({0, 0, first_.leaving * level}), outer, inner);
    return Wall{{{trimmed(tube(first_.rim, low, level), true, false), 1},
                 {ring, (second_.rim > first_.rim) == (first_.leaving > 0) ? 1 : 0},
                 {trimmed(tube(second_.rim, level, high), false, true), 1}}};
  }

 private:
  [[nodiscard]] Pose pose_of(const PlacedSurface& surface) const { return first_.pose.inverse() * surface.pose; }

  [[nodiscard]] bool covers(const PlacedSurface& surface, Point point) const {
    const Point p = pose_of(surface).to_local(point);
    const auto& size = surface.row->size;
    return size ? max(std::abs(p.x) - (*size)[0] / 2, std::abs(p.y) - (*size)[1] / 2) <= rounding_
                : std::hypot(p.x, p.y) <= surface.rim + rounding_;
  }

  [[nodiscard]] double level_of(const PlacedSurface& surface, Point point) const {
    const Pose pose = pose_of(surface);
    const Point p = pose.to_local(point);
    return first_.leaving * (pose.origin.z + surface.sag(p.x, p.y));
  }

  /// A level that the rim of a surface does not pass, going with the light if `way` is 1 and against it if -1.
  [[nodiscard]] double farthest_level(const PlacedSurface& surface, int way) const {
    const auto [least, most] = sag_range(surface.cap());
    const double sag = surface.has_plane_rim() ? surface.sag(surface.rim) : way * first_.leaving > 0 ? most : least;
    return first_.leaving * (pose_of(surface).origin.z + sag);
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
  double rounding_;
};

}  // namespace

std::optional<double> sampled_crossing_radius(const PlacedSurface& first, const PlacedSurface& second) {
  return Interspace(first, second).crossing_radius();
}

std::optional<Wall> trimmed_wall(const PlacedSurface& first, const PlacedSurface& second) {
  const Interspace space(first, second);
  return first.row->size || second.row->size ? space.flat_walls() : space.round_walls();
}

}  // namespace fulgor::optics
