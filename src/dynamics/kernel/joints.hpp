// The impulses of one joint. Unlike a contact's, its arms and axes follow the bodies through the substeps.
#pragma once

#include "dynamics/kernel/contact.hpp"
#include "dynamics/kernel/joint_types.hpp"

namespace fulgor::dynamics {

/// The rows that a joint holds at zero. They are solved together, so a long arm or a light link does not slow them.
class Locks {
 public:
  /// It extends the factors L D L^T of the rows' yields.
  HOST_DEVICE void add(const Row& row, float error, const Partner& a, const Partner& b) {
    float own = row.yield(row, a, b);
    const float least = 1e-6F * own;
    for (int j = 0; j < count_; ++j) {
      float entry = rows_[j].yield(row, a, b);
      for (int k = 0; k < j; ++k) entry -= lower_[count_][k] * lower_[j][k] * diagonal_[k];
      lower_[count_][j] = entry / diagonal_[j];
      own -= entry * lower_[count_][j];
    }
    diagonal_[count_] = greater(own, least);
    errors_[count_] = error;
    rows_[count_++] = row;
  }

  HOST_DEVICE void repeat(const float* totals, Partner& a, Partner& b) {
    for (int i = 0; i < count_; ++i) give(rows_[i], totals[i], a, b);
  }

  HOST_DEVICE void solve(float* totals, Softness softness, Partner& a, Partner& b) {
    float changes[kMaxLocks];
    for (int i = 0; i < count_; ++i) changes[i] = rows_[i].speed(a, b) + softness.rate * errors_[i];
    divide(changes);
    for (int i = 0; i < count_; ++i) {
      changes[i] = -(changes[i] + softness.compliance * totals[i]) / (1 + softness.compliance);
      totals[i] += changes[i];
    }
    repeat(changes, a, b);
  }

  /// A direction that the locks leave free, and how they answer an impulse along it. Those answers are not in their
  /// totals, so the locks' give does not loosen a motor or a stop.
  struct Freedom {
    Row row;
    float answers[kMaxLocks];
    float yield;
  };

  HOST_DEVICE Freedom freedom(const Row& row, const Partner& a, const Partner& b) const {
    Freedom free{row, {}, row.yield(row, a, b)};
    const float least = 1e-6F * free.yield;
    for (int i = 0; i < count_; ++i) free.answers[i] = -rows_[i].yield(row, a, b);
    divide(free.answers);
    for (int i = 0; i < count_; ++i) free.yield += free.answers[i] * row.yield(rows_[i], a, b);
    free.yield = greater(free.yield, least);
    return free;
  }

  HOST_DEVICE void push(const Freedom& free, float impulse, Partner& a, Partner& b) {
    give(free.row, impulse, a, b);
    for (int i = 0; i < count_; ++i) give(rows_[i], free.answers[i] * impulse, a, b);
  }

  Twist given;  ///< To b: the impulse, and its moment about the centre of mass.

 private:
  HOST_DEVICE void give(const Row& row, float impulse, Partner& a, Partner& b) {
    row.push(a, b, impulse);
    given = given + Twist{row.direction, 0, row.moment_b} * impulse;
  }

  /// Turns speeds into the impulses that would give them.
  HOST_DEVICE void divide(float* values) const {
    for (int i = 0; i < count_; ++i)
      for (int j = 0; j < i; ++j) values[i] -= lower_[i][j] * values[j];
    for (int i = count_ - 1; i >= 0; --i) {
      values[i] /= diagonal_[i];
      for (int j = i + 1; j < count_; ++j) values[i] -= lower_[j][i] * values[j];
    }
  }

  Row rows_[kMaxLocks];
  float errors_[kMaxLocks], diagonal_[kMaxLocks], lower_[kMaxLocks][kMaxLocks];
  int count_ = 0;
};

/// One side of a joint, as it is now.
struct JointEnd {
  Partner body;
  Float3 start, drift;  ///< Of the centre of mass. They are kept apart so that the drift keeps its digits.
  Float3 arm;
  Turn frame;  ///< Its z is the axis.
};

/// A joint's rows at the present poses.
class Linkage {
 public:
  HOST_DEVICE Linkage(Link& link, JointEnd& a, JointEnd& b) : link_(link), a_(a.body), b_(b.body) {
    const Float3 apart = (b.start - a.start) + (b.drift - a.drift) + (b.arm - a.arm);
    const Basis<float> axes = a.frame.axes();
    Turn relative = a.frame.inverse() * b.frame;
    if (relative.w < 0) relative = {-relative.axis, -relative.w};
    // Both bodies are pushed at one point, so that angular momentum is kept.
    const auto along = [&](Float3 way) { return Row(a_, b_, way, cross(a.arm + apart, way), cross(b.arm, way)); };
    const auto about = [&](Float3 way) { return Row(a_, b_, {}, way, way); };
    const JointType type = type_of(link.kind);

    if (type.coordinate == JointCoordinate::distance) {
      main_ = along(direction_or(apart, axes.z));
      link.coordinate = length(apart);
      if (link.is_rod()) locks_.add(main_, link.coordinate - link.made_at, a_, b_);
      return;
    }
    const Float3 other_axis = b.frame({0, 0, 1});
    const Float3 bend = cross(axes.z, other_axis);
    NO_UNROLL
    for (int i = 0; i < kMaxLocks; ++i) {
      const Float3 way = axes.to_parent(unit_along(i % 3));
      if (!type.locks(1U << i)) continue;
      if (i < 3)
        locks_.add(along(way), dot(apart, way), a_, b_);
      else
        locks_.add(about(way), type.locks(kTwist) ? 2 * component(relative.axis, i % 3) : dot(bend, way), a_, b_);
    }
    if (type.coordinate == JointCoordinate::shift) {
      main_ = along(axes.z);
      link.coordinate = dot(apart, axes.z);
      return;
    }
    // The turn is split into a twist about the axis and a swing of it. This is the gradient of the twist.
    main_ = about((axes.z + other_axis) * (1 / greater(1 + dot(axes.z, other_axis), 0.1F)));
    const float twist = 2 * atan2(relative.axis.z, relative.w);
    link.coordinate = twist + 2 * kPi<float> * floor((link.coordinate - twist) / (2 * kPi<float>)+0.5F);
    swing_ = atan2(length(bend), dot(axes.z, other_axis));
    swing_axis_ = direction_or(bend, axes.x);
    axes_ = axes;
  }

