#include "dynamics/world/shapes.hpp"

#include "core/format.hpp"
#include "core/words.hpp"
#include "dynamics/world/check.hpp"
#include "dynamics/world/mass.hpp"
#include "dynamics/world/surface.hpp"

namespace fulgor::dynamics {
namespace {

/// A part that has passed every check, with its hull or its triangles.
struct Cut {
  const Part* part;
  std::optional<ConvexHull> hull;
  std::optional<Surface> surface;

  [[nodiscard]] bool is_solid() const { return hull || !surface; }
  [[nodiscard]] Bulk bulk() const {
    return (hull ? bulk_of(*hull) : bulk_of(*part)).placed(to_rotation(part->orientation), to_point(part->position));
  }
};

ConvexHull hull_of(const Part& part) {
  const std::vector<Point> points = hull_points_of(part);
  std::optional<ConvexHull> hull = convex_hull(points, kMostHullVertices);
  if (!hull || bulk_of(*hull).volume < std::pow(kMinLength, 3))
    throw InputError(part.origin.of(part.mesh ? "file" : "points"),
                     formatted("the hull of {} points is flat, and so has no volume", points.size()),
                     "Give four or more points that are not in one plane, or use a thin box");
  return *hull;
}

/// A closed surface is convex if it holds all that its hull does.
std::optional<ConvexHull> hull_if_convex(const Surface& surface) {
  if (find_flaw(surface.triangles, surface.vertices.size())) return std::nullopt;
  std::vector<Point> used;
  for (const Corners& triangle : surface.triangles)
    for (const u32 corner : triangle) used.push_back(surface.vertices[corner]);
  std::optional<ConvexHull> hull = convex_hull(used, kMostHullVertices);
  if (!hull || std::abs(volume_of(surface.triangles, surface.vertices)) < 0.999 * bulk_of(*hull).volume)
    return std::nullopt;
  return hull;
}

Cut cut_of(const Part& part) {
  check(part);
  if (part.kind == PartKind::hull) return {&part, hull_of(part)};
  if (part.kind < PartKind::hull) return {&part};
  Surface surface = surface_of(part);
  if (surface.triangles.empty())
    throw InputError(part.origin.of("file"), "the surface has no triangle with an area", "Check its size and scale");
  return {&part, part.kind == PartKind::mesh ? hull_if_convex(surface) : std::nullopt, std::move(surface)};
}

Piece placed_piece(const Part& part, PieceKind kind, Point centre) {
  const Rotation<double> turn = to_rotation(part.orientation);
  return {.turn = narrowed(turn), .centre = narrowed(to_point(part.position) + turn(centre)), .kind = kind};
}

Piece plain_piece(const Part& part) {
  Piece piece = placed_piece(part, PieceKind(part.kind), {});
  const auto radius = float(part.radius);
  const float end = part.kind == PartKind::sphere ? 0 : float(part.length / 2);
  if (part.kind == PartKind::box) {
    piece.half = narrowed(Point{part.size[0], part.size[1], part.size[2]} * 0.5);
    piece.outer_radius = length(piece.half);
  } else {
    piece.half = {radius, radius, part.kind == PartKind::cylinder ? end : end + radius};
    piece.outer_radius = part.kind == PartKind::cylinder ? std::hypot(radius, end) : end + radius;
  }
  piece.inner_radius = std::min({piece.half.x, piece.half.y, piece.half.z});
  return piece;
}

Range add_vertices(ShapeTable& table, std::span<const Point> points, Point centre, Piece& piece) {
  const int first = int(table.vertices.size());
  for (const Point point : points) {
    const Float3 vertex = table.vertices.emplace_back(narrowed(point - centre));
    piece.half = most(piece.half, absolute(vertex));
    piece.outer_radius = max(piece.outer_radius, length(vertex));
  }
  return {first, int(table.vertices.size())};
}

Piece hull_piece(ShapeTable& table, const Part& part, const ConvexHull& hull) {
  const Point centre = bulk_of(hull).centre();
  Piece piece = placed_piece(part, PieceKind::hull, centre);
  piece.vertices = add_vertices(table, hull.vertices, centre, piece);
  piece.inner_radius = piece.outer_radius;
  piece.faces.first = int(table.faces.size());
  for (const auto& [normal, corners] : hull.faces(kMaxCorners)) {
    const auto offset = float(dot(normal, corners[0] - centre));
    table.faces.push_back({narrowed(normal), offset, add_vertices(table, corners, centre, piece)});
    piece.inner_radius = min(piece.inner_radius, offset);
  }
  piece.faces.end = int(table.faces.size());
  return piece;
}

void add_solid(ShapeTable& table, const Cut& cut) {
  table.pieces.push_back(cut.hull ? hull_piece(table, *cut.part, *cut.hull) : plain_piece(*cut.part));
}

// The vertices are turned here, so that the bounding box of each triangle is tight.
void add_triangles(ShapeTable& table, const Part& part, const Surface& surface) {
  const std::vector<u32> sharp_edges = sharp_edges_of(surface);
  const Rotation<double> turn = to_rotation(part.orientation);
  for (std::size_t i = 0; i < sharp_edges.size(); ++i) {
    std::array<Point, 3> corners;
    std::ranges::transform(surface.triangles[i], corners.begin(),
                           [&](u32 corner) { return to_point(part.position) + turn(surface.vertices[corner]); });
    Piece piece{.centre = narrowed((corners[0] + corners[1] + corners[2]) * (1.0 / 3)),
                .kind = PieceKind::triangle,
                .inner_radius = kFar<float>,
                .sharp_edges = sharp_edges[i]};
    piece.vertices = add_vertices(table, corners, widened(piece.centre), piece);
    table.pieces.push_back(piece);
  }
}

void weigh(ShapeRow& row, const std::vector<Cut>& cuts, std::span<const Piece> pieces) {
  Bulk bulk;
  for (const Cut& cut : cuts) bulk += cut.bulk();
  const PrincipalAxes axes = principal_axes(bulk);
  row.principal = narrowed(axes.turn);
  row.centre = narrowed(bulk.centre());
  row.moments = narrowed(axes.moments);
  row.volume = bulk.volume;
  for (const Piece& piece : pieces) {
    row.outer_radius = max(row.outer_radius, length(piece.centre - row.centre) + piece.outer_radius);
    row.inner_radius = max(row.inner_radius, piece.inner_radius);
  }
}

}  // namespace

ShapeId ShapeTable::add(std::span<const Part> parts, Diagnostics& diagnostics) {
  if (parts.empty()) throw InputError("", "a compound has no parts", "Give it one or more");
  std::vector<Cut> cuts;
  std::size_t count = pieces.size();
  for (const Part& part : parts) {
    const Cut& cut = cuts.emplace_back(cut_of(part));
    count += cut.surface ? cut.surface->triangles.size() + 1 : 1;
    if (count > kMostBodies)
      throw InputError(part.origin.place, formatted("the shapes have over {} parts and triangles", kMostBodies),
                       "Use coarser meshes");
  }

  ShapeRow row{.surface{int(pieces.size())}};
  for (const Cut& cut : cuts) cut.surface ? add_triangles(*this, *cut.part, *cut.surface) : add_solid(*this, cut);
  row.surface.end = int(pieces.size());
  if (std::ranges::all_of(cuts, &Cut::is_solid)) {
    row.solid = row.surface;
    if (std::ranges::any_of(cuts, [](const Cut& cut) { return cut.surface.has_value(); })) {
      for (const Cut& cut : cuts) add_solid(*this, cut);
      row.solid = {row.surface.end, int(pieces.size())};
    }
    weigh(row, cuts, std::span(pieces).subspan(row.solid.first, row.solid.size()));
    for (const Cut& cut : cuts)
      if (cut.hull && cut.hull->left_out > 0)
        diagnostics.warn(cut.part->origin.place,
                         formatted("As a solid, this shape is a hull of {} vertices, up to {:.2g} m smaller.",
                                   kMostHullVertices, cut.hull->left_out),
                         "Give it fewer vertices, or split it into parts.");
  }
  rows.push_back(row);
  return {u32(rows.size() - 1)};
}

}  // namespace fulgor::dynamics
