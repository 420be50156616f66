// Finds every piece of a ray, and what it ends on. It needs no adjacency, so holes and bad cells cannot mislead it.
#pragma once

#include "core/kernel/random.hpp"
#include "geometry/kernel/shadow.hpp"
#include "radiance/kernel/chords.hpp"
#include "radiance/kernel/pieces.hpp"

namespace fulgor::radiance {

/// The region that a line is in, from the facets that it has crossed. Their order does not matter, so neither do ties.
struct RegionCount {
  u32 region = 0;
  u64 check = mix(0);

  HOST_DEVICE void cross(u32 from, u32 into) {
    region += into - from;
    check += mix(into) - mix(from);
  }
  /// False between facets that were taken out of order, and if they contradict one another.
  HOST_DEVICE bool is_sound() const { return check == mix(region); }
};

/// Calls `meet(distance, row, is_from_behind)` for each facet in the leaves that a line reaches from `start` on.
template <class Real, class Meet>
HOST_DEVICE void cross_facets(const BvhNode<Real>* nodes, int root, const Simplex<Real, 3>* facets, Line<Real> line,
                              Real start, Meet meet) {
  const Projection<Real> project(line);
  traverse_bvh(nodes, facets, root, {line.at(start), line.direction}, Real(kFar<Real>), [&](Range rows) {
    for (int row = rows.first; row < rows.end; ++row) {
      const Simplex<Real, 3> facet = facets[row];
      const Vec3<Real> a = project(facet.corners[0].position);
      const Vec3<Real> b = project(facet.corners[1].position);
      const Vec3<Real> c = project(facet.corners[2].position);
      const FaceShadow<Real> face{{a, b}, {b, c}, {a, c}};
      if (face.is_pierced()) meet(face.piercing(a.z, b.z, c.z).depth, row, face.is_met_from_behind());
    }
  });
}

template <class Real>
HOST_DEVICE bool pierce(const Simplex<Real, 4>& cell, const Projection<Real>& project, Piercing<Real, 4>& entry,
                        Piercing<Real, 4>& exit) {
  Vec3<Real> corners[4];
  for (int i = 0; i < 4; ++i) corners[i] = project(cell.corners[i].position);
  return pierce_tetrahedron(corners, entry, exit);
}

template <class Real>
class Survey {
 public:
  HOST_DEVICE Survey(const SpaceView<Real>& space, bool has_cells, const SceneLine<Real>& ray, PieceList<Real>& list)
      : glow(space.background), space_(space), list_(list) {
    bool is_sorted = true;
    for (int i = 0; i < space.body_count; ++i) {
      const BodyRow<Real>& body = space.bodies[i];
      first_ = list.count;
      if (body.form == Form::shells) {
        local_ = {enter_frame(body.frame, ray, Real(0)), 0};
        add_shells(body);
      } else {
        local_ = approach(body.frame, ray);
        add_body(body, has_cells && body.form == Form::cells, i >= space.volume_count);
      }
      is_sorted = is_sorted && (first_ == 0 || first_ == list.count);
    }
    if (!is_sorted && !list.has_overflowed()) list.sort();
  }

  Distance<Real> end{kFar<Real>, 0};
  SurfaceEmission<Real> glow;
  bool is_doubtful = false;  ///< The ray met facets that contradict one another.

 private:
  HOST_DEVICE void add_body(const BodyRow<Real>& body, bool is_of_cells, bool is_wall) {
    const Line<Real> line = local_.line;
    if (length(across(line.origin, line.direction)) > body.frame.radius) return;
    const Real outside = -dot(line.origin, line.direction) - body.frame.radius;
    if (is_of_cells) return add_cells(body, greater(outside, -local_.advance));
    if (body.form == Form::solid || body.form == Form::soup) {
      cross_facets(space_.nodes, body.root, space_.facets, line, outside, [&](Real depth, int row, bool from_behind) {
        if (is_wall) return meet_wall(body, depth);
        list_.add({Distance<Real>::sum(local_.advance, depth), Real(from_behind ? 1 : -1), row}, first_);
      });
      if (!list_.has_overflowed()) join_facets(body);
    } else if (is_wall) {
      cross_plain_wall(body, line, [&](Real depth) { meet_wall(body, depth); });
    } else {
      add(solid_chord(body, line), body.elements.first);
    }
  }

