// Where a ray enters a piece, in closed form.
#pragma once

#include "dynamics/kernel/convex.hpp"

namespace fulgor::dynamics {

/// The stretch of a ray that is within a convex solid, and the normal where it enters.
struct Chord {
  float enter = -kFar<float>, leave = kFar<float>;
  Float3 normal;

  HOST_DEVICE bool is_empty() const { return enter > leave; }

  /// Clips to the half space dot(outward, point) <= offset: Cyrus and Beck (1978), "Generalized two- and
  /// three-dimensional clipping".
  HOST_DEVICE void cut(const Line<float>& ray, Float3 outward, float offset) {
    const float depth = offset - dot(outward, ray.origin);
    const float rate = dot(outward, ray.direction);
    if (rate > 0) leave = lesser(leave, depth / rate);
    if (rate == 0 && depth < 0) enter = kFar<float>, leave = -kFar<float>;
    if (rate < 0 && depth / rate > enter) enter = depth / rate, normal = outward;
  }

  /// The chord of a ball about the origin; or of an infinite cylinder along z, if the z of both vectors is 0.
  HOST_DEVICE static Chord of_round(Float3 origin, Float3 direction, float radius) {
    const float rate = squared(direction);
    const float middle = rate > 0 ? -dot(origin, direction) / rate : 0;
    const Float3 nearest = origin + direction * middle;
    const float room = square(radius) - squared(nearest);
    if (room < 0) return {kFar<float>, -kFar<float>, {}};
    if (rate == 0) return {};
    const float half = sqrt(room / rate);
    return {middle - half, middle + half, (nearest - direction * half) * (1 / radius)};
  }
};

/// The hit of a ray on a triangle, whose edges are a few roundings wide so that no ray slips between neighbours.
HOST_DEVICE Chord triangle_chord(const Convex<false>& triangle, const Line<float>& ray) {
  const Float3 front = triangle.triangle_normal();
  const float rate = dot(front, ray.direction);
  const float distance = dot(front, triangle.corner(0) - ray.origin) / rate;
  const float slop = 4 * kEpsilon<float> * (length(ray.origin) + triangle.piece->outer_radius);
  bool is_inside = rate != 0;
  for (int i = 0; i < 3; ++i) {
    const Float3 outward = normalized(cross(triangle.corner((i + 1) % 3) - triangle.corner(i), front));
    is_inside = is_inside && dot(outward, ray.at(distance) - triangle.corner(i)) <= slop;
  }
  return is_inside ? Chord{distance, distance, front * -sign_of(rate)} : Chord{kFar<float>, -kFar<float>, {}};
}

/// The chord of a ray through a piece. The ray and the normal are in the piece's own frame.
HOST_DEVICE Chord chord_of(const Convex<false>& piece, const Line<float>& ray) {
  const Float3 half = piece.half;
  if (piece.is(PieceKind::sphere)) return Chord::of_round(ray.origin, ray.direction, half.x);
  if (piece.is(PieceKind::triangle)) return triangle_chord(piece, ray);
  Chord chord;
  if (piece.is(PieceKind::hull)) {
    for (int i = piece.piece->faces.first; i < piece.piece->faces.end; ++i)
      chord.cut(ray, piece.faces[i].normal, piece.faces[i].offset);
    return chord;
  }
  const float end = half.z - piece.skin();
  if (piece.is(PieceKind::box)) {
    for (int i = 0; i < 4; ++i) chord.cut(ray, unit_along(i / 2) * (i % 2 == 0 ? 1.0F : -1.0F), component(half, i / 2));
  } else {
    chord = Chord::of_round(times(ray.origin, {1, 1, 0}), times(ray.direction, {1, 1, 0}), half.x);
  }
  chord.cut(ray, {0, 0, 1}, end);
  chord.cut(ray, {0, 0, -1}, end);
  for (int i = 0; i < 2 && piece.is(PieceKind::capsule); ++i) {
    const Chord cap = Chord::of_round(ray.origin + Float3{0, 0, i == 0 ? end : -end}, ray.direction, half.x);
    if (!cap.is_empty() && (chord.is_empty() || cap.enter < chord.enter)) chord = cap;
  }
  return chord;
}

}  // namespace fulgor::dynamics
