// A soup of labelled triangles, and the proof that its labels agree.
#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "core/format.hpp"
#include "core/require.hpp"
#include "geometry/mesh_rows.hpp"
#include "radiance/kernel/survey.hpp"
#include "radiance/volumes/body.hpp"

namespace fulgor::radiance {
namespace {

class SoupMaker {
 public:
  explicit SoupMaker(const Volume& volume) : volume_(volume), soup_(*volume.soup), ids_(volume.regions->ids) {}

  GasBody make() {
    body_.points =
        placed_points(soup_.vertices, volume_.scale, placed_at(volume_.position, volume_.rotation), volume_.origin);
    label_facets();
    check_edges();
    number_of_row_ = finish_mesh(body_, volume_.origin);
    check_nesting();
    return std::move(body_);
  }

 private:
  [[nodiscard]] std::string place() const { return soup_.file.empty() ? volume_.origin.place : soup_.file; }
  [[nodiscard]] std::int64_t id_of(int region) const { return region == 0 ? 0 : ids_[region - 1]; }

  [[noreturn]] void refuse(std::size_t triangle, const std::string& problem, std::string_view cure) const {
    Point middle;
    for (const std::uint32_t corner : soup_.triangles[triangle])
      middle = middle + to_point(soup_.vertices[corner]) * (1. / 3);
    throw InputError(
        place(),
        formatted("triangle {} (counted from 0, about [{:.6g}, {:.6g}, {:.6g}]) has front {} and back {}, but {}",
                  triangle, middle.x, middle.y, middle.z, soup_.front[triangle], soup_.back[triangle], problem),
        cure);
  }

  void label_facets() {
    const Regions& regions = *volume_.regions;
    std::unordered_map<std::int64_t, int> region_of{{0, 0}};
    for (std::size_t i = 0; i < ids_.size(); ++i)
      if (!region_of.emplace(ids_[i], int(i) + 1).second)
        throw InputError(
            i < regions.lines.size() ? formatted("{}:{}", regions.file, regions.lines[i]) : volume_.origin.place,
            ids_[i] == 0 ? "a region has the id 0, which is the outside"
                         : formatted("two regions have the id {}", ids_[i]),
            "Give each an id of its own, other than 0");
    const std::size_t count = soup_.triangles.size();
    require_entries(volume_.origin, "soup", count, 1, kMostTriangles);
    require_entries(volume_.origin, "front", soup_.front.size(), count, count);
    require_entries(volume_.origin, "back", soup_.back.size(), count, count);
    const std::vector<std::uint32_t> same = weld(soup_.vertices);
    for (std::size_t i = 0; i < count; ++i) {
      const auto [a, b, c] = soup_.triangles[i];
      if (std::max({a, b, c}) >= same.size())
        throw InputError(place(), formatted("triangle {} has a vertex that does not exist", i),
                         "Count vertices from 0");
      for (const std::int64_t id : {soup_.front[i], soup_.back[i]})
        if (!region_of.contains(id))
          refuse(i, formatted("there is no region {}", id), "Add it to the regions, or correct the label");
      body_.facets.push_back({{same[a], same[b], same[c]}, region_of[soup_.front[i]], region_of[soup_.back[i]]});
    }
    body_.elements = int(ids_.size());
  }

  /// Round any edge, each region that is entered is also left. The triangle with the most edges where that fails is
  /// the likely fault.
  void check_edges() const {
    struct Side {
      u64 edge, change;
      std::uint32_t triangle;
    };
    std::vector<Side> sides;
    sides.reserve(3 * body_.facets.size());
    for (std::uint32_t i = 0; i < body_.facets.size(); ++i) {
      const Facet& facet = body_.facets[i];
      const u64 change = mix(facet.front) - mix(facet.back);
      for (std::size_t j = 0; j < 3; ++j) {
        const u64 a = facet.corners.at(j);
        const u64 b = facet.corners.at((j + 1) % 3);
        if (a != b) sides.push_back(a < b ? Side{a << 32 | b, change, i} : Side{b << 32 | a, -change, i});
      }
    }
    std::ranges::sort(sides, {}, &Side::edge);
    std::vector<std::uint8_t> faults(body_.facets.size());
    bool has_rim = false;
    for (auto first = sides.begin(), end = first; first != sides.end(); first = end) {
      u64 sum = 0;
      for (; end != sides.end() && end->edge == first->edge; ++end) sum += end->change;
      if (sum == 0) continue;
      has_rim = has_rim || end - first == 1;
      for (auto side = first; side != end; ++side) ++faults[side->triangle];
    }
    const auto worst = std::ranges::max_element(faults);
    if (*worst == 0) return;
    refuse(std::size_t(worst - faults.begin()), formatted("its neighbours disagree at {} of its edges", int(*worst)),
           has_rim ? "Some edge has only one triangle. Close the holes, and let neighbours share their vertices exactly"
                   : "Correct its labels, or its winding: seen from the front, its corners run counterclockwise");
  }

