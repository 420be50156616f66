#include "optics/sampling/enough_rays.hpp"

#include <algorithm>
#include <cmath>

#include "core/units.hpp"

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
      if (const double count = kMeetings / (chance * source.of_rays); count > needed.count)
        needed = {count, model.names.of(label)};
    }
  }
  return needed;
}

}  // namespace fulgor::optics
