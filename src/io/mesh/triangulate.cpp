#include "io/mesh/triangulate.hpp"

#include <algorithm>
#include <vector>

#include "geometry/pose.hpp"

namespace fulgor {
namespace {

/// Ear clipping, by Meisters' theorem: a simple polygon has a corner whose triangle lies wholly inside it.
class EarClipper {
 public:
  /// `area` is the polygon's area vector, of any length. Turns are measured about it.
  EarClipper(std::span<const Vector> vertices, std::span<const std::array<std::uint32_t, 3>> fan, Point area)
      : normal_(area * (1 / length(area))) {
    const std::size_t count = fan.size() + 2;
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t vertex = i < 2 ? fan[0][i] : fan[i - 2][2];
      corners_.push_back({to_point(vertices[vertex]), vertex, (i + count - 1) % count, (i + 1) % count});
    }
    for (std::size_t i = 0; i < count; ++i)
      if (turn_at(i) <= kStraight) reflex_.push_back(i);
  }

  bool clip(std::span<std::array<std::uint32_t, 3>> triangles) {
    bool is_simple = true;
    std::size_t at = 1;
    for (auto& triangle : triangles) {
      at = find_ear(at);
      is_simple = is_simple && turn_at(at) > -1e3 * kStraight;
      Corner &before = corners_[corners_[at].previous], &after = corners_[corners_[at].next];
      triangle = {before.vertex, corners_[at].vertex, after.vertex};
      before.next = corners_[at].next;
      after.previous = corners_[at].previous;
      before.may_be_ear = after.may_be_ear = true;
      if (!reflex_.empty()) std::erase(reflex_, at);
      at = after.next;  // Passing over one corner avoids a fan of slivers.
    }
    return is_simple;
  }

 private:
  /// Sine of the angle below which three corners count as lying in a line.
  static constexpr double kStraight = 1e-6;

  struct Corner {
    Point position;
    std::uint32_t vertex;
    std::size_t previous, next;
    bool may_be_ear = true;  ///< The answer changes only when a neighbour is clipped.
  };

  /// Sine of the angle by which the way from `a` through `b` to `c` turns left. 0 if two neighbours coincide.
  [[nodiscard]] double turn(Point a, Point b, Point c) const {
    const double lengths = length(b - a) * length(c - b);
    return lengths > 0 ? dot(cross(b - a, c - b), normal_) / lengths : 0;
  }

  [[nodiscard]] double turn_at(std::size_t i) const {
    const Corner& corner = corners_[i];
    return turn(corners_[corner.previous].position, corner.position, corners_[corner.next].position);
  }

  /// Only a corner that is not convex can be the first to enter a triangle. One that coincides with a corner of the
  /// triangle does not: a polygon reaches its holes along such doubled edges.
  [[nodiscard]] bool is_ear(std::size_t i) const {
    const Point a = corners_[corners_[i].previous].position, b = corners_[i].position,
                c = corners_[corners_[i].next].position;
    return turn_at(i) > kStraight && std::ranges::none_of(reflex_, [&](std::size_t other) {
             const Point p = corners_[other].position;
             return turn(c, a, p) >= -kStraight && turn(a, b, p) >= -kStraight && turn(b, c, p) >= -kStraight &&
                    length(p - a) * length(p - b) * length(p - c) > 0;
           });
  }

  /// With no ear left, it gives the straightest corner, whose triangle does the least harm.
  std::size_t find_ear(std::size_t start) {
    std::size_t at = start;
    do {
      if (corners_[at].may_be_ear && is_ear(at)) return at;
      corners_[at].may_be_ear = false;
      at = corners_[at].next;
    } while (at != start);
    std::size_t straightest = start;
    for (at = corners_[start].next; at != start; at = corners_[at].next)
      if (std::abs(turn_at(at)) < std::abs(turn_at(straightest))) straightest = at;
    return straightest;
  }

  Point normal_;
  std::vector<Corner> corners_;
  std::vector<std::size_t> reflex_;  ///< The remaining corners that were not convex at the start.
};

}  // namespace

bool triangulate(std::span<const Vector> vertices, std::span<std::array<std::uint32_t, 3>> triangles) {
  const auto area_of = [&](const std::array<std::uint32_t, 3>& corners) {
    const Point first = to_point(vertices[corners[0]]);
    return cross(to_point(vertices[corners[1]]) - first, to_point(vertices[corners[2]]) - first);
  };
  if (triangles.size() == 2 && dot(area_of(triangles[0]), area_of(triangles[1])) > 0) return true;
  Point area{};
  for (const auto& triangle : triangles) area = area + area_of(triangle);
  if (length(area) > 0) return EarClipper(vertices, triangles, area).clip(triangles);
  // Either it is a line, or it has two loops whose areas cancel.
  return std::ranges::none_of(triangles, [&](const auto& triangle) { return length(area_of(triangle)) > 0; });
}

}  // namespace fulgor
