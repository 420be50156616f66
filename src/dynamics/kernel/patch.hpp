// The points at which two pieces touch, given the direction between them.
#pragma once

#include "device/kernel/lane.hpp"
#include "dynamics/kernel/convex.hpp"

namespace fulgor::dynamics {

/// Points on the surface of a, as arms from the origin.
struct Patch {
  ContactPoint points[kMaxPoints];
  int count = 0;

  /// Adds a point, in place of the last if the patch is full. A run-time index would move the points from registers to
  /// local memory.
  HOST_DEVICE void add(ContactPoint point) {
    count = min(count + 1, kMaxPoints);
    UNROLL
    for (int i = 0; i < kMaxPoints; ++i) points[i] = i == count - 1 ? point : points[i];
  }
};

/// A polygon that is clipped by planes: Sutherland and Hodgman (1974), "Reentrant polygon clipping". Each cut writes
/// its corners to the other half of the store.
template <bool kSimple>
class Polygon {
  static constexpr int kCorners = Convex<kSimple>::kCorners;
  static constexpr int kRoom = 2 * kCorners;

 public:
  HOST_DEVICE Float3& operator[](int i) { return store_[first_ + i]; }
  HOST_DEVICE void add(Float3 corner) {
    if (count < kRoom) (*this)[count++] = corner;
  }

  /// Keeps the part behind the plane through `point` that faces `outward`. Two corners are a segment.
  HOST_DEVICE void cut(Float3 point, Float3 outward) {
    const Range whole{first_, first_ + count};
    first_ = kRoom - first_;
    count = 0;
    NO_UNROLL
    for (int i = whole.first; i < whole.end; ++i) {
      const Float3 from = store_[i];
      const Float3 to = store_[i + 1 < whole.end ? i + 1 : whole.first];
      const float before = dot(from - point, outward);
      const float after = dot(to - point, outward);
      if (before <= 0) add(from);
      if ((before <= 0) != (after <= 0) && !(whole.size() == 2 && i > whole.first))
        add(blended(from, to, before / (before - after)));
    }
  }

  /// Clips to the part that is over `reference`, seen along `normal`.
  HOST_DEVICE void cut_to(const Feature<kCorners>& reference, Float3 normal) {
    const Float3* const corners = reference.corners;
    const float winding =
        reference.count > 2 ? sign_of(dot(cross(corners[1] - corners[0], corners[2] - corners[0]), normal)) : 0;
    for (int i = 0; i < reference.count; ++i) {
      const Float3 edge = corners[i + 1 < reference.count ? i + 1 : 0] - corners[i];
      cut(corners[i], reference.count > 2 ? cross(edge, normal) * winding : -across(edge, normal));
    }
  }

  int count = 0;

 private:
  OwnArray<Float3, 2 * kRoom, kSimple> store_;  ///< A GPU's shared memory has room only for the corners of boxes.
  int first_ = 0;
};

/// Reduces the points within `widest_gap` to four: the deepest, the one farthest from it, and the two that add most
/// area on either side of those. Gregorius (2015), "Robust contact creation for physics simulations".
template <class PointAt>
HOST_DEVICE Patch widest_four(PointAt point_at, int count, Float3 normal, float margin, float widest_gap) {
  Patch patch;
  const auto take_best = [&](float least_score, auto score) {
    int best = -1;
    NO_UNROLL
    for (int i = 0; i < count; ++i) {
      const ContactPoint point = point_at(i);
      if (const float value = score(point); point.gap <= widest_gap && value > least_score)
        least_score = value, best = i;
    }
    if (best >= 0) patch.add(point_at(best));
  };
  take_best(-kFar<float>, [](const ContactPoint& point) { return -point.gap; });
  if (patch.count == 0) return patch;
  const Float3 first = patch.points[0].arm;
  take_best(square(margin / 4), [&](const ContactPoint& point) { return squared(across(point.arm - first, normal)); });
  if (patch.count < 2) return patch;
  const Float3 sideways = normalized(cross(normal, patch.points[1].arm - first));
  take_best(margin / 4, [&](const ContactPoint& point) { return dot(point.arm - first, sideways); });
  take_best(margin / 4, [&](const ContactPoint& point) { return -dot(point.arm - first, sideways); });
  return patch;
}

/// The contact points where the incident feature overlaps the reference one, up to a gap of `widest_gap`. There are
/// none if they do not overlap.
template <bool kSimple>
HOST_DEVICE Patch clipped_patch(const Convex<kSimple>& a, const Convex<kSimple>& b, Float3 normal, float margin,
                                float widest_gap) {
  constexpr int kCorners = Convex<kSimple>::kCorners;
  const Feature<kCorners> of_a = a.feature(normal);
  const Feature<kCorners> of_b = b.feature(-normal);
  const float facing_a = dot(of_a.normal, normal);
  const float facing_b = -dot(of_b.normal, normal);
  const bool on_a = (of_a.count > 2) != (of_b.count > 2) ? of_a.count > 2 : facing_a > facing_b + 1e-3F;
  const Feature<kCorners> reference = on_a ? of_a : of_b;
  const Feature<kCorners> incident = on_a ? of_b : of_a;
  const float facing = on_a ? facing_a : facing_b;
  if (facing < 0.3F) return {};
  if (reference.count == 2 && squared(cross(a.axes.z, b.axes.z)) > square(0.05F)) return {};  // They cross at a point.

  Polygon<kSimple> polygon;
  for (int i = 0; i < incident.count; ++i) polygon.add(incident.corners[i]);
  polygon.cut_to(reference, normal);
  const auto point_at = [&](int i) {
    const Float3 corner = polygon[i];
    const float gap = dot(corner - reference.corners[0], reference.normal) / facing;
    return ContactPoint{on_a ? corner - normal * gap : corner, gap};
  };
  return widest_four(point_at, polygon.count, normal, margin, widest_gap);
}

}  // namespace fulgor::dynamics
