// Where a line is inside a simple shape.
#pragma once

#include "radiance/kernel/space.hpp"

namespace fulgor::radiance {

/// The distances along a line at which it enters and leaves a shape.
template <class Real>
struct Chord {
  Real near = -kFar<Real>;
  Real far = kFar<Real>;

  HOST_DEVICE static Chord none() { return {kFar<Real>, -kFar<Real>}; }
  HOST_DEVICE bool exists() const { return near < far; }
  HOST_DEVICE Chord within(Chord other) const { return {greater(near, other.near), lesser(far, other.far)}; }
};

/// The chord between two parallel planes. For a line that grazes them they stand out by `overhang`, so that it cannot
/// slip between two shapes that touch.
template <class Real>
HOST_DEVICE Chord<Real> slab_chord(Real start, Real rate, Real half, Real overhang) {
  if (fabs(rate) < Real(1. / 64)) half += lesser(overhang, Real(1e-5) * half);
  if (fabs(rate) < Real(1e-20)) return fabs(start) <= half ? Chord<Real>{} : Chord<Real>::none();
  const Real a = (-half - start) / rate;
  const Real b = (half - start) / rate;
  return {lesser(a, b), greater(a, b)};
}

/// The chord within `radius` of the origin. The direction may have any length.
template <class Real>
HOST_DEVICE Chord<Real> round_chord(Line<Real> line, Real radius) {
  const Real rate = dot(line.direction, line.direction);
  if (rate < Real(1e-30)) return length(line.origin) <= radius ? Chord<Real>{} : Chord<Real>::none();
  const Real middle = -dot(line.origin, line.direction) / rate;
  const Real miss = length(line.at(middle));
  if (!(miss < radius)) return Chord<Real>::none();
  const Real half = sqrt((radius - miss) * (radius + miss) / rate);
  return {middle - half, middle + half};
}

template <class Real>
HOST_DEVICE Line<Real> seen_along_z(Line<Real> line) {
  return {{line.origin.x, line.origin.y, 0}, {line.direction.x, line.direction.y, 0}};
}

/// The chord through a box, a sphere or a cylinder.
template <class Real>
HOST_DEVICE Chord<Real> solid_chord(const BodyRow<Real>& body, Line<Real> line) {
  if (body.form == Form::sphere) return round_chord(line, body.half.x);
  const auto [o, d] = line;
  const Chord<Real> between_ends = slab_chord(o.z, d.z, body.half.z, body.overhang);
  if (body.form == Form::cylinder) return between_ends.within(round_chord(seen_along_z(line), body.half.x));
  return between_ends.within(slab_chord(o.x, d.x, body.half.x, body.overhang))
      .within(slab_chord(o.y, d.y, body.half.y, body.overhang));
}

/// The chord below `altitude`, over a planet whose surface touches the origin from beneath. The planet's radius is
/// never squared, so heights keep their digits.
template <class Real>
HOST_DEVICE Chord<Real> sky_chord(Line<Real> line, Real planet_radius, Real altitude) {
  const Vec3<Real> o = line.origin;
  const Real climb = dot(o, line.direction) + planet_radius * line.direction.z;
  const Real outside = o.x * o.x + o.y * o.y + (o.z - altitude) * (o.z + altitude + 2 * planet_radius);
  if (!(climb * climb > outside)) return Chord<Real>::none();
  const Real root = sqrt(climb * climb - outside);
  const Real large = climb < 0 ? root - climb : -root - climb;
  return {lesser(large, outside / large), greater(large, outside / large)};
}

/// Calls `meet` with each distance at which a line crosses a wall of a simple shape.
template <class Real, class Meet>
HOST_DEVICE void cross_plain_wall(const BodyRow<Real>& wall, Line<Real> line, Meet meet) {
  if (wall.form == Form::disc || wall.form == Form::rectangle) {
    if (line.direction.z == 0) return;
    const Real distance = -line.origin.z / line.direction.z;
    const Vec3<Real> p = line.at(distance);
    const Real radius = sqrt(p.x * p.x + p.y * p.y);
    const bool is_on = wall.form == Form::disc
                           ? radius <= wall.half.x + wall.overhang && radius >= wall.half.y
                           : greater(fabs(p.x) - wall.half.x, fabs(p.y) - wall.half.y) <= wall.overhang;
    if (is_on) meet(distance);
    return;
  }
  const bool is_tube = wall.form == Form::tube;
  const Chord<Real> chord = is_tube ? round_chord(seen_along_z(line), wall.half.x) : solid_chord(wall, line);
  if (!chord.exists()) return;
  if (!is_tube || fabs(line.at(chord.near).z) <= wall.half.z + wall.overhang) meet(chord.near);
  if (!is_tube || fabs(line.at(chord.far).z) <= wall.half.z + wall.overhang) meet(chord.far);
}

}  // namespace fulgor::radiance
