#include "optics/detectors/projected_map.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "geometry/facets.hpp"
#include "geometry/patch_offset.hpp"

namespace fulgor::optics {
namespace {

/// A face is projected onto a plane if none of it is more than 75 degrees from facing that.
constexpr double kLeastFacing = 0.26;
constexpr int kFacetsAround = 64;
constexpr double kMostPieces = 1e5;
/// The area of a smaller share of a pixel is mostly rounding.
constexpr double kLeastCover = 1e-6;

/// Each corner has its column and its row, and then two barycentric coordinates in the triangle that it was cut from.
using MapPolygon = std::vector<std::array<double, 4>>;

/// In the coordinates `first` and the next.
double polygon_area(const MapPolygon& polygon, std::size_t first) {
  const auto from_start = [&](std::size_t i) {
    return Point{polygon[i].at(first) - polygon[0].at(first), polygon[i].at(first + 1) - polygon[0].at(first + 1), 0};
  };
  double twice = 0;
  for (std::size_t i = 2; i < polygon.size(); ++i) twice += cross(from_start(i - 1), from_start(i)).z;
  return std::abs(twice) / 2;
}

/// Calls `visit` with the part of a convex polygon between each two whole values of one coordinate, and with the lower
/// value. It cuts as Sutherland and Hodgman (1974) do.
template <class Visit>
void each_strip(MapPolygon rest, std::size_t axis, const Visit& visit) {
  const auto coordinate = [axis](const std::array<double, 4>& corner) { return corner.at(axis); };
  const auto [least, most] = std::ranges::minmax(rest, {}, coordinate);
  int strip = int(std::floor(coordinate(least)));
  for (; strip + 1 < coordinate(most); ++strip) {
    MapPolygon below, above;
    for (std::size_t i = 0; i < rest.size(); ++i) {
      const auto &from = rest[i], &to = rest[(i + 1) % rest.size()];
      const double here = coordinate(from) - (strip + 1), there = coordinate(to) - (strip + 1);
      (here < 0 ? below : above).push_back(from);
      if ((here < 0) == (there < 0)) continue;
      std::array<double, 4> crossing{};
      std::ranges::transform(from, to, crossing.begin(),
                             [&](double a, double b) { return blended(a, b, here / (here - there)); });
      below.push_back(crossing);
      above.push_back(crossing);
    }
    if (!below.empty()) visit(below, strip);
    rest = std::move(above);
  }
  visit(rest, strip);
}

Pose pose_about(Point normal, Point origin) { return {axes_about(normal), origin}; }

class MapProjector {
 public:
  MapProjector(const Body& body, std::size_t face, DetectorLayout& layout)
      : face_(body.faces[face]),
        is_mesh_(body.mesh),
        mesh_(is_mesh_ ? body.mesh : std::make_shared<const Triangulation>(facets_of(Body{{face_}}, kFacetsAround))),
        layout_(layout) {
    for (std::size_t i = 0; i < mesh_->triangles.size(); ++i)
      if (!is_mesh_ || body.faces[mesh_->face_of[i]].name == face_.name) triangles_.push_back(i);
  }

  void project() {
    choose_frame();
    measure_extent();
    const auto areas = std::make_shared<const std::vector<float>>(pixel_areas());
    layout_.pixel_area = [areas](u32 pixel) { return (*areas)[pixel]; };
  }

 private:
  [[nodiscard]] bool is_flat() const { return layout_.layout == MapLayout::flat; }

  [[nodiscard]] Offset offset(std::size_t triangle, Point point) const {
    if (!is_mesh_) return offset_from(face_.patch, point);
    const Foot<double> foot = mesh_->foot(triangle, point);
    return {foot.height == kFar<double> ? 0 : foot.height, foot.normal};
  }

  /// The middle of each triangle, with its true normal as long as its area.
  [[nodiscard]] std::vector<Line<double>> elements() const {
    std::vector<Line<double>> all;
    for (const std::size_t i : triangles_) {
      const Point middle = mesh_->point_at(i, Point{1, 1, 1} * (1.0 / 3));
      if (const double area = length(mesh_->area_normal(i)); area > 0)
        all.push_back({middle, offset(i, middle).normal * area});
    }
    return all;
  }

  void choose_frame() {
    const std::vector<Line<double>> all = elements();
    Point mean;
    Bounds bounds;
    for (const auto& [point, normal] : all) mean = mean + normal;
    for (const std::size_t i : triangles_) bounds.add(mesh_->bounds(i));
    const Point middle = bounds.box().pose.origin;
    const auto all_face = [&](Point way) {
      return std::ranges::all_of(all, [&](const Line<double>& each) {
        return dot(normalized(each.direction), normalized(way)) >= kLeastFacing;
      });
    };
    const std::optional<Line<double>> axis =
        is_mesh_ ? face_.axis : Line<double>{face_.patch.pose.origin, face_.patch.pose.axes.z};
    if (!is_mesh_) mean = axis->direction * dot(axis->direction, mean);
    layout_.layout = length(mean) > 0 && all_face(mean) ? MapLayout::flat : MapLayout::round;
    if (!is_mesh_) return;
    if (is_flat()) {
      layout_.frame = pose_about(
          axis && std::abs(dot(normalized(mean), axis->direction)) > kFlushCosine<double> ? axis->direction : mean,
          middle);
    } else if (axis) {
      layout_.frame = pose_about(axis->direction, axis->origin);
    } else {
      const auto facing_out = [&](Point way) {
        double sum = 0;
        for (const auto& [point, normal] : all)
          sum += std::abs(dot(normal, normalized(across(point - middle, way) + Point{1e-30, 0, 0})));
        return sum * (way.z == 0 ? 1 : 1.01);  // For a ball, z is the usual choice.
      };
      layout_.frame =
          pose_about(std::ranges::max({Point{0, 0, 1}, Point{1, 0, 0}, Point{0, 1, 0}}, {}, facing_out), middle);
    }
  }

