// A piece at some place, and what the narrow phase asks of it.
#pragma once

#include "dynamics/kernel/world_view.hpp"

namespace fulgor::dynamics {

/// A face, an edge or a point of a piece's surface.
template <int kRoom>
struct Feature {
  Float3 corners[kRoom];
  int count = 0;
  Float3 normal;  ///< The outward normal.
};

/// A convex piece in world space. Spheres and capsules are a core, which is a point or a segment, with a radius round
/// it. `kSimple` admits only spheres and boxes, so that their kernel is small.
template <bool kSimple>
struct Convex {
  static constexpr int kCorners = kSimple ? 4 : kMaxCorners;

  PieceKind kind;
  Float3 centre;
  Basis<float> axes;
  Float3 half;
  const Piece* piece;
  const Float3* vertices;
  const HullFace* faces;

  HOST_DEVICE static Convex of(const WorldView& world, PieceIndex piece, Turn turn, Float3 centre) {
    const Piece& row = world.pieces[piece];
    return {row.kind, centre, turn.axes(), row.half, &row, world.vertices, world.faces};
  }

  HOST_DEVICE bool is(PieceKind wanted) const { return (!kSimple || wanted <= PieceKind::box) && kind == wanted; }
  HOST_DEVICE float skin() const { return is(PieceKind::sphere) || is(PieceKind::capsule) ? half.x : 0; }
  HOST_DEVICE Float3 to_world(Float3 local) const { return centre + axes.to_parent(local); }
  HOST_DEVICE Float3 to_local(Float3 point) const { return axes.to_local(point - centre); }
  HOST_DEVICE Float3 corner(int i) const { return vertices[piece->vertices.first + i]; }

  /// The support function: the point of the core that is farthest along `way`. Both are in the piece's own frame.
  HOST_DEVICE Float3 local_support(Float3 way) const {
    if (is(PieceKind::sphere)) return {};
    if (kSimple || is(PieceKind::box)) return times(half, {sign_of(way.x), sign_of(way.y), sign_of(way.z)});
    if (is(PieceKind::capsule)) return {0, 0, sign_of(way.z) * (half.z - half.x)};
    if (is(PieceKind::cylinder))
      return direction_or({way.x, way.y, 0}, {1, 0, 0}) * half.x + Float3{0, 0, sign_of(way.z) * half.z};
    Float3 best = corner(0);
    for (int i = 1; i < piece->vertices.size(); ++i)
      if (dot(corner(i) - best, way) > 0) best = corner(i);
    return best;
  }

  HOST_DEVICE Float3 support(Float3 way) const { return to_world(local_support(axes.to_local(way))); }

  /// How far the surface reaches from the centre along the unit vector `way`.
  HOST_DEVICE float reach(Float3 way) const {
    const Float3 local = axes.to_local(way);
    return dot(local_support(local), local) + skin();
  }

  HOST_DEVICE Float3 triangle_normal() const { return normalized(cross(corner(1) - corner(0), corner(2) - corner(0))); }

  /// The outward normal of the face that `point` is farthest beyond.
  HOST_DEVICE Float3 normal_towards(Float3 point) const {
    const Float3 p = to_local(point);
    Float3 normal;
    if (is(PieceKind::box)) {
      const int axis = largest_axis(absolute(p) - half);
      normal = unit_along(axis) * sign_of(component(p, axis));
    } else if (is(PieceKind::cylinder)) {
      const Float3 radial{p.x, p.y, 0};
      normal =
          length(radial) - half.x > fabs(p.z) - half.z ? direction_or(radial, {1, 0, 0}) : Float3{0, 0, sign_of(p.z)};
    } else if (is(PieceKind::triangle)) {
      normal = triangle_normal();
      normal = normal * sign_of(dot(normal, p - corner(0)));
    } else if (is(PieceKind::hull)) {
      float farthest = -kFar<float>;
      for (int i = piece->faces.first; i < piece->faces.end; ++i)
        if (const float beyond = dot(faces[i].normal, p) - faces[i].offset; beyond > farthest)
          farthest = beyond, normal = faces[i].normal;
    } else {
      const float core = half.z - half.x;
      normal = direction_or({p.x, p.y, p.z - clamped(p.z, -core, core)}, {0, 1, 0});
    }
    return axes.to_parent(normal);
  }

