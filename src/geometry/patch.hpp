// An analytic face on the host, in double precision.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "geometry/box.hpp"
#include "geometry/kernel/surface.hpp"

namespace fulgor {

enum class PatchKind : std::uint8_t { cap, sphere, cone };

/// A surface of revolution about the z axis of its pose. Side 0 is the -z side of a cap, and the outside of the others.
struct Patch {
  PatchKind kind = PatchKind::cap;
  Pose pose;
  double radius = 0;  ///< The radius of a cap's rim, of a sphere, or of a cone at z = 0.
  double inner_radius = 0;
  Profile<double> profile;
  std::optional<Outline<double>> outline;
  double length = 0;      ///< The length of a cone, along +z.
  double end_radius = 0;  ///< The radius of a cone at z = length.
};

Patch disc_patch(const Pose& pose, double radius, double inner_radius = 0);
Patch rectangle_patch(const Pose& pose, double width, double height);
Patch cone_patch(const Pose& pose, double radius, double end_radius, double length);

inline bool is_flat(const Patch& patch) {
  return patch.kind == PatchKind::cap && patch.profile.curvature == 0 && patch.profile.term_count == 0;
}

/// The coefficients of a Surface for side 0. An asphere has only its sign here.
struct Quadric {
  double a, b, g, h;
};
Quadric quadric_of(const Patch& patch);

/// The bounding box of a patch. It and all points below are in the patch's parent frame.
Box bounds_of(const Patch& patch);

/// The least and the greatest z of a cap, in its own frame.
std::array<double, 2> sag_range(const Patch& cap);

/// The area of a patch or, for a cap, of its projection along its axis.
double projected_area(const Patch& patch);

/// A bound on |d2z/dr2| and |dz/dr| / r within the rim of a cap.
double most_bend(const Patch& cap);

/// How two patches lie on one another.
struct Coincidence {
  double distance;    ///< The most that they are apart.
  bool same_sides;    ///< Side 0 of one is side 0 of the other.
  bool seen_overlap;  ///< They were seen to share an area, not just a surface.
  double least_distance = 0;
};

/// How two patches coincide, if both lie on one surface to within `gap`.
std::optional<Coincidence> coincidence(const Patch& a, const Patch& b, double gap);

/// Whether a sphere or a cone goes round `box` without touching it.
bool surrounds(const Patch& patch, const Box& box);

}  // namespace fulgor
