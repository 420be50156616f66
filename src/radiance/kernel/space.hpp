// The rows that say where gas and walls are.
#pragma once

#include "core/kernel/id.hpp"
#include "geometry/kernel/frame.hpp"
#include "geometry/kernel/tree.hpp"
#include "radiance/kernel/steps.hpp"

namespace fulgor::radiance {

/// A row in the table of gas states.
using StateId = Id<struct StateTag>;

// NOLINTNEXTLINE(performance-enum-size): it is loaded with its neighbours.
enum class Form : int { box, sphere, cylinder, tube, disc, rectangle, shells, solid, soup, cells };

/// A volume or a wall. A volume is made of elements: its cells, regions or shells, or else itself. They are numbered
/// through the whole scene, so that where two overlap the higher number wins.
template <class Real>
struct BodyRow {
  Frame<Real> frame;
  /// Box or rectangle: half its size. Round: the radius, the inner radius and half the length.
  /// Shells: x is the planet's radius.
  Vec3<Real> half;
  Real overhang;  ///< More than the rounding of a point in its frame.
  Form form;
  int root;
  Range rows;  ///< Its tetrahedra, its facets or its levels.
  Range elements;
  int first_state;
  /// The row of `first_state` among the cross-sections made for uniform states. Below 0 if it has none.
  int first_exact;
  Real sensitivity;            ///< d ln B / d ln T, for choosing steps.
  SurfaceEmission<Real> glow;  ///< The emission of a wall, or of the ground.
};

template <class Real>
struct alignas(16) Corner {
  Vec3<Real> position;
  /// In a tetrahedron, the state there. In a facet, the first two are the regions in front and behind, counted from 1.
  int label;
};

template <class Real, int kCorners>
struct Simplex {
  Corner<Real> corners[kCorners];

  HOST_DEVICE StateId state_at(int corner) const {
    static_assert(kCorners == 4, "Only the labels of a tetrahedron are states.");
    return StateId(corners[corner].label);
  }
};

template <class Real>
struct SpaceView {
  const BodyRow<Real>* bodies;  ///< The volumes, and then the walls.
  int volume_count, body_count;
  const BvhNode<Real>* nodes;
  const Simplex<Real, 4>* tetrahedra;
  const Simplex<Real, 3>* facets;
  const Real* levels;
  SurfaceEmission<Real> background;
};

/// A ray in a body's frame. Its origin is near the body, `advance` along the ray.
template <class Real>
struct LocalRay {
  Line<Real> line;
  Real advance;
};

template <class Real>
HOST_DEVICE LocalRay<Real> approach(const Frame<Real>& frame, const SceneLine<Real>& ray) {
  const Real advance = dot((frame.coarse - ray.coarse) + (frame.fine - ray.fine), ray.direction);
  return {enter_frame(frame, ray, advance), advance};
}

/// The rays of a sensor: a list, or the pixels of a camera.
template <class Real>
struct SightView {
  const SceneLine<Real>* listed;
  SceneLine<Real> middle;
  Vec3<Real> right, down;  ///< The steps from pixel to pixel: in direction if it has perspective, or else in position.
  u32 columns, rows;
  bool has_perspective;

  HOST_DEVICE SceneLine<Real> ray(u32 number) const {
    if (listed != nullptr) return listed[number];
    const Vec3<Real> aside = right * (Real(number % columns) - Real(columns - 1) / 2) +
                             down * (Real(u32(number / columns)) - Real(rows - 1) / 2);
    if (has_perspective) return {middle.coarse, middle.fine, normalized(middle.direction + aside)};
    return {middle.coarse, middle.fine + aside, middle.direction};
  }
};

}  // namespace fulgor::radiance
