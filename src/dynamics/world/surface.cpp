#include "dynamics/world/surface.hpp"

#include "dynamics/world/vectors.hpp"

namespace fulgor::dynamics {
namespace {

/// The sides of a disc or a tube. They stray from the circle by 0.03 % of its radius.
constexpr u32 kSides = 128;

/// A ridge is sharp if the surface turns by more than this sine, about one degree.
constexpr double kSharpTurn = 0.02;

template <class Place>
Mesh grid_of(u32 columns, u32 rows, Place place) {
  Mesh mesh;
  for (u32 row = 0; row < rows; ++row) {
    for (u32 column = 0; column < columns; ++column) {
      mesh.vertices.push_back(to_vector(place(column, row)));
      const u32 here = row * columns + column;
      if (row == 0 || column == 0) continue;
      mesh.triangles.push_back({here, here - columns, here - columns - 1});
      mesh.triangles.push_back({here, here - columns - 1, here - 1});
    }
  }
  return mesh;
}

Mesh grid_of(const Part& part) {
  if (part.kind == PartKind::height_field) {
    const HeightField& field = *part.heights;
    return grid_of(field.columns, field.rows, [&](u32 column, u32 row) {
      return Point{part.size[0] * (column / double(field.columns - 1) - 0.5),
                   part.scale * field.heights[row * field.columns + column],
                   part.size[1] * (row / double(field.rows - 1) - 0.5)};
    });
  }
  if (part.kind == PartKind::rectangle)
    return grid_of(2, 2, [&](u32 x, u32 y) { return Point{part.size[0] * (x - 0.5), part.size[1] * (y - 0.5), 0}; });
  return grid_of(kSides + 1, 2, [&](u32 side, u32 rim) {
    const double turns = double(side % kSides) / kSides;
    if (part.kind == PartKind::tube) return about_z(part.radius, turns, part.length * (rim - 0.5));
    return rim == 0 && part.inner_radius == 0 ? Point{}
                                              : about_z(rim == 0 ? part.inner_radius : part.radius, turns, 0.0);
  });
}

Surface welded(const Mesh& mesh, double scale) {
  Surface surface;
  for (const Vector& vertex : mesh.vertices) surface.vertices.push_back(to_point(vertex) * scale);
  const std::vector<u32> first_at = weld(mesh.vertices);
  for (const auto& [a, b, c] : mesh.triangles) {
    const Point u = surface.vertices[b] - surface.vertices[a];
    const Point v = surface.vertices[c] - surface.vertices[a];
    // Single precision could not tell the plane of a thinner one, and nothing fits through the slit that it leaves.
    if (length(cross(u, v)) > 1e-6 * (squared(u) + squared(v)))
      surface.triangles.push_back({first_at[a], first_at[b], first_at[c]});
  }
  return surface;
}

}  // namespace

std::vector<Point> hull_points_of(const Part& part) {
  std::vector<Point> points;
  points.reserve(part.points.size());
  for (const Vector& point : part.points) points.push_back(to_point(point) * part.scale);
  if (part.mesh)
    for (const Vector& vertex : part.mesh->vertices) points.push_back(to_point(vertex) * part.scale);
  return points;
}

Surface surface_of(const Part& part) {
  return part.kind == PartKind::mesh ? welded(*part.mesh, part.scale) : welded(grid_of(part), 1);
}

std::vector<u32> sharp_edges_of(const Surface& surface) {
  struct Edge {
    std::pair<u32, u32> ends;
    u32 triangle, number;
  };
  const auto corner = [&](const Edge& edge, u32 after) {
    return surface.triangles[edge.triangle].at((edge.number + after) % 3);
  };
  std::vector<Edge> edges;
  for (u32 i = 0; i < 3 * surface.triangles.size(); ++i) {
    Edge& edge = edges.emplace_back(Edge{{}, i / 3, i % 3});
    edge.ends = {min(corner(edge, 0), corner(edge, 1)), max(corner(edge, 0), corner(edge, 1))};
  }
  std::ranges::sort(edges, {}, &Edge::ends);

  const auto inwards = [&](const Edge& edge) {
    const Point start = surface.vertices[edge.ends.first];
    return normalized(
        across(surface.vertices[corner(edge, 2)] - start, normalized(surface.vertices[edge.ends.second] - start)));
  };
  std::vector<u32> sharp(surface.triangles.size(), 0b111111);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const Edge& edge = edges[i];
    const Point own = inwards(edge);
    const Point front = normalized(cross(surface.vertices[corner(edge, 1)] - surface.vertices[corner(edge, 0)], own));
    constexpr std::size_t kMaxFellows = 4;
    for (std::size_t j = i - min(i, kMaxFellows); j < min(i + kMaxFellows + 1, edges.size()); ++j) {
      if (edges[j].ends != edge.ends) continue;
      const Point beyond = inwards(edges[j]);
      const double rise = dot(beyond, front);
      const double least_rise = dot(beyond, own) < 0 ? -kSharpTurn : kSharpTurn;
      if (rise > least_rise) sharp[edge.triangle] &= ~(1U << edge.number);
      if (-rise > least_rise) sharp[edge.triangle] &= ~(8U << edge.number);
    }
  }
  return sharp;
}

}  // namespace fulgor::dynamics
