#include "geometry/tetrahedra.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <tuple>
#include <utility>

#include "core/format.hpp"
#include "core/words.hpp"
#include "fulgor/error.hpp"
#include "geometry/topology.hpp"

namespace fulgor {
namespace {

using PointList = std::span<const std::uint32_t>;

/// A piece of a face or a cell counts as flat below this share of the mean piece. It allows for points that were
/// stored in single precision.
constexpr double kMinShare = 1e-3;
constexpr std::size_t kMaxApexesTried = 16;

/// A cell's count of corners, and its faces, all wound one way. A triangle repeats its last corner.
struct StandardCell {
  std::size_t corners, face_count;
  std::array<std::array<std::uint8_t, 4>, 6> faces;
};

constexpr std::array<StandardCell, 4> kStandardCells{{
    {4, 0, {}},
    {8, 6, {{{0, 3, 2, 1}, {4, 5, 6, 7}, {0, 1, 5, 4}, {1, 2, 6, 5}, {2, 3, 7, 6}, {3, 0, 4, 7}}}},
    {6, 5, {{{0, 2, 1, 1}, {3, 4, 5, 5}, {0, 1, 4, 3}, {1, 2, 5, 4}, {2, 0, 3, 5}}}},
    {5, 5, {{{0, 3, 2, 1}, {0, 1, 4, 4}, {1, 2, 4, 4}, {2, 3, 4, 4}, {3, 0, 4, 4}}}},
}};

InputError too_many_tetrahedra(std::string_view place) {
  return {place, formatted("the mesh makes more than {} tetrahedra", kMostTetrahedra),
          "Cut away what holds no gas, or resample it on a coarser mesh"};
}

/// Walks CellMesh::corners, and checks what it takes.
class CornerWalk {
 public:
  CornerWalk(const CellMesh& mesh, std::string_view place) : mesh_(mesh), rest_(mesh.corners), place_(place) {}

  /// Calls `visit` with the corners of a standard cell, or with each face of a polyhedron.
  template <class Visit>
  void take_cell(const Visit& visit) {
    const CellKind kind = mesh_.kinds[cell_];
    if (kind > CellKind::polyhedron) fail(formatted("is of the unknown kind {}", int(kind)));
    if (kind != CellKind::polyhedron) {
      visit(take_points(kStandardCells[std::size_t(kind)].corners));
    } else {
      const std::uint32_t faces = take(1)[0];
      if (faces < 4) fail(formatted("is a polyhedron of {} faces", faces));
      for (std::uint32_t i = 0; i < faces; ++i) visit(take_points(take(1)[0]));
    }
    ++cell_;
  }

  [[nodiscard]] std::size_t left() const { return rest_.size(); }

 private:
  [[noreturn]] void fail(const std::string& problem) const {
    throw InputError(place_, formatted("cell {} {}", cell_, problem), "Make the mesh anew. Counts start at 0");
  }

  PointList take(std::size_t count) {
    if (count > rest_.size()) fail("runs past the end of the list of corners");
    return std::exchange(rest_, rest_.subspan(count)).first(count);
  }

  PointList take_points(std::size_t count) {
    const PointList points = take(count);
    for (const std::uint32_t point : points)
      if (point >= mesh_.points.size()) fail(formatted("has point {}, of {}", point, mesh_.points.size()));
    return points;
  }

  const CellMesh& mesh_;
  PointList rest_;
  std::string_view place_;
  std::size_t cell_ = 0;
};

/// Covers a cell with triangles, and joins them to one point. Points are ranked by comparing their positions.
class CellCutter {
 public:
  explicit CellCutter(Tetrahedra& result) : result_(result) {}

