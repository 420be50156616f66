// The impulses of one contact: soft normal rows, Coulomb friction and restitution.
// Arms stay as they were when the step began, so a gap is linear in the bodies' drifts.
// The solver is sequential impulses with warm starting: Catto (2005), "Iterative dynamics with temporal coherence". Its
// soft step with relaxation is from Catto (2024), "Solver2D".
#pragma once

#include "dynamics/kernel/world_view.hpp"

namespace fulgor::dynamics {

constexpr float kMaxPushOut = 3;      ///< The greatest speed, in m/s, at which overlapping bodies are moved apart.
constexpr float kMinBounceSpeed = 1;  ///< m/s. Slower impacts have no restitution, so that bodies come to rest.

/// A body as one contact sees it.
struct Partner {
  Twist velocity;
  Mobility mobility;
  /// Uncoloured contacts act at the same time, so each takes the body to have one of this many parts of its mass.
  /// Tonge, Benevolenski and Voroshilov (2012), "Mass splitting for jitter-free parallel rigid body simulation".
  float shares = 1;

  HOST_DEVICE Twist response(Float3 impulse, Float3 moment) const {
    return {impulse * mobility.inverse_mass, 0, mobility.inverse_inertia * moment};
  }
};

/// One row of a constraint's Jacobian, and what a unit of impulse along it does to each body.
struct Row {
  Float3 direction, moment_a, moment_b;
  Twist on_a, on_b;

  Row() = default;
  HOST_DEVICE Row(const Partner& a, const Partner& b, Float3 along, Float3 about_a, Float3 about_b)
      : direction(along),
        moment_a(about_a),
        moment_b(about_b),
        on_a(a.response(-along, -about_a)),
        on_b(b.response(along, about_b)) {}

  HOST_DEVICE static Row at(const Partner& a, const Partner& b, const ContactConstraint& touch, Float3 arm,
                            Float3 along) {
    return {a, b, along, cross(arm, along), cross(arm - touch.between, along)};
  }

