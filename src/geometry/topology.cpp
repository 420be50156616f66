#include "geometry/topology.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/kernel/random.hpp"
#include "core/units.hpp"

namespace fulgor {

std::vector<std::uint32_t> weld(const std::vector<Vector>& vertices) {
  constexpr std::uint32_t kFree = ~0U;
  std::vector<std::uint32_t> slots(std::bit_ceil(2 * vertices.size()), kFree);
  std::vector<std::uint32_t> first(vertices.size());
  for (std::uint32_t i = 0; i < vertices.size(); ++i) {
    u64 slot = 0;
    for (const double coordinate : vertices[i]) slot = mix(slot ^ bits_of(coordinate + 0.0));  // -0 is 0.
    for (slot &= slots.size() - 1; slots[slot] != kFree && vertices[slots[slot]] != vertices[i];)
      slot = (slot + 1) & (slots.size() - 1);
    if (slots[slot] == kFree) slots[slot] = i;
    first[i] = slots[slot];
  }
  return first;
}

// In a closed mesh every edge that leaves a vertex also comes back to it, so hashes of the neighbours cancel.
std::optional<Flaw> find_flaw(std::span<const Corners> triangles, std::size_t vertex_count) {
  std::vector<u64> balance(vertex_count);
  std::vector<u64> parity(vertex_count);
  for (const Corners& corners : triangles) {
    for (int i = 0; i < 3; ++i) {
      const u64 next = mix(corners[(i + 1) % 3] + 1);
      const u64 previous = mix(corners[(i + 2) % 3] + 1);
      balance[corners[i]] += next - previous;
      parity[corners[i]] ^= next ^ previous;
    }
  }
  for (const std::vector<u64>* sums : {&parity, &balance}) {
    const auto found = std::ranges::find_if(*sums, [](u64 sum) { return sum != 0; });
    if (found != sums->end()) return Flaw{std::uint32_t(found - sums->begin()), sums == &parity};
  }
  return std::nullopt;
}

bool is_one_piece(std::span<const Corners> triangles, std::size_t vertex_count) {
  std::vector<std::uint32_t> leader(vertex_count);
  std::iota(leader.begin(), leader.end(), 0);
  const auto leader_of = [&](std::uint32_t vertex) {
    while (leader[vertex] != vertex) vertex = leader[vertex] = leader[leader[vertex]];
    return vertex;
  };
  for (const auto& [a, b, c] : triangles) {
    for (const std::uint32_t other : {b, c}) {
      const auto [low, high] = std::minmax({leader_of(a), leader_of(other)});
      leader[high] = low;
    }
  }
  return std::ranges::all_of(triangles,
                             [&](const Corners& each) { return leader_of(each[0]) == leader_of(triangles[0][0]); });
}

double volume_of(std::span<const Corners> triangles, std::span<const Point> vertices) {
  double volume = 0;
  for (const auto& [a, b, c] : triangles) volume += dot(vertices[a], cross(vertices[b], vertices[c])) / 6;
  return volume;
}

std::vector<std::array<Point, 3>> smoothed_normals(std::span<const Corners> triangles, std::span<const Point> vertices,
                                                   double crease_angle) {
  struct Fan {
    Point first, sum;
    int next;  ///< Another fan of the same vertex, or -1.
  };
  const double least_cosine = std::cos(radians(crease_angle));
  std::vector<Fan> fans;
  std::vector<int> fans_of(vertices.size(), -1);
  std::vector<int> fan_of_corner;
  for (const Corners& corners : triangles) {
    for (int i = 0; i < 3; ++i) {
      const Point u = vertices[corners[(i + 1) % 3]] - vertices[corners[i]];
      const Point v = vertices[corners[(i + 2) % 3]] - vertices[corners[i]];
      const Point normal = cross(u, v);
      int fan = fans_of[corners[i]];
      while (fan >= 0 && !(dot(fans[fan].first, normal) >= least_cosine * length(normal))) fan = fans[fan].next;
      if (fan < 0) {
        fans.push_back({normalized(normal), {}, fans_of[corners[i]]});
        fan = fans_of[corners[i]] = int(fans.size()) - 1;
      }
      // These weights are exact on a sphere: Max (1999), "Weights for computing vertex normals from facet normals".
      fans[fan].sum = fans[fan].sum + normal * (1 / (dot(u, u) * dot(v, v)));
      fan_of_corner.push_back(fan);
    }
  }
  std::vector<std::array<Point, 3>> normals(triangles.size());
  for (std::size_t i = 0; i < fan_of_corner.size(); ++i)
    normals[i / 3].at(i % 3) = normalized(fans[fan_of_corner[i]].sum);
  return normals;
}

}  // namespace fulgor