  HOST_DEVICE void add(Chord<Real> chord, int element) {
    chord.near = greater(chord.near, -local_.advance);
    if (chord.exists())
      list_.add({Distance<Real>::sum(local_.advance, chord.near), chord.far - chord.near, element}, first_);
  }

  /// A wall that the sensor stands on does not blind it.
  HOST_DEVICE void meet_wall(const BodyRow<Real>& wall, Real depth) {
    const Distance<Real> place = Distance<Real>::sum(local_.advance, depth);
    if (place.coarse > wall.overhang) end_on(wall, place);
  }

  HOST_DEVICE void end_on(const BodyRow<Real>& body, Distance<Real> place) {
    if (place - end > 0) return;
    end = place;
    glow = body.glow;
  }

  HOST_DEVICE void add_cells(const BodyRow<Real>& body, Real start) {
    const Projection<Real> project(local_.line);
    const int to_element = body.elements.first - body.rows.first;
    traverse_bvh(space_.nodes, space_.tetrahedra, body.root, {local_.line.at(start), local_.line.direction},
                 Real(kFar<Real>), [&](Range rows) {
                   for (int row = rows.first; row < rows.end; ++row) {
                     Piercing<Real, 4> entry;
                     Piercing<Real, 4> exit;
                     if (pierce(Simplex<Real, 4>(space_.tetrahedra[row]), project, entry, exit))
                       add({entry.depth, exit.depth}, row + to_element);
                   }
                 });
  }

  /// Turns the list's crossings of facets, whose `length` is their sense, into the pieces between them.
  HOST_DEVICE void join_facets(const BodyRow<Real>& body) {
    RegionCount inside;
    const int end_of_crossings = list_.count;
    list_.count = first_;
    for (int i = first_; i + 1 < end_of_crossings; ++i) {
      const Piece<Real> crossing = list_.pieces[i];
      const u32 front = space_.facets[crossing.element].corners[0].label;
      const u32 back = space_.facets[crossing.element].corners[1].label;
      inside.cross(crossing.length > 0 ? back : front, crossing.length > 0 ? front : back);
      const Real length = list_.pieces[i + 1].near - crossing.near;
      const bool is_sound = body.form == Form::solid || inside.is_sound();
      is_doubtful = is_doubtful || (!is_sound && length > 4 * body.overhang);
      if (!is_sound || inside.region == 0 || !(length > 0)) continue;
      const int region = body.form == Form::solid ? 1 : int(inside.region);
      list_.pieces[list_.count++] = {crossing.near, length, body.elements.first + region - 1};
    }
  }

  HOST_DEVICE void add_shells(const BodyRow<Real>& body) {
    const auto below = [&](int level) {
      return sky_chord(local_.line, body.half.x, space_.levels[body.rows.first + level]);
    };
    const int shells = body.elements.size();
    for (int turn = 0; turn < 2 * shells; ++turn) {  // Down through the shells, and up again.
      const int shell = turn < shells ? shells - 1 - turn : turn - shells;
      const Chord<Real> outer = below(shell + 1);
      const Chord<Real> inner = below(shell);
      const int element = body.elements.first + shell;
      if (turn < shells) add({outer.near, inner.exists() ? inner.near : outer.far}, element);
      if (turn >= shells && inner.exists()) add({inner.far, outer.far}, element);
    }
    const Chord<Real> ground = below(0);
    if (ground.exists() && ground.near + ground.far > 0) end_on(body, {greater(ground.near, Real(0)), 0});
  }

  const SpaceView<Real>& space_;
  PieceList<Real>& list_;
  LocalRay<Real> local_;  ///< The ray in the frame of the current body, whose pieces start at `first_`.
  int first_ = 0;
};

}  // namespace fulgor::radiance
