// Hollow cylinders that bound faces and bodies, on the host.
#pragma once

#include "geometry/body.hpp"
#include "geometry/kernel/bounding_tube.hpp"
#include "geometry/surface_rows.hpp"

namespace fulgor {

/// The points within `half_length` of the xy plane of its pose, whose distance from the z axis is between its radii.
struct Tube {
  Pose pose;
  double inner_radius = kFar<double>, radius = 0, half_length = 0;

  [[nodiscard]] bool holds(Point point) const {
    const Point p = pose.to_local(point);
    return std::abs(p.z) <= half_length && std::hypot(p.x, p.y) >= inner_radius && std::hypot(p.x, p.y) <= radius;
  }

  /// As kernels read it: widened by `margin`, and seen from the frame in which its parent has the pose `parent`.
  template <class Real>
  [[nodiscard]] BoundingTube<Real> row(const Pose& parent, double margin) const {
    const Pose placed = parent * pose;
    return {.center = rounded<Real>(placed.origin),
            .least_r2 = inner_radius > margin ? Real(square(inner_radius - margin)) : -kFar<Real>,
            .axis = rounded<Real>(placed.axes.z),
            .most_r2 = Real(square(radius + margin)),
            .half_length = Real(half_length + margin)};
  }
};

/// About the face's own axis.
Tube tube_of(const BodyFace& face);

/// About the body's z axis.
Tube tube_of(const Body& body);

}  // namespace fulgor
