// Quickhull, with the points on a fine grid, so that which side of a plane one lies on is decided exactly.
// Barber, Dobkin and Huhdanpaa (1996), "The Quickhull algorithm for convex hulls".
#include "dynamics/world/hull.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <ranges>
#include <set>
#include <utility>

#include "dynamics/kernel/rotation.hpp"
#include "geometry/box.hpp"

namespace fulgor::dynamics {
namespace {

__extension__ using Exact = __int128;

constexpr double kGridSteps = 1 << 30;
constexpr double kFlush = 100;  ///< A point within this many steps of a facet is on it.

class HullBuilder {
 public:
  explicit HullBuilder(std::span<const Point> points) : points_(points) {
    Bounds bounds;
    for (const Point point : points) bounds.add({point, point});
    step_ = length(bounds.high - bounds.low) / kGridSteps;
    for (const Point point : points) {
      const Point steps = (point - bounds.low) * (step_ > 0 ? 1 / step_ : 0);
      grid_.push_back({std::llround(steps.x), std::llround(steps.y), std::llround(steps.z)});
    }
  }

  /// Starts the hull with a tetrahedron. Returns false if the points span none.
  bool start() {
    if (points_.size() < 4) return false;
    std::vector<u32> everyone(points_.size());
    std::iota(everyone.begin(), everyone.end(), 0);
    const auto farthest = [&](auto distance) {
      return std::ranges::max(everyone, {}, [&](u32 i) { return distance(points_[i]); });
    };
    const u32 a = farthest([&](Point p) { return squared(p - points_[0]); });
    u32 b = farthest([&](Point p) { return squared(p - points_[a]); });
    const Point edge = points_[b] - points_[a];
    u32 c = farthest([&](Point p) { return squared(cross(p - points_[a], edge)); });
    const Point normal = cross(edge, points_[c] - points_[a]);
    const u32 d = farthest([&](Point p) { return std::abs(dot(p - points_[a], normal)); });
    const double thickness = dot(points_[d] - points_[a], normal);
    if (length(normal) <= 1e-5 * squared(edge) || std::abs(thickness) <= 1e-5 * length(edge) * length(normal))
      return false;
    if (thickness > 0) std::swap(b, c);
    add_facets({{a, b, c}, {b, a, d}, {c, b, d}, {a, c, d}}, everyone);
    return true;
  }

  /// Takes the farthest point first, so that a hull which is cut short is still a good one.
  ConvexHull finish(std::size_t most_vertices) {
    ConvexHull hull;
    const auto can_grow = [&] { return worst().greatest_height > kFlush && facets_.size() / 2 + 2 < most_vertices; };
    do {
      while (can_grow()) add_vertex(worst().highest);
      // A point may be flush with the facet that lists it, and yet far above an older one.
      std::vector<u32> outside;
      for (Facet& facet : facets_) std::ranges::copy(std::exchange(facet.above, {}), std::back_inserter(outside));
      assign(outside, facets_);
    } while (can_grow());
    if (worst().greatest_height > kFlush) hull.left_out = worst().greatest_height * step_;
    std::map<u32, u32> numbers;
    for (const Facet& facet : facets_) {
      Corners& triangle = hull.triangles.emplace_back(facet.corners);
      for (u32& corner : triangle) {
        if (numbers.try_emplace(corner, hull.vertices.size()).second) hull.vertices.push_back(points_[corner]);
        corner = numbers[corner];
      }
    }
    return hull;
  }

 private:
  struct Facet {
    Corners corners;
    Vec3<Exact> normal;
    double normal_length;
    std::vector<u32> above;
    u32 highest = 0;
    double greatest_height = 0;
  };

  [[nodiscard]] Vec3<Exact> from(u32 origin, u32 point) const {
    const auto [x, y, z] = grid_[point] - grid_[origin];
    return {x, y, z};
  }
  [[nodiscard]] double height(const Facet& facet, u32 point) const {
    return double(dot(facet.normal, from(facet.corners[0], point))) / facet.normal_length;
  }

  [[nodiscard]] const Facet& worst() const { return *std::ranges::max_element(facets_, {}, &Facet::greatest_height); }