  void cut_standard(std::uint32_t cell, CellKind kind, PointList corners) {
    if (kind == CellKind::tetrahedron) {
      add_tetrahedron(cell, {corners[0], corners[1], corners[2], corners[3]});
      return;
    }
    const StandardCell& shape = kStandardCells[std::size_t(kind)];
    for (const auto& [a, b, c, d] : std::span(shape.faces).first(shape.face_count))
      add_face(std::array{corners[a], corners[b], corners[c], corners[d]});
    const std::uint32_t lowest = std::ranges::min(corners, {}, rank());
    if (least_share(at(lowest)) > kMinShare) {
      add_cone(cell, lowest);
      return;
    }

    drop_doubled_triangles();
    rank_corners();
    // The mean point serves nearly every cell, but a dented one may be in sight of its dent alone.
    std::optional<std::uint32_t> apex = lowest;
    double best = least_share(at(lowest));
    const auto consider = [&](std::optional<std::uint32_t> other) {
      const double share = least_share(other ? at(*other) : mean_of(corners_));
      if (best <= kMinShare && share > best) std::tie(apex, best) = std::pair(other, share);
    };
    consider(std::nullopt);
    for (const std::uint32_t corner : corners_) consider(corner);
    if (best < -kMinShare) result_.folded_cells.push_back(cell);
    add_cone(cell, apex ? *apex : add_mean(corners_));
  }

  void add_face(PointList face) {
    corners_.insert(corners_.end(), face.begin(), face.end());
    set_ring(face);
    const std::size_t size = ring_.size();
    if (size < 3) return;
    if (size == 3) {
      triangles_.push_back({ring_[0], ring_[1], ring_[2]});
      return;
    }

    // Both cells of a face now do the same arithmetic, and so choose alike.
    std::ranges::rotate(ring_, std::ranges::min_element(ring_, {}, rank()));
    const bool is_turned = position(ring_.back()) < position(ring_[1]);
    if (is_turned) std::reverse(ring_.begin() + 1, ring_.end());
    const std::uint32_t apex = fan_apex();
    for (std::size_t i = 0, before = size - 1; i < size; before = i++) {
      const std::uint32_t a = ring_[before], b = ring_[i];
      if (!is_same(a, apex) && !is_same(b, apex)) triangles_.push_back({apex, is_turned ? b : a, is_turned ? a : b});
    }
  }

  /// Cuts a polyhedron, once add_face has been called for each of its faces.
  void cut_polyhedron(std::uint32_t cell) {
    rank_corners();
    if (corners_.size() < 4) {
      forget_cell();
      return;
    }
    if (!(least_share(mean_of(corners_)) > kMinShare)) {
      drop_doubled_triangles();
      if (folds_at_an_edge(mean_of(corners_))) result_.folded_cells.push_back(cell);
    }
    add_cone(cell, add_mean(corners_));
  }

 private:
  struct Rank {
    const std::vector<Vector>* points;
    const Vector& operator()(std::uint32_t point) const { return (*points)[point]; }
  };

  [[nodiscard]] Rank rank() const { return {&result_.points}; }
  [[nodiscard]] const Vector& position(std::uint32_t point) const { return result_.points[point]; }
  [[nodiscard]] Point at(std::uint32_t point) const { return to_point(position(point)); }
  [[nodiscard]] bool is_same(std::uint32_t a, std::uint32_t b) const { return position(a) == position(b); }

  [[nodiscard]] Point mean_of(PointList points) const {
    Point sum{};
    for (const std::uint32_t point : points) sum = sum + at(point);
    return sum * (1.0 / double(points.size()));
  }

  std::uint32_t add_mean(const std::vector<std::uint32_t>& points) {
    result_.points.push_back(to_vector(mean_of(points)));
    result_.parents.push_back(points);
    return std::uint32_t(result_.points.size() - 1);
  }

  void rank_corners() {
    std::ranges::sort(corners_, {}, rank());
    corners_.erase(std::ranges::unique(corners_, {}, rank()).begin(), corners_.end());
  }

  /// The face without its edges of no length, and without those that go out and come straight back.
  void set_ring(PointList face) {
    ring_.clear();
    for (const std::uint32_t point : face) {
      if (ring_.size() > 1 && is_same(point, ring_[ring_.size() - 2])) {
        ring_.pop_back();
      } else if (ring_.empty() || !is_same(point, ring_.back())) {
        ring_.push_back(point);
      }
    }
    std::size_t first = 0;
    while (ring_.size() > first + 2) {
      if (is_same(ring_.back(), ring_[first]) || is_same(ring_[ring_.size() - 2], ring_[first])) {
        ring_.pop_back();
      } else if (is_same(ring_.back(), ring_[first + 1])) {
        ++first;
      } else {
        break;
      }
    }
    ring_.erase(ring_.begin(), ring_.begin() + std::ptrdiff_t(first));
  }

