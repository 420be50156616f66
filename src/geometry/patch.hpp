// An analytic face on the host, in double precision.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "geometry/box.hpp"
#include "geometry/conic_arc.hpp"
#include "geometry/freeform.hpp"
#include "geometry/kernel/surface.hpp"

namespace fulgor {

enum class PatchKind : std::uint8_t { cap, sphere, cone, toroid };

struct Patch;

/// A freeform cap at which a patch ends. Its pose is in the frame of that patch, which lies on this side of it.
struct TrimmingCap {
  std::shared_ptr<const Patch> cap;
  int side;
};

/// A surface about the z axis of its pose. Side 0 is the -z side of a cap, the outside of a sphere or a cone, and to
/// the right of a toroid's meridian.
struct Patch {
  PatchKind kind = PatchKind::cap;
  Pose pose;
  double radius = 0;  ///< The radius of the rim of a cap or a toroid, of a sphere, or of a cone at z = 0.
  double inner_radius = 0;
  Profile<double> profile;
  std::optional<Outline<double>> outline;
  double length = 0;                            ///< The length of a cone, along +z.
  double end_radius = 0;                        ///< The radius of a cone at z = length.
  std::shared_ptr<const ConicArc> meridian;     ///< A toroid's, in (r, z). Its centre is level with the patch's origin.
  std::shared_ptr<const FreeformSag> freeform;  ///< If set, this is a cap's sag in place of its profile.
  std::vector<TrimmingCap> trims;               ///< Up to two.
};

Patch disc_patch(const Pose& pose, double radius, double inner_radius = 0);
Patch rectangle_patch(const Pose& pose, double width, double height);
Patch cone_patch(const Pose& pose, double radius, double end_radius, double length);
Patch toroid_patch(const ConicArc& meridian);

inline bool is_flat(const Patch& patch) {
  return patch.kind == PatchKind::cap && patch.profile.curvature == 0 && patch.profile.term_count == 0 &&
         !patch.freeform;
}

/// Whether it is a freeform with a rectangular rim. Its radius then reaches its corners.
inline bool is_rectangular(const Patch& patch) { return patch.freeform && patch.freeform->form.is_rectangular(); }

/// Whether it is a surface of revolution, apart from its outline.
inline bool is_revolved(const Patch& patch) {
  return patch.trims.empty() && !is_rectangular(patch) &&
         (!patch.freeform || patch.freeform->is_rotationally_symmetric());
}

/// The coefficients of a Surface for side 0. A patch that is no quadric has only its sign here.
struct Quadric {
  double a, b, g, h;
};
Quadric quadric_of(const Patch& patch);

/// The bounding box of a patch. It and all points below are in the patch's parent frame.
Box bounds_of(const Patch& patch);

/// The point (r, z) of a patch's meridian, in its own frame. `along` runs from 0 to 1.
std::array<double, 2> meridian_at(const Patch& patch, double along);

/// The bounds of a toroid's meridian in its own frame, with r as x and z as y.
Bounds meridian_bounds(const Patch& toroid);

/// The area that a straight line between two points (r, z) sweeps round the axis.
double band_area(std::array<double, 2> from, std::array<double, 2> to);

/// The area of a patch or, for a cap, of its projection along its axis.
double projected_area(const Patch& patch);

/// How two patches lie on one another.
struct Coincidence {
  double distance;    ///< The most that they are apart.
  bool same_sides;    ///< Side 0 of one is side 0 of the other.
  bool seen_overlap;  ///< They were seen to share an area, not just a surface.
  double least_distance = 0;
};

/// How two patches coincide, if both lie on one surface to within `gap`.
std::optional<Coincidence> coincidence(const Patch& a, const Patch& b, double gap);

/// True only if a patch does not touch `box`. It tells more than bounds do where the patch goes round the box.
bool is_clear_of(const Patch& patch, const Box& box);

}  // namespace fulgor
