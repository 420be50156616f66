#include "optics/lens/sight.hpp"

#include <algorithm>
#include <cmath>

#include "optics/lens/layout.hpp"

namespace fulgor::optics {
namespace {

constexpr int kSteps = 32;

/// A point of a half section, with z measured outwards from the vertex of the face in question.
struct SectionPoint {
  double r, z;
};

void add_section(const Patch& patch, double z_offset, double outwards, std::vector<SectionPoint>& points) {
  if (patch.kind == PatchKind::cone) {
    points.push_back({patch.radius, outwards * z_offset});
    points.push_back({patch.end_radius, outwards * (z_offset + patch.length)});
    return;
  }
  for (int i = 0; i <= kSteps; ++i) {
    const double r = patch.radius * i / kSteps;
    points.push_back({r, outwards * (z_offset + patch.profile.at(r * r).z)});
  }
}

}  // namespace

Sight sight_from(const Body& lens, std::size_t face, int side) {
  const Patch& cap = lens.faces[face].patch;
  const double outwards = side == 0 ? -1 : 1;
  std::vector<SectionPoint> points;
  for (const BodyFace& other : lens.faces) {
    const auto z_offset = axial_distance(cap.pose, other.patch.pose);
    if (!z_offset || other.loose || other.patch.freeform) return Sight::all;
    add_section(other.patch, *z_offset, outwards, points);
  }
  const double rounding = 1e-9 * cap.radius;
  const auto all_behind = [&](double r, double z, double slope) {
    return std::ranges::all_of(points,
                               [&](SectionPoint p) { return p.z - z + slope * r + std::abs(slope) * p.r <= rounding; });
  };
  bool convex = true;
  for (int i = 0; i <= kSteps && convex; ++i) {
    const double r = cap.radius * i / kSteps;
    const Sag<double> sag = cap.profile.at(r * r);
    convex = all_behind(r, outwards * sag.z, outwards * sag.slope_over_r * r);
  }
  if (convex) return Sight::nothing;
  // A ray from within a bowl meets the bowl again, or leaves through the plane of its rim.
  return all_behind(0, outwards * cap.profile.at(square(cap.radius)).z, 0) ? Sight::this_face : Sight::all;
}

}  // namespace fulgor::optics