  /// The least area in the ring's fan, along `area`, over the mean one. It is negative if the fan folds over.
  [[nodiscard]] double least_fan_share(Point apex, Point area) const {
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0, before = ring_.size() - 1; i < ring_.size(); before = i++) {
      const Point a = at(ring_[before]) - apex, b = at(ring_[i]) - apex;
      if (dot(a, a) > 0 && dot(b, b) > 0) least = std::min(least, dot(cross(a, b), area));
    }
    return least * double(ring_.size()) / dot(area, area);
  }

  /// The apex of a face's fan. It is the lowest point, unless the face is concave or has points along its edges, and
  /// another does better.
  std::uint32_t fan_apex() {
    Point area{};
    for (std::size_t i = 2; i < ring_.size(); ++i)
      area = area + cross(at(ring_[i - 1]) - at(ring_[0]), at(ring_[i]) - at(ring_[0]));
    std::uint32_t apex = ring_[0];
    double best = -std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < std::min(ring_.size(), kMaxApexesTried) && best <= kMinShare; ++i)
      if (const double share = least_fan_share(at(ring_[i]), area); share > best)
        std::tie(apex, best) = std::pair(ring_[i], share);
    const bool needs_mean = best <= kMinShare && least_fan_share(mean_of(ring_), area) > kMinShare;
    return needs_mean ? add_mean(ring_) : apex;
  }

  /// The least volume in the cone, over the mean one. It is negative if the cone folds over, and 0 for a flat cell.
  [[nodiscard]] double least_share(Point apex) const {
    double least = std::numeric_limits<double>::infinity(), most = -least, sum = 0;
    for (const Corners& triangle : triangles_) {
      const Point a = at(triangle[0]) - apex, b = at(triangle[1]) - apex, c = at(triangle[2]) - apex;
      if (dot(a, a) == 0 || dot(b, b) == 0 || dot(c, c) == 0) continue;
      const double volume = dot(cross(a, b), c);
      least = std::min(least, volume);
      most = std::max(most, volume);
      sum += volume;
    }
    if (sum == 0) return most > 0 ? -1 : 0;  // A twisted cell has as much inside out as not.
    return (sum > 0 ? least : most) / sum * double(triangles_.size());
  }

  /// Whether the cone folds over. At each edge, the two triangles must lie on either side of its plane through the
  /// apex, so the test needs no winding.
  [[nodiscard]] bool folds_at_an_edge(Point apex) const {
    std::vector<std::tuple<Vector, Vector, double>> sides;
    double sum = 0;
    for (const Corners& triangle : triangles_) {
      for (std::size_t i = 0; i < 3; ++i) {
        const auto [a, b] = std::ranges::minmax(triangle[i], triangle[(i + 1) % 3], {}, rank());
        const double volume = dot(cross(at(a) - apex, at(b) - apex), at(triangle[(i + 2) % 3]) - apex);
        sides.emplace_back(position(a), position(b), volume);
        sum += std::abs(volume);
      }
    }
    std::ranges::sort(sides);
    const double flat = kMinShare * sum / double(sides.size());
    return std::ranges::adjacent_find(sides, [&](const auto& low, const auto& high) {
             return std::get<0>(low) == std::get<0>(high) && std::get<1>(low) == std::get<1>(high) &&
                    (std::get<2>(low) > flat || std::get<2>(high) < -flat);
           }) != sides.end();
  }

