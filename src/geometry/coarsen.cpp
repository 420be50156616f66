#include "geometry/coarsen.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

namespace fulgor {
namespace {

/// Vertex clustering: Rossignac and Borrel (1993), "Multi-resolution 3D approximations for rendering complex scenes".
/// The grid has `side` cells along each edge of `bounds`, so that a thin plate keeps its thickness.
Triangulation clustered(const Triangulation& mesh, const Bounds& bounds, std::uint64_t side) {
  const auto step = [&](double value, double low, double high) {
    return high > low ? min(std::uint64_t((value - low) / (high - low) * double(side)), side - 1) : 0;
  };
  const auto [low, high] = bounds;
  Triangulation made;
  std::unordered_map<std::uint64_t, std::uint32_t> cells;
  std::vector<std::uint32_t> merged, counts;
  merged.reserve(mesh.vertices.size());
  for (const Point p : mesh.vertices) {
    const std::uint64_t cell =
        (step(p.x, low.x, high.x) * side + step(p.y, low.y, high.y)) * side + step(p.z, low.z, high.z);
    const auto [found, is_new] = cells.try_emplace(cell, counts.size());
    if (is_new) made.vertices.emplace_back(), counts.push_back(0);
    Point& mean = made.vertices[found->second];
    mean = mean + (p - mean) * (1.0 / ++counts[found->second]);
    merged.push_back(found->second);
  }
  std::set<Corners> seen;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const auto [a, b, c] = mesh.triangles[i];
    const Corners corners{merged[a], merged[b], merged[c]};
    Corners sorted = corners;
    std::ranges::sort(sorted);
    if (sorted[0] == sorted[1] || sorted[1] == sorted[2] || !seen.insert(sorted).second) continue;
    made.triangles.push_back(corners);
    made.face_of.push_back(mesh.face_of[i]);
  }
  return made;
}

}  // namespace

Triangulation coarsened(const Triangulation& mesh, std::size_t most) {
  Bounds bounds;
  for (const Point vertex : mesh.vertices) bounds.add({vertex, vertex});
  for (double side = std::sqrt(double(most) / 2);;) {
    Triangulation made = clustered(mesh, bounds, std::uint64_t(max(side, 2.0)));
    if (made.triangles.size() <= most || side < 3) return made;
    side *= 0.95 * std::sqrt(double(most) / double(made.triangles.size()));
  }
}

}  // namespace fulgor
