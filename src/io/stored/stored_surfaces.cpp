#include "io/stored/stored_surfaces.hpp"

#include <cmath>
#include <stdexcept>

namespace fulgor {
namespace {

constexpr std::int32_t kExtrudedConic = 0, kRevolvedConic = 1, kNurbs = 2;
constexpr std::uint64_t kMaxSurfaceNumbers = 1 << 29;

void expect_surfaces(bool holds) {
  if (!holds) throw std::runtime_error("its surfaces do not fit its triangles");
}

class SurfaceUnpacker {
 public:
  explicit SurfaceUnpacker(std::span<const double> numbers) : rest_(numbers) {}

  FaceSurface next(const StoredSurfaces::Row& row) {
    expect_surfaces(row.kind >= kExtrudedConic && row.kind <= kNurbs);
    if (row.kind == kNurbs) return nurbs(row);
    const Pose pose{{point(), point(), point()}, point()};
    const std::span<const double> n = take(7);
    return SweptConic{pose, row.kind == kRevolvedConic, n[0], {n[1], n[2], n[3], n[4], n[5], n[6]}};
  }

 private:
  std::span<const double> take(std::int64_t count) {
    expect_surfaces(count >= 0 && count <= std::ssize(rest_));
    return std::exchange(rest_, rest_.subspan(count)).first(count);
  }

  Point point() {
    const std::span<const double> n = take(3);
    return {n[0], n[1], n[2]};
  }

  NurbsSurface nurbs(const StoredSurfaces::Row& row) {
    NurbsSurface made{row.degrees};
    for (const std::size_t axis : {0, 1}) {
      expect_surfaces(row.degrees.at(axis) >= 1 && row.degrees.at(axis) <= kMaxNurbsDegree);
      const std::span<const double> knots = take(row.knot_counts.at(axis));
      made.knots.at(axis).assign(knots.begin(), knots.end());
    }
    const std::span<const double> n = take(4 * std::int64_t{made.point_count(0)} * made.point_count(1));
    for (std::size_t i = 0; i < n.size(); i += 4) made.control_points.push_back({n[i], n[i + 1], n[i + 2], n[i + 3]});
    expect_surfaces(made.is_valid());
    return made;
  }

  std::span<const double> rest_;
};

}  // namespace

StoredSurfaces::StoredSurfaces(const TrueFaces& faces) : faces_(faces) {
  const auto add = [&](const auto& numbers) { numbers_.insert(numbers_.end(), numbers.begin(), numbers.end()); };
  for (const FaceSurface& surface : faces.surfaces) {
    if (const auto* nurbs = std::get_if<NurbsSurface>(&surface)) {
      rows_.push_back({kNurbs, nurbs->degrees, {int(nurbs->knots[0].size()), int(nurbs->knots[1].size())}});
      std::ranges::for_each(nurbs->knots, add);
      std::ranges::for_each(nurbs->control_points, add);
      continue;
    }
    const auto& [pose, is_revolved, radius, conic] = std::get<SweptConic>(surface);
    rows_.push_back({is_revolved ? kRevolvedConic : kExtrudedConic, {}, {}});
    for (const Point point : {pose.axes.x, pose.axes.y, pose.axes.z, pose.origin}) add(to_vector(point));
    add(std::array{radius, conic.a, conic.b, conic.c, conic.d, conic.e, conic.f});
  }
}

void StoredSurfaces::add_to(StoredContent& content) const {
  content.add("surfaces", rows_);
  content.add("surface_numbers", numbers_);
  content.add("parameters", faces_.parameters);
  content.add("middles", faces_.middles);
}

void read_true_faces(StoredReader& reader, Mesh& mesh) {
  std::vector<StoredSurfaces::Row> rows;
  std::vector<double> numbers;
  TrueFaces faces;
  reader.read("surfaces", mesh.faces.size(), rows);
  reader.read("surface_numbers", kMaxSurfaceNumbers, numbers);
  reader.read("parameters", mesh.vertices.size(), faces.parameters);
  reader.read("middles", 3 * mesh.triangles.size(), faces.middles);
  const bool has_nurbs = std::ranges::count(rows, kNurbs, &StoredSurfaces::Row::kind) > 0;
  expect_surfaces(rows.size() == mesh.faces.size() && !mesh.normals.empty() &&
                  faces.parameters.size() == (has_nurbs ? mesh.vertices.size() : 0) &&
                  std::ranges::all_of(numbers, [](double x) { return std::isfinite(x); }));
  for (SurfaceUnpacker unpacker(numbers); const StoredSurfaces::Row& row : rows)
    faces.surfaces.push_back(unpacker.next(row));
  attach(std::move(faces), mesh);
}

}  // namespace fulgor
