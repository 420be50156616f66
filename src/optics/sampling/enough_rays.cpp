#include "optics/sampling/enough_rays.hpp"

#include <algorithm>
#include <cmath>

#include "core/kernel/sobol.hpp"
#include "core/units.hpp"
#include "optics/trace/follow.hpp"

namespace fulgor::optics {
namespace {

/// A face that this many rays are expected to meet is missed once in 1e7 jobs, and once in 50 if the estimate of its
/// chance is four times too high.
constexpr double kMeetings = 16;

/// The mean projected area of a flat face, over its area.
constexpr double kForeshortening = 0.5;

/// An aimed source is taken to light no more than this many times the area of its targets, since aims are mostly at the
/// one way into a closed system.
constexpr double kMaxAreaOverTargets = 1000;
constexpr double kUnaimedRays = 0.125;

/// The area over which a source has spread its light at `distance`.
double lit_area(const SourceShare& source, double distance) {
  const double solid_angle = 4 * kPi<double> * square(std::sin(radians(source.half_angle) / 2));
  return square(std::sqrt(source.area) + distance * std::sqrt(solid_angle));
}

/// The share of a curved mirror's light that can go to the detector. A glint comes from that share of its area.
double glint_share(const NamedFace& face, const Names& names, const DetectorLayout& detector) {
  if (!face.is_specular || face.normal_spread == 0) return 1;
  double solid_angle = 4 * kPi<double> * square(std::sin(radians(detector.size[1]) / 2));
  if (detector.layout != MapLayout::far_field) {
    const NamedFace& sensor = names.faces[names.labels_of(detector.name, "").first];
    solid_angle = sensor.area / square(length(sensor.bounds.pose.origin - face.bounds.pose.origin));
  }
  return min(solid_angle / (4 * kPi<double> * square(std::sin(min(face.normal_spread, kPi<double> / 2)))), 1.0);
}

/// The probability that a ray of an aimed source meets `area` of the face `label`, which takes the share `of_power` of
/// its light.
double aimed_chance(const SourceShare& source, const std::vector<NamedFace>& faces, int label, double area,
                    double of_power) {
  double targets = 0;
  bool is_target = false;
  for (const Range labels : source.targets) {
    for (int target = labels.first; target < labels.end; ++target) targets += faces[target].area;
    is_target |= label >= labels.first && label < labels.end;
  }
  return min(max(kUnaimedRays * of_power, area / (targets * (is_target ? 1 : kMaxAreaOverTargets))), 1.0);
}

/// Whether no line of sight joins a flat face and a source, of many more lines than kMeetings. They say nothing of a
/// beam that is narrower than its source looks, which may take just the few that are free.
bool is_in_shadow(const Model& model, const NamedFace& face, const SourceShare& source) {
  constexpr u32 kLines = 256;
  const double size = 2 * length(source.bounds.half);
  if (face.flat_row < 0 ||
      size >= radians(source.half_angle) * length(face.bounds.pose.origin - source.bounds.pose.origin))
    return false;
  bool is_seen = false;
  for (u32 i = 0; i < kLines && !is_seen; ++i) {
    const auto point = [&](Purpose purpose) { return Sample2<double>::of(sobol_pair(i, 0, purpose)); };
    const Point start = point_in(face.bounds, {point(kForPosition).u, point(kForPosition).v, 0.5});
    const Point way =
        point_in(source.bounds, {point(kForDirection).u, point(kForDirection).v, point(kForCell).u}) - start;
    follow_from_face(model, face.flat_row, {start, normalized(way)}, i, [&](const RaySegment& leg) {
      is_seen = leg.label < 0 || length(leg.to - leg.from) > 0.99 * length(way) - size;
      return NextMove::stop;
    });
  }
  return !is_seen;
}

/// Whether all light that a source can send to the face `label` comes by scatter that is aimed at it. No part of that
/// light then waits for a rare ray.
bool is_lit_only_by_aims(const Model& model, int label, const SourceShare& source) {
  const auto holds_label = [&](Range labels) { return label >= labels.first && label < labels.end; };
  const auto can_send_other_light = [&](const NamedFace& face) {
    return face.is_specular || (face.scatter_lobes > 0 && std::ranges::none_of(face.targets, holds_label));
  };
  return !model.features.volume_scatter && std::ranges::none_of(model.names.faces, can_send_other_light) &&
         is_in_shadow(model, model.names.faces[label], source);
}

}  // namespace

RaysNeeded rays_to_meet_all_faces(const Model& model, const DetectorLayout& detector, double tolerated) {
  const std::vector<NamedFace>& faces = model.names.faces;
  const auto passes_light_on = [](const NamedFace& face) { return face.is_specular || face.scatter_lobes > 0; };
  // Optics or scatter may spread light over the largest face that does not absorb it all. Only optics hide a path from
  // a detector's error in that way: scatter towards it is sampled as a whole.
  double widest = 0, widest_curved = 0;
  for (const NamedFace& face : faces) {
    if (passes_light_on(face)) widest = max(widest, face.area);
    if (face.is_specular && face.normal_spread > 0) widest_curved = max(widest_curved, face.area);
  }

  RaysNeeded needed;
  for (int label = 0; label < std::ssize(faces); ++label) {
    const NamedFace& face = faces[label];
    double area = passes_light_on(face) || face.has_detector ? face.area * glint_share(face, model.names, detector) : 0;
    if (face.hole_area > 0) area = area > 0 ? min(area, face.hole_area) : face.hole_area;
    if (area == 0) continue;
    for (const SourceShare& source : model.sources) {
      const double lit = max(lit_area(source, length(face.bounds.pose.origin - source.bounds.pose.origin)),
                             face.has_detector ? widest_curved : widest);
      const double of_power = min(kForeshortening * area / lit, 1.0);
      if (of_power * source.watts < tolerated) continue;
      const double chance = source.targets.empty() ? of_power : aimed_chance(source, faces, label, area, of_power);
      if (const double count = kMeetings / (chance * source.of_rays);
          count > needed.count && !(face.has_detector && is_lit_only_by_aims(model, label, source)))
        needed = {count, model.names.of(label)};
    }
  }
  return needed;
}

}  // namespace fulgor::optics