  void add_facets(const std::vector<Corners>& triangles, const std::vector<u32>& candidates) {
    const std::size_t first = facets_.size();
    for (const Corners& corners : triangles) {
      const Vec3<Exact> normal = cross(from(corners[0], corners[1]), from(corners[0], corners[2]));
      facets_.push_back({corners, normal, length(Point{double(normal.x), double(normal.y), double(normal.z)})});
    }
    assign(candidates, std::span(facets_).subspan(first));
  }

  /// Gives each point to the facet that it is highest above, if any.
  void assign(const std::vector<u32>& points, std::span<Facet> facets) const {
    for (const u32 point : points) {
      Facet* best = nullptr;
      double greatest = 0;
      for (Facet& facet : facets)
        if (const double above = height(facet, point); above > greatest) greatest = above, best = &facet;
      if (best == nullptr) continue;
      best->above.push_back(point);
      if (greatest > best->greatest_height) best->greatest_height = greatest, best->highest = point;
    }
  }

  void add_vertex(u32 apex) {
    const auto seen = std::ranges::stable_partition(facets_, [&](const Facet& f) { return height(f, apex) <= 0; });
    std::set<std::pair<u32, u32>> edges;
    std::vector<u32> orphans;
    for (const Facet& facet : seen) {
      for (std::size_t i = 0; i < 3; ++i) edges.emplace(facet.corners.at(i), facet.corners.at((i + 1) % 3));
      orphans.insert(orphans.end(), facet.above.begin(), facet.above.end());
    }
    facets_.erase(seen.begin(), seen.end());
    std::vector<Corners> cone;
    for (const auto& [a, b] : edges)
      if (!edges.contains({b, a})) cone.push_back({a, b, apex});
    add_facets(cone, orphans);
  }

  std::span<const Point> points_;
  double step_;
  std::vector<Vec3<long long>> grid_;
  std::vector<Facet> facets_;
};

/// Puts the corners in order round the face, and drops those that add no area or are too many.
void tidy(ConvexHull::Face& face, std::size_t most_corners) {
  std::vector<Point>& corners = face.corners;
  const Point middle = std::accumulate(corners.begin(), corners.end(), Point{}) * (1.0 / double(corners.size()));
  const Basis<double> axes = basis_about(face.normal);
  std::ranges::sort(corners, {}, [&](Point p) { return std::atan2(dot(p - middle, axes.y), dot(p - middle, axes.x)); });
  const auto ear = [&](std::size_t i) {
    const std::size_t count = corners.size();
    return dot(cross(corners[i] - corners[(i + count - 1) % count], corners[(i + 1) % count] - corners[i]),
               face.normal);
  };
  while (corners.size() > 3) {
    const std::size_t least = std::ranges::min(std::views::iota(std::size_t(0), corners.size()), {}, ear);
    if (corners.size() <= most_corners && ear(least) > 1e-6 * squared(corners[least] - middle)) break;
    corners.erase(corners.begin() + std::ptrdiff_t(least));
  }
}

}  // namespace

std::vector<ConvexHull::Face> ConvexHull::faces(std::size_t most_corners) const {
  const auto area_vector = [&](const Corners& t) {
    return cross(vertices[t[1]] - vertices[t[0]], vertices[t[2]] - vertices[t[0]]);
  };
  std::vector<Corners> by_area = triangles;
  std::ranges::stable_sort(by_area, std::greater(), [&](const Corners& t) { return squared(area_vector(t)); });
  std::vector<Face> faces;
  std::vector<std::set<u32>> members;
  for (const Corners& triangle : by_area) {
    if (squared(area_vector(triangle)) <= 1e-14 * squared(area_vector(by_area[0]))) break;
    const Point normal = normalized(area_vector(triangle));
    const auto same =
        std::ranges::find_if(faces, [&](const Face& face) { return length(face.normal - normal) < 2e-3; });
    const auto index = std::size_t(same - faces.begin());
    if (same == faces.end()) faces.push_back({normal}), members.emplace_back();
    for (const u32 corner : triangle)
      if (members[index].insert(corner).second) faces[index].corners.push_back(vertices[corner]);
  }
  for (Face& face : faces) tidy(face, most_corners);
  return faces;
}

std::optional<ConvexHull> convex_hull(std::span<const Point> points, std::size_t most_vertices) {
  HullBuilder builder(points);
  return builder.start() ? std::optional(builder.finish(most_vertices)) : std::nullopt;
}

}  // namespace fulgor::dynamics