  /// Gives the impulses of the last substep again, and returns what b got.
  HOST_DEVICE Twist repeat() {
    const LinkImpulses& sum = link_.impulses;
    locks_.repeat(sum.locks, a_, b_);
    if (const float along = sum.motor + sum.springs[2] + sum.low - sum.high; along != 0)
      locks_.push(locks_.freedom(main_, a_, b_), along, a_, b_);
    const Float3 moment = axes_.x * sum.springs[0] + axes_.y * sum.springs[1] - swing_axis_ * sum.cone;
    if (squared(moment) > 0) locks_.push(turning(moment), 1, a_, b_);
    return locks_.given;
  }

  /// With no `softness` it only takes back the speed that closing errors gave.
  HOST_DEVICE void solve(Softness softness, float substep) {
    LinkImpulses& sum = link_.impulses;
    locks_.solve(sum.locks, softness, a_, b_);
    const JointType type = type_of(link_.kind);
    if (type.coordinate == JointCoordinate::none || link_.is_rod()) return;
    const Locks::Freedom main = locks_.freedom(main_, a_, b_);
    if (link_.stiffness + link_.damping > 0 && softness.rate > 0) {
      spring(main, link_.coordinate - link_.rest, sum.springs[2], softness, substep);
      for (int i = 0; i < 2 && type.coordinate == JointCoordinate::twist && !type.locks(kSwings); ++i) {
        const Float3 way = axes_.to_parent(unit_along(i));
        spring(turning(way), swing_ * dot(swing_axis_, way), sum.springs[i], softness, substep);
      }
    }
    const float most = link_.most_force * substep;
    set(main, sum.motor, clamped(sum.motor + (link_.speed - main_.speed(a_, b_)) / main.yield, -most, most));
    if (link_.low > -kFar<float>) {
      limit(main, 1, link_.coordinate - link_.low, sum.low, softness, substep);
      limit(main, -1, link_.high - link_.coordinate, sum.high, softness, substep);
    }
    if (link_.cone < kFar<float>) limit(turning(swing_axis_), -1, link_.cone - swing_, sum.cone, softness, substep);
  }

 private:
  HOST_DEVICE Locks::Freedom turning(Float3 way) const { return locks_.freedom(Row(a_, b_, {}, way, way), a_, b_); }

  HOST_DEVICE void set(const Locks::Freedom& free, float& total, float wanted, float sign = 1) {
    if (wanted != total) locks_.push(free, sign * (wanted - total), a_, b_);
    total = wanted;
  }

  /// F = -k x - c v, with x from the substep's start, which loses no energy. A spring or a damper that is too hard for
  /// the substep would make a chain of light links shake, so it turns into a lock, with a lock's stiffness and drag.
  HOST_DEVICE void spring(const Locks::Freedom& free, float stretch, float& total, Softness lock, float h) {
    const float most_drag = 1 / (lock.compliance * free.yield);
    const float hardness = lesser(h * link_.stiffness / (lock.rate * most_drag), 1.0F);
    const float drag = lesser(h * link_.damping + square(hardness) * most_drag, most_drag);
    const float excess = total + hardness * lock.rate * most_drag * stretch + drag * free.row.speed(a_, b_);
    set(free, total, total - excess / (1 + drag * free.yield));
  }

  /// As a point of contact, with `room` for its gap.
  HOST_DEVICE void limit(const Locks::Freedom& free, float sign, float room, float& total, Softness softness, float h) {
    const float bias = room > 0 ? room / h : greater(softness.rate * room, -kMaxPushOut);
    const float give = room > 0 ? 0 : softness.compliance;
    const float change = -((sign * free.row.speed(a_, b_) + bias) / free.yield + give * total) / (1 + give);
    set(free, total, greater(total + change, 0.0F), sign);
  }

  Link& link_;
  Partner &a_, &b_;
  Locks locks_;
  Row main_;
  Basis<float> axes_;
  Float3 swing_axis_;
  float swing_ = 0;
};

}  // namespace fulgor::dynamics
