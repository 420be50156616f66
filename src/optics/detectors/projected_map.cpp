#include "optics/detectors/projected_map.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "core/units.hpp"
#include "geometry/facets.hpp"
#include "geometry/patch_offset.hpp"

namespace fulgor::optics {
namespace {

/// A face is projected onto a plane if none of it is more than 75 degrees from facing that.
constexpr double kLeastFacing = 0.26;
/// The most by which a pixel's area may exceed that of its projection.
constexpr double kMostStretch = 100;
constexpr int kFacetsAround = 128;
constexpr double kMostAreaSamples = 3e5;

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

  /// The frame about `z` whose x follows the object's next axis after the one that is nearest to `z`.
  static Pose frame_about(Point z, Point origin) {
    const std::array sizes{std::abs(z.z), std::abs(z.x), std::abs(z.y)};
    const auto nearest = std::ranges::max_element(sizes) - sizes.begin();
    const std::array<Point, 4> axes{{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    z = normalized(dot(z, axes.at(nearest)) < 0 ? -z : z);
    const Point x = normalized(across(axes.at(nearest + 1), z));
    return {{x, cross(z, x), z}, origin};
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
      layout_.frame = frame_about(
          axis && std::abs(dot(normalized(mean), axis->direction)) > kFlushCosine<double> ? axis->direction : mean,
          middle);
    } else if (axis) {
      layout_.frame = frame_about(axis->direction, axis->origin);
    } else {
      const auto facing_out = [&](Point way) {
        double sum = 0;
        for (const auto& [point, normal] : all)
          sum += std::abs(dot(normal, normalized(across(point - middle, way) + Point{1e-30, 0, 0})));
        return sum * (way.z == 0 ? 1 : 1.01);  // For a ball, z is the usual choice.
      };
      layout_.frame =
          frame_about(std::ranges::max({Point{0, 0, 1}, Point{1, 0, 0}, Point{0, 1, 0}}, {}, facing_out), middle);
    }
  }

  void measure_extent() {
    Bounds bounds;
    const auto include = [&](Point point) {
      bounds.add({layout_.frame.to_local(point), layout_.frame.to_local(point)});
    };
    for (const std::size_t i : triangles_) {
      std::ranges::for_each(mesh_->corners(i), include);
      for (int step = 1; mesh_->is_curved() && step < 8; ++step) {
        const double s = step / 8.0;
        for (const Point weights : {Point{s, 1 - s, 0}, {0, s, 1 - s}, {1 - s, 0, s}})
          include(mesh_->point_at(i, weights));
      }
    }
    const auto [pose, half] = bounds.box();
    const Point middle = pose.origin;
    layout_.size = is_flat() ? std::array{2 * half.x, 2 * half.y} : std::array{360.0, 2 * half.z};
    layout_.center = is_flat() ? std::array{middle.x, middle.y} : std::array{0.0, middle.z};
  }

  /// The corners of a triangle as shares of the map's width and height, each with its height above the plane or its
  /// radius. On a cylinder they do not wrap.
  [[nodiscard]] std::array<Point, 3> on_map(std::size_t triangle) const {
    std::array<Point, 3> corners = mesh_->corners(triangle);
    const Point middle = layout_.frame.to_local((corners[0] + corners[1] + corners[2]) * (1.0 / 3));
    for (Point& corner : corners) {
      const Point p = layout_.frame.to_local(corner);
      const double azimuth =
          std::atan2(middle.y, middle.x) + std::atan2(cross(middle, p).z, middle.x * p.x + middle.y * p.y);
      corner = is_flat() ? Point{(p.x - layout_.center[0]) / layout_.size[0] + 0.5,
                                 (p.y - layout_.center[1]) / layout_.size[1] + 0.5, p.z}
                         : Point{azimuth / (2 * kPi<double>), (p.z - layout_.center[1]) / layout_.size[1] + 0.5,
                                 std::hypot(p.x, p.y)};
    }
    return corners;
  }

  /// The area of the face for each unit of the whole map's, at a point as `on_map` gives them.
  [[nodiscard]] double density_at(std::size_t triangle, Point mapped) const {
    const double x = (mapped.x - 0.5) * layout_.size[0] + layout_.center[0],
                 y = (mapped.y - 0.5) * layout_.size[1] + layout_.center[1];
    const Line<double> line{layout_.frame.to_parent(is_flat() ? Point{x, y, 0} : Point{0, 0, y}),
                            layout_.frame.axes.to_parent(is_flat() ? Point{0, 0, 1} : about_z(1.0, mapped.x, 0.0))};
    double distance = mapped.z, facing = 1;
    for (int step = 0; step < 2; ++step) {
      const auto [height, normal] = offset(triangle, line.at(distance));
      facing = dot(normal, line.direction);
      if (std::abs(facing) * kMostStretch > 1) distance -= height / facing;
    }
    const double width = is_flat() ? layout_.size[0] : 2 * kPi<double> * std::abs(distance);
    return width * layout_.size[1] / max(std::abs(facing), 1 / kMostStretch);
  }

  /// For each point of an even grid over the map, the sum of the densities of all layers of the face there.
  [[nodiscard]] std::vector<float> sampled_densities(int columns, int rows) const {
    constexpr double kOffMiddleX = 0.5001234,
                     kOffMiddleY = 0.4997654;  // So that no sample is on the edge of a triangle.
    std::vector<float> densities(std::size_t(columns) * rows);
    for (const std::size_t triangle : triangles_) {
      const auto [a, b, c] = on_map(triangle);
      const Triangle<double> flat{a, 0, b, 0, c};
      const Point low = Bounds::least(Bounds::least(a, b), c), high = Bounds::most(Bounds::most(a, b), c);
      for (int row = max(int(std::ceil(low.y * rows - kOffMiddleY)), 0);
           row < rows && row + kOffMiddleY <= high.y * rows; ++row) {
        for (int column = int(std::ceil(low.x * columns - kOffMiddleX)); column + kOffMiddleX <= high.x * columns;
             ++column) {
          const Point at{(column + kOffMiddleX) / columns, (row + kOffMiddleY) / rows, 0};
          const Point areas = flat.areas_about(at, {0, 0, 1}), weights = areas * (1 / (areas.x + areas.y + areas.z));
          if (!(weights.x >= 0 && weights.y >= 0 && weights.z >= 0)) continue;
          densities[std::size_t(row) * columns + (column + 2 * columns) % columns] +=
              float(density_at(triangle, {at.x, at.y, dot(weights, Point{a.z, b.z, c.z})}));
        }
      }
    }
    return densities;
  }

  /// A pixel on the rim counts as if the face filled it. One that no sample finds on the face is like the nearest that
  /// one does.
  [[nodiscard]] std::vector<float> pixel_areas() const {
    const auto columns = int(layout_.settings.pixels[0]), rows = int(layout_.settings.pixels[1]);
    const int each = int(std::clamp(std::sqrt(kMostAreaSamples / columns / rows), 1.0, 64.0));
    const std::vector<float> densities = sampled_densities(each * columns, each * rows);
    std::vector<float> areas(std::size_t(columns) * rows), counts(areas.size());
    for (std::size_t i = 0; i < densities.size(); ++i) {
      const std::size_t pixel =
          i / (std::size_t(each) * columns) / each * columns + i % (std::size_t(each) * columns) / each;
      areas[pixel] += densities[i] / float(areas.size());
      counts[pixel] += densities[i] > 0 ? 1 : 0;
    }
    for (std::size_t i = 0; i < areas.size(); ++i) areas[i] /= max(counts[i], 1.0F);
    fill_from_neighbours(areas, columns);
    return areas;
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