  /// Where a collapsed cell has no thickness, its triangles come in pairs.
  void drop_doubled_triangles() {
    std::vector<std::pair<std::array<Vector, 3>, Corners>> sorted;
    for (const Corners& triangle : triangles_) {
      sorted.push_back({{position(triangle[0]), position(triangle[1]), position(triangle[2])}, triangle});
      std::ranges::sort(sorted.back().first);
    }
    std::ranges::sort(sorted);
    triangles_.clear();
    for (std::size_t i = 0; i < sorted.size(); ++i) {
      if (i + 1 < sorted.size() && sorted[i].first == sorted[i + 1].first) {
        ++i;
      } else {
        triangles_.push_back(sorted[i].second);
      }
    }
  }

  void add_tetrahedron(std::uint32_t cell, std::array<std::uint32_t, 4> corners) {
    std::ranges::sort(corners, {}, rank());
    if (std::ranges::adjacent_find(corners, {}, rank()) != corners.end()) return;
    result_.corners.push_back(corners);
    result_.cell_of.push_back(cell);
  }

  void add_cone(std::uint32_t cell, std::uint32_t apex) {
    for (const auto& [a, b, c] : triangles_)
      if (a != apex) add_tetrahedron(cell, {apex, a, b, c});
    forget_cell();
  }

  void forget_cell() {
    triangles_.clear();
    corners_.clear();
  }

  Tetrahedra& result_;
  std::vector<Corners> triangles_;
  std::vector<std::uint32_t> corners_, ring_;
};

void check_field_sizes(const std::map<std::string, std::vector<double>>& fields, std::size_t count,
                       std::string_view owners, std::string_view place) {
  for (const auto& [name, values] : fields) {
    if (values.size() == count) continue;
    throw InputError(place,
                     formatted("the field {} has {} values, for {} {}", in_quotes(name), values.size(), count, owners),
                     "Give one value for each");
  }
}

}  // namespace

std::vector<double> Tetrahedra::at_points(std::span<const double> field) const {
  std::vector<double> values(field.begin(), field.end());
  values.reserve(points.size());
  for (const auto& sources : parents) {
    // Summed as differences, so that a uniform field stays exactly so.
    double sum = 0;
    for (const std::uint32_t source : sources) sum += field[source] - field[sources[0]];
    values.push_back(field[sources[0]] + sum / double(sources.size()));
  }
  return values;
}

void check_cells(const CellMesh& mesh, std::string_view place) {
  if (mesh.kinds.size() > kMostTetrahedra || mesh.points.size() > 4 * kMostTetrahedra) throw too_many_tetrahedra(place);
  for (std::size_t i = 0; i < mesh.points.size(); ++i) {
    const auto [x, y, z] = mesh.points[i];
    if (std::isfinite(x) && std::isfinite(y) && std::isfinite(z)) continue;
    throw InputError(place, formatted("point {} is at ({}, {}, {})", i, x, y, z), "Give finite coordinates");
  }
  check_field_sizes(mesh.point_fields, mesh.points.size(), "points", place);
  check_field_sizes(mesh.cell_fields, mesh.kinds.size(), "cells", place);
  CornerWalk walk(mesh, place);
  for (std::size_t cell = 0; cell < mesh.kinds.size(); ++cell) walk.take_cell([](PointList /*any*/) {});
  if (walk.left() != 0) {
    throw InputError(place, formatted("{} corners are left after the last cell", walk.left()),
                     "Give a kind for every cell");
  }
}

Tetrahedra tetrahedra_of(const CellMesh& mesh, std::string_view place) {
  check_cells(mesh, place);
  Tetrahedra result{.points = mesh.points};
  CellCutter cutter(result);
  CornerWalk walk(mesh, place);
  for (std::uint32_t cell = 0; cell < mesh.kinds.size(); ++cell) {
    if (const CellKind kind = mesh.kinds[cell]; kind == CellKind::polyhedron) {
      walk.take_cell([&](PointList face) { cutter.add_face(face); });
      cutter.cut_polyhedron(cell);
    } else {
      walk.take_cell([&](PointList corners) { cutter.cut_standard(cell, kind, corners); });
    }
    if (result.corners.size() > kMostTetrahedra) throw too_many_tetrahedra(place);
  }
  return result;
}

}  // namespace fulgor