  /// The face, edge or point that a plane would touch if it came from the direction `way`.
  HOST_DEVICE Feature<kCorners> feature(Float3 way) const {
    const Float3 local = axes.to_local(way);
    Feature<kCorners> found;
    found.normal = local;
    if (kSimple || is(PieceKind::box)) {
      box_face(local, found);
    } else if (is(PieceKind::hull)) {
      hull_face(local, found);
    } else if (is(PieceKind::triangle)) {
      for (; found.count < 3; ++found.count) found.corners[found.count] = corner(found.count);
      found.normal = triangle_normal() * sign_of(dot(triangle_normal(), local));
    } else if (is(PieceKind::cylinder) && fabs(local.z) > 0.7F) {
      cap(local, found);
    } else {
      found.normal = direction_or({local.x, local.y, 0}, {1, 0, 0});
      const Float3 side = is(PieceKind::capsule) ? local * half.x : found.normal * half.x;
      const Float3 end{0, 0, half.z - skin()};
      found.corners[0] = side - end, found.corners[1] = side + end, found.count = 2;
    }
    for (int i = 0; i < found.count; ++i) found.corners[i] = to_world(found.corners[i]);
    found.normal = axes.to_parent(found.normal);
    return found;
  }

  /// Cuts a large box down to what is within `radius` of `point`, since its far corners would cost digits.
  HOST_DEVICE void trim_about(Float3 point, float radius) {
    if (!is(PieceKind::box) || piece->outer_radius < 4 * radius) return;
    const Float3 p = to_local(point);
    const Float3 outside = absolute(p) - half;
    const Float3 near = all(radius + fabs(component(outside, largest_axis(outside))));
    const Float3 low = most(-half, p - near);
    const Float3 high = least(half, p + near);
    centre = point + axes.to_parent((low - p + (high - p)) * 0.5F);
    half = (high - low) * 0.5F;
  }

 private:
  HOST_DEVICE void box_face(Float3 way, Feature<kCorners>& found) const {
    const int axis = largest_axis(absolute(way));
    found.normal = unit_along(axis) * sign_of(component(way, axis));
    const Float3 middle = times(found.normal, half);
    const Float3 u = times(unit_along((axis + 1) % 3), half);
    const Float3 v = times(unit_along((axis + 2) % 3), half);
    found.corners[0] = middle + u + v, found.corners[1] = middle - u + v;
    found.corners[2] = middle - u - v, found.corners[3] = middle + u - v;
    found.count = 4;
  }

  /// Finds the face at the support vertex whose normal is nearest to `way`.
  HOST_DEVICE void hull_face(Float3 way, Feature<kCorners>& found) const {
    const Float3 tip = local_support(way);
    int best = piece->faces.first;
    float best_score = -kFar<float>;
    for (int i = piece->faces.first; i < piece->faces.end; ++i) {
      const float below = faces[i].offset - dot(faces[i].normal, tip);
      const float score = dot(faces[i].normal, way) - 50 * below / piece->outer_radius;
      if (score > best_score) best_score = score, best = i;
    }
    found.normal = faces[best].normal;
    for (; found.count < faces[best].corners.size(); ++found.count)
      found.corners[found.count] = vertices[faces[best].corners.first + found.count];
  }

  /// Finds a polygon inscribed in a cylinder's rim, with a corner at the support point.
  HOST_DEVICE void cap(Float3 way, Feature<kCorners>& found) const {
    const Float3 tilt{way.x, way.y, 0};
    const Float3 u = squared(tilt) > 1e-8F ? normalized(tilt) : Float3{1, 0, 0};
    found.normal = {0, 0, sign_of(way.z)};
    const Basis<float> frame{u, {-u.y, u.x, 0}, found.normal};
    for (; found.count < kCorners; ++found.count)
      found.corners[found.count] = frame.to_parent(about_z(half.x, float(found.count) / kCorners, half.z));
  }
};

/// How far apart two pieces are along a direction.
struct Separation {
  Float3 normal;   ///< The unit direction from a to b.
  float distance;  ///< Negative where they overlap.
  Float3 point;    ///< Where the surface of a is nearest to b.
};

template <bool kSimple>
HOST_DEVICE float distance_along(const Convex<kSimple>& a, const Convex<kSimple>& b, Float3 normal) {
  return dot(b.centre - a.centre, normal) - a.reach(normal) - b.reach(-normal);
}

}  // namespace fulgor::dynamics