  /// In the map's frame.
  [[nodiscard]] Point on_face(std::size_t triangle, Point weights) const {
    Point point = mesh_->point_at(triangle, weights);
    for (int step = 0; !is_mesh_ && step < 2; ++step) {
      const auto [height, normal] = offset(triangle, point);
      point = point - normal * height;
    }
    return layout_.frame.to_local(point);
  }

  /// Calls `visit` with the corners of each of many small triangles that make up the face, in the map's frame.
  template <class Visit>
  void each_piece(const Visit& visit) const {
    const bool is_curved = !is_mesh_ || mesh_->is_curved() || !is_flat();
    const int cuts = is_curved ? int(std::clamp(std::sqrt(kMostPieces / double(triangles_.size())), 1.0, 32.0)) : 1;
    std::vector<Point> last, row;
    for (const std::size_t triangle : triangles_) {
      for (int i = 0; i <= cuts; ++i, std::swap(last, row)) {
        row.clear();
        for (int k = 0; k <= i; ++k)
          row.push_back(on_face(triangle, Point{double(cuts - i), double(i - k), double(k)} * (1.0 / cuts)));
        for (int k = 0; k < i; ++k) {
          visit(std::array{last[k], row[k], row[k + 1]});
          if (k > 0) visit(std::array{last[k - 1], row[k], last[k]});
        }
      }
    }
  }

  void measure_extent() {
    Bounds bounds;
    each_piece([&](const std::array<Point, 3>& corners) {
      for (const Point corner : corners) bounds.add({corner, corner});
    });
    const auto [pose, half] = bounds.box();
    const Point middle = pose.origin;
    layout_.size = is_flat() ? std::array{2 * half.x, 2 * half.y} : std::array{360.0, 2 * half.z};
    layout_.center = is_flat() ? std::array{middle.x, middle.y} : std::array{0.0, middle.z};
  }

  /// In pixels. On a cylinder they do not wrap.
  [[nodiscard]] MapPolygon on_map(const std::array<Point, 3>& corners) const {
    const Point middle = corners[0] + corners[1] + corners[2];
    const auto share = [&](double value, std::size_t axis) {
      return (value - layout_.center.at(axis)) / layout_.size.at(axis) + 0.5;
    };
    const auto turns = [&](Point p) {
      return (std::atan2(middle.y, middle.x) + std::atan2(cross(middle, p).z, middle.x * p.x + middle.y * p.y)) /
             (2 * kPi<double>);
    };
    MapPolygon polygon;
    for (const Point p : corners) {
      const std::size_t corner = polygon.size();
      polygon.push_back({(is_flat() ? share(p.x, 0) : turns(p)) * double(layout_.settings.pixels[0]),
                         share(is_flat() ? p.y : p.z, 1) * double(layout_.settings.pixels[1]), corner == 1 ? 1.0 : 0.0,
                         corner == 2 ? 1.0 : 0.0});
    }
    return polygon;
  }

  /// A pixel on the rim counts as if the face filled it. One that the face misses is like the nearest that it reaches.
  [[nodiscard]] std::vector<float> pixel_areas() const {
    const auto columns = int(layout_.settings.pixels[0]), rows = int(layout_.settings.pixels[1]);
    std::vector<double> areas(std::size_t(columns) * rows), covered(areas.size());
    each_piece([&](const std::array<Point, 3>& corners) {
      const double twice_area = length(cross(corners[1] - corners[0], corners[2] - corners[0]));
      each_strip(on_map(corners), 1, [&](const MapPolygon& strip, int row) {
        each_strip(strip, 0, [&](const MapPolygon& part, int column) {
          const std::size_t pixel = std::size_t(std::clamp(row, 0, rows - 1)) * columns +
                                    (is_flat() ? std::clamp(column, 0, columns - 1) : (column + 2 * columns) % columns);
          areas[pixel] += twice_area * polygon_area(part, 2);
          covered[pixel] += polygon_area(part, 0);
        });
      });
    });
    std::vector<float> whole(areas.size());
    for (std::size_t i = 0; i < areas.size(); ++i)
      whole[i] = covered[i] > kLeastCover ? float(areas[i] / min(covered[i], 1.0)) : 0;
    fill_from_neighbours(whole, columns);
    return whole;
  }

  void fill_from_neighbours(std::vector<float>& areas, int columns) const {
    std::vector<std::ptrdiff_t> known;
    for (std::ptrdiff_t i = 0; i < std::ssize(areas); ++i)
      if (areas[i] > 0) known.push_back(i);
    if (known.empty()) std::ranges::fill(areas, float(layout_.size[0] * layout_.size[1] / double(areas.size())));
    for (std::size_t next = 0; next < known.size() && known.size() < areas.size(); ++next) {
      const std::ptrdiff_t from = known[next];
      for (const std::ptrdiff_t to : {from % columns > 0 ? from - 1 : from, (from + 1) % columns > 0 ? from + 1 : from,
                                      from - columns, from + columns}) {
        if (to < 0 || to >= std::ssize(areas) || areas[to] > 0) continue;
        areas[to] = areas[from];
        known.push_back(to);
      }
    }
  }

  const BodyFace& face_;
  bool is_mesh_;
  std::shared_ptr<const Triangulation> mesh_;
  std::vector<std::size_t> triangles_;
  DetectorLayout& layout_;
};

}  // namespace

void project_map(const Body& body, std::size_t face, DetectorLayout& layout) {
  MapProjector(body, face, layout).project();
}

}  // namespace fulgor::optics
