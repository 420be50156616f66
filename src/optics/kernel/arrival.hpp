// Where on a detector a ray arrives.
#pragma once

#include "optics/kernel/normals.hpp"
#include "optics/kernel/spectral.hpp"

namespace fulgor::optics {

/// A position on a detector, in pixels from its first corner.
template <class Real>
struct Spot {
  Real x, y;

  HOST_DEVICE static Spot on(const DetectorGrid<Real>& grid, Real x, Real y) {
    return {x * grid.pixels_per_x + Real(grid.columns) / 2, y * grid.pixels_per_y + Real(grid.rows) / 2};
  }
  /// The limits only catch a hit that rounding has put on the very edge.
  HOST_DEVICE int column(int columns) const { return min(max(int(x), 0), columns - 1); }
  HOST_DEVICE int row(int rows) const { return min(max(int(y), 0), rows - 1); }
  HOST_DEVICE int pixel(int columns, int rows) const { return row(rows) * columns + column(columns); }
};

template <class Real>
struct Arrival {
  Spot<Real> spot;
  Line<Real> line;  ///< The arriving ray, in the detector's frame.
  /// The reference axis of Stokes vectors, in the ray's frame: x of a flat detector, and z of the others.
  Vec3<Real> reference;
  bool is_within = true;
};

/// The angle from x towards y, less half a turn.
template <class Real>
HOST_DEVICE Real centered_azimuth(Vec3<Real> v) {
  return atan2(-v.y, -v.x);
}

template <class Real, class Light>
HOST_DEVICE Arrival<Real> arrival_on_face(Features has, const SceneView<Real>& scene, const DetectorGrid<Real>& grid,
                                          const Ray<Real, Light>& ray) {
  if (!has.shaped_detectors && !has.rich_detectors)
    return {Spot<Real>::on(grid, ray.line.origin.x, ray.line.origin.y), ray.line, {}};
  const bool has_own_frame = has.shaped_detectors && is_mesh(has, scene, ray.face);
  const Line<Real> line =
      has_own_frame
          ? Line<Real>{grid.axes.to_local(ray.line.origin - grid.origin), grid.axes.to_local(ray.line.direction)}
          : in_face_frame(has.surfaces, scene.surface_tables(), scene.surface_of(ray.face), ray.line);
  const Vec3<Real> p = line.origin;
  const bool is_flat = !has.shaped_detectors || grid.mapping == Mapping::flat;
  const Vec3<Real> reference = is_flat ? Vec3<Real>{1, 0, 0} : Vec3<Real>{0, 0, 1};
  return {
      Spot<Real>::on(grid, is_flat ? p.x - grid.center_x : centered_azimuth(p), (is_flat ? p.y : p.z) - grid.center_y),
      line, has_own_frame ? grid.axes.to_parent(reference) : from_face_frame(has, scene, ray.face, reference)};
}

/// The arrival on a far-field detector of a ray that leaves the scene. Its line starts at its last hit.
template <class Real, class Light>
HOST_DEVICE Arrival<Real> arrival_far_away(const SceneView<Real>& scene, const DetectorGrid<Real>& grid,
                                           const Ray<Real, Light>& ray) {
  const Frame<Real>& frame = scene.frame_of(ray.face);
  const SceneLine<Real> outside = leave_frame(frame, ray.line);
  const Vec3<Real> d = grid.axes.to_local(outside.direction);
  const Real polar = atan2(sqrt(d.x * d.x + d.y * d.y), d.z);
  const bool is_within = polar <= 2 * grid.center_y * (1 + 2 * kEpsilon<Real>);
  return {Spot<Real>::on(grid, centered_azimuth(d), polar - grid.center_y),
          {grid.axes.to_local(outside.coarse + outside.fine), d},
          frame.axes.to_local(grid.axes.z),
          is_within};
}

}  // namespace fulgor::optics