  [[nodiscard]] Point area_normal(const Facet& facet) const {
    const auto [a, b, c] = facet.corners;
    return cross(body_.points[b] - body_.points[a], body_.points[c] - body_.points[a]);
  }

  /// The largest facet of each piece that hangs together, from the largest piece down.
  [[nodiscard]] std::vector<std::uint32_t> one_row_of_each_piece() const {
    std::vector<std::uint32_t> leader(body_.points.size());
    std::iota(leader.begin(), leader.end(), 0);
    const auto leader_of = [&](std::uint32_t point) {
      while (leader[point] != point) point = leader[point] = leader[leader[point]];
      return point;
    };
    for (const Facet& facet : body_.facets)
      for (const std::uint32_t corner : facet.corners) leader[leader_of(corner)] = leader_of(facet.corners[0]);
    struct Part {
      Bounds bounds;
      double area = 0;
      std::uint32_t row = 0;
    };
    std::map<std::uint32_t, Part> parts;
    for (std::uint32_t row = 0; row < body_.facets.size(); ++row) {
      const Facet& facet = body_.facets[row];
      Part& part = parts[leader_of(facet.corners[0])];
      part.bounds.add({body_.points[facet.corners[0]], body_.points[facet.corners[0]]});
      if (const double area = length(area_normal(facet)); area > part.area) part = {part.bounds, area, row};
    }
    std::vector<std::pair<double, std::uint32_t>> sized;
    for (const auto& [first, part] : parts)
      if (part.area > 0) sized.emplace_back(-length(part.bounds.box().half), part.row);
    std::ranges::sort(sized);
    std::vector<std::uint32_t> rows(sized.size());
    std::ranges::transform(sized, rows.begin(), &std::pair<double, std::uint32_t>::second);
    return rows;
  }

  /// A piece can be sound in itself and still name the wrong region about it. A line from it to the outside tells.
  void check_nesting() const {
    std::vector<Simplex<double, 3>> rows;
    rows.reserve(body_.facets.size());
    for (const auto& [corners, front, back] : body_.facets)
      rows.push_back({{{body_.points[corners[0]]}, {body_.points[corners[1]]}, {body_.points[corners[2]]}}});
    MeshRows<double> trees;
    const int root = trees.add_bvh(body_.tree, 0, body_.radius);
    const double tie = 1e-9 * body_.radius;
    for (const std::uint32_t row : one_row_of_each_piece()) {
      const auto& [a, b, c] = rows[row].corners;
      const Point normal = normalized(area_normal(body_.facets[row]));
      // Uneven weights and a slant keep it off the edges of a regular mesh.
      const Line<double> line{a.position * 0.3137 + b.position * 0.3719 + c.position * 0.3144,
                              normalized(normal + Point{0.0713, 0.1171, 0.0937})};
      RegionCount beyond;
      bool is_touched = false;
      cross_facets(trees.nodes.data(), root, rows.data(), line, -2 * tie,
                   [&](double depth, int other, bool from_behind) {
                     const Facet& facet = body_.facets[other];
                     if (depth > tie)
                       beyond.cross(from_behind ? facet.front : facet.back, from_behind ? facet.back : facet.front);
                     is_touched = is_touched || (std::abs(depth) <= tie && std::cmp_not_equal(other, row));
                   });
      if (is_touched || (beyond.is_sound() && std::cmp_equal(beyond.region, body_.facets[row].front))) continue;
      refuse(number_of_row_[row],
             beyond.is_sound()
                 ? formatted("the triangles about it put region {} in front of it", id_of(int(beyond.region)))
                 : "the triangles in front of it do not lead from that region to the outside",
             "Label each side with the region that is really there. Seen from the front, corners run counterclockwise");
    }
  }

  const Volume& volume_;
  const Soup& soup_;
  const std::vector<std::int64_t>& ids_;
  GasBody body_{.form = Form::soup};
  std::vector<std::uint32_t> number_of_row_;
};

}  // namespace

GasBody soup_body(const Volume& volume) { return SoupMaker(volume).make(); }

}  // namespace fulgor::radiance