  /// The speed at which b leaves a along this row; or, given displacements, how far it has.
  HOST_DEVICE float of(const Twist& a, const Twist& b) const {
    return dot(b.linear - a.linear, direction) + dot(b.angular, moment_b) - dot(a.angular, moment_a);
  }
  HOST_DEVICE float speed(const Partner& a, const Partner& b) const { return of(a.velocity, b.velocity); }
  /// The inverse effective mass, in 1/kg: the speed along this row that a unit of impulse along `pushed` gives.
  HOST_DEVICE float yield(const Row& pushed, const Partner& a, const Partner& b) const {
    return of(pushed.on_a * a.shares, pushed.on_b * b.shares);
  }
  HOST_DEVICE void push(Partner& a, Partner& b, float impulse) const {
    a.velocity = a.velocity + on_a * (impulse * a.shares);
    b.velocity = b.velocity + on_b * (impulse * b.shares);
  }
};

/// Solves the normal impulses. An open point is a speculative contact, which may close its gap in this substep and no
/// more. A closed one is a damped spring if `softness` has a rate, and otherwise only stops the approach, which takes
/// back the speed that the spring gave.
HOST_DEVICE void solve_normals(ContactConstraint& touch, Partner& a, Partner& b, const Twist& drift_a,
                               const Twist& drift_b, Softness softness, float substep) {
  UNROLL
  for (int i = 0; i < kMaxPoints; ++i) {
    if (i >= touch.count) break;
    const Row row = Row::at(a, b, touch, touch.points[i].arm, touch.normal);
    const float gap = touch.points[i].gap + row.of(drift_a, drift_b);
    const float bias = gap > 0 ? gap / substep : greater(softness.rate * gap, -kMaxPushOut);
    const float give = gap > 0 ? 0 : softness.compliance * row.of(row.on_a, row.on_b);
    float& total = touch.impulses.normal[i];
    const float change = greater(-(row.speed(a, b) + bias + give * total) / (row.yield(row, a, b) + give), -total);
    total += change;
    row.push(a, b, change);
  }
}

/// Sliding is resisted at the middle of the patch with up to mu N in any direction, and twisting with up to mu N r
/// from each point at a distance r from there.
HOST_DEVICE void solve_friction(ContactConstraint& touch, Partner& a, Partner& b) {
  float most_sliding = 0;
  float most_twisting = 0;
  UNROLL
  for (int i = 0; i < kMaxPoints; ++i) {
    if (i >= touch.count) break;
    most_sliding += touch.friction * touch.impulses.normal[i];
    most_twisting += touch.friction * touch.impulses.normal[i] * length(touch.points[i].arm - touch.middle);
  }
  Impulses& impulses = touch.impulses;
  const Row twist(a, b, {}, touch.normal, touch.normal);
  const float twisting =
      clamped(impulses.twisting - twist.speed(a, b) / twist.yield(twist, a, b), -most_twisting, most_twisting);
  twist.push(a, b, twisting - impulses.twisting);
  impulses.twisting = twisting;

  const Basis<float> axes = basis_about(touch.normal);
  const Row u = Row::at(a, b, touch, touch.middle, axes.x);
  const Row v = Row::at(a, b, touch, touch.middle, axes.y);
  const float uu = u.yield(u, a, b);
  const float vv = v.yield(v, a, b);
  const float uv = u.yield(v, a, b);
  const Float3 slip{u.speed(a, b), v.speed(a, b), 0};
  const Float3 old = axes.to_local(impulses.sliding);
  const float coupling = uv / vv;
  const float along_u = (slip.x - coupling * slip.y) / (uu - coupling * uv);
  Float3 sliding{old.x - along_u, old.y - (slip.y - uv * along_u) / vv, 0};
  if (squared(sliding) > square(most_sliding)) {
    // With one mass for both directions, an impulse that settles on the limit is opposite to the slip.
    sliding = Float3{old.x, old.y, 0} - slip * (1 / (greater(uu, vv) + fabs(uv)));
    if (squared(sliding) > square(most_sliding)) sliding = normalized(sliding) * most_sliding;
  }
  u.push(a, b, sliding.x - old.x);
  v.push(a, b, sliding.y - old.y);
  impulses.sliding = axes.to_parent(sliding);
}

/// Records the approach speeds and the compression impulses that restitution needs. Call it at the end of each substep.
HOST_DEVICE void watch_impact(const ContactConstraint& touch, Bounce& bounce, const Partner& a, const Partner& b,
                              const Twist& drift_a, const Twist& drift_b) {
  float compression = 0;
  UNROLL
  for (int i = 0; i < kMaxPoints; ++i) compression += bounce.compression[i] += touch.impulses.normal[i];
  UNROLL
  for (int i = 0; i < kMaxPoints; ++i) {
    if (compression > 0 || i >= touch.count) break;
    const Row row = Row::at(a, b, touch, touch.points[i].arm, touch.normal);
    bounce.approach[i] = -row.speed(a, b);
    bounce.opened[i] = row.of(drift_a, drift_b);
  }
}

/// Newton's law, v' = -e v, at each point that was pressed. With several points that law can make energy, so the
/// impulses are scaled to give back no more than e^2 of the work of compression (Stronge's law).
/// `pull` is the acceleration with which gravity closes the gap. Returns whether any point bounced.
/// Stronge (1990), "Rigid body collisions with friction", Proc. R. Soc. A 431, 169.
HOST_DEVICE bool solve_bounce(const ContactConstraint& touch, Bounce& bounce, Partner& a, Partner& b,
                              const Twist& drift_a, const Twist& drift_b, float pull, float substep) {
  // A velocity of symplectic Euler is that of half a substep earlier.
  const float lag = pull * substep / 2;
  const auto row_of = [&](int i) { return Row::at(a, b, touch, touch.points[i].arm, touch.normal); };
  float before[kMaxPoints]{};
  float wanted[kMaxPoints]{};
  float work = 0;
  bool is_impact = false;
  for (int i = 0; i < touch.count; ++i) {
    const Row row = row_of(i);
    const float approach = bounce.approach[i] + lag;
    const float fallen = bounce.opened[i] - row.of(drift_a, drift_b);
    const float impact = approach > 0 ? sqrt(greater(square(approach) + 2 * pull * fallen, 0.0F)) : approach;
    before[i] = row.speed(a, b);
    work += bounce.compression[i] * (impact + 2 * fabs(lag) - before[i]) / 2;
    if (impact < kMinBounceSpeed || bounce.compression[i] <= 0) continue;
    wanted[i] = touch.restitution * impact + lag;
    is_impact = true;
  }
  if (!is_impact) return false;

  Partner trial_a = a;
  Partner trial_b = b;
  float given[kMaxPoints]{};
  NO_UNROLL
  for (int round = 0; round < (touch.count == 1 ? 1 : 12); ++round) {
    for (int i = 0; i < touch.count; ++i) {
      if (wanted[i] <= 0) continue;
      const Row row = row_of(i);
      const float change = greater((wanted[i] - row.speed(trial_a, trial_b)) / row.yield(row, a, b), -given[i]);
      row.push(trial_a, trial_b, change);
      given[i] += change;
    }
  }

  // A share s of these impulses does the work s linear + s^2 quadratic.
  float linear = 0;
  float quadratic = 0;
  for (int i = 0; i < touch.count; ++i) {
    linear += given[i] * before[i];
    quadratic += given[i] * (row_of(i).speed(trial_a, trial_b) - before[i]) / 2;
  }
  const float allowed = square(touch.restitution) * greater(work, 0.0F);
  const float share = linear + quadratic > allowed && quadratic > 0
                          ? (sqrt(square(linear) + 4 * quadratic * allowed) - linear) / (2 * quadratic)
                          : 1;
  for (int i = 0; i < touch.count; ++i) bounce.compression[i] += share * given[i];  // Events report the whole impulse.
  a.velocity = blended(a.velocity, trial_a.velocity, share);
  b.velocity = blended(b.velocity, trial_b.velocity, share);
  return true;
}

}  // namespace fulgor::dynamics
