// What the device holds for each shape, body and contact, in SI units.
// A member that lasts from step to step is also listed in world/snapshot_fields.hpp.
#pragma once

#include "core/kernel/id.hpp"
#include "dynamics/kernel/rotation.hpp"

namespace fulgor::dynamics {

constexpr u32 kNone = ~0U;

using BodyIndex = Id<struct BodyTag, u32>;
using PieceIndex = Id<struct PieceTag, u32>;

// NOLINTNEXTLINE(performance-enum-size): it is loaded with its neighbours.
enum class PieceKind : u32 { sphere, box, capsule, cylinder, hull, triangle };

/// A convex part of a shape, or one of its triangles.
struct alignas(16) Piece {
  Turn turn;
  Float3 centre;  ///< Its position within the shape.
  PieceKind kind = PieceKind::sphere;
  Float3 half;  ///< The half extents of its bounding box about the centre.
  /// The radius of an inscribed ball about the centre. A triangle has kFar, as it sets no scale.
  float inner_radius = 0;
  Range vertices;  ///< The vertices of a hull or a triangle, relative to the centre.
  Range faces;     ///< The faces of a hull.
  float outer_radius = 0;
  /// Triangle: bit `3 side + edge` is set if the surface ends there or falls away. Side 0 is the front.
  u32 sharp_edges = 0;
  u32 unused[2]{};
};

constexpr int kMaxCorners = 12;

struct HullFace {
  Float3 normal;
  float offset = 0;
  Range corners;  ///< Its rows among the vertices, in order round the face.
};

/// A piece of a body.
struct alignas(16) Collider {
  Float3 offset;  ///< The piece's centre, from the body's centre of mass and along the body's axes.
  BodyIndex body;
  PieceIndex piece;
  u32 unused[3]{};
};

// NOLINTNEXTLINE(performance-enum-size): it is loaded with its neighbours.
enum class Role : u32 { absent, dynamic, kinematic, fixed };

/// Whether contacts give events. A pair takes the later of its bodies'.
enum class Watch : unsigned char { none, contact, trigger };

struct alignas(16) Traits {
  Role role = Role::absent;
  unsigned short is_fresh = 0;  ///< It was added, removed or moved, so its last contacts are void.
  Watch watch = Watch::none;
  unsigned char unused = 0;
  float friction = 0, restitution = 0;
  u32 layers = 0, collides_with = 0;
  float damping = 0, spin_damping = 0;
  Float3 moments{1, 1, 1};  ///< The principal moments of inertia. The middle one in size is y.
  float inverse_mass = 0;
  Turn principal;  ///< The principal axes within the body.
  Float3 centre;   ///< The centre of mass, within the shape.
  float outer_radius = 0;
};

struct alignas(16) BodyPose {
  Turn turn;
  Float3 position;      ///< The position of the centre of mass.
  float rest_time = 0;  ///< How long it has been nearly still.
};

/// A velocity and a spin; or a displacement and the angles turned.
struct alignas(16) Twist {
  Float3 linear;
  u32 is_asleep = 0;
  Float3 angular;
  u32 unused = 0;

  HOST_DEVICE Twist operator+(const Twist& b) const { return {linear + b.linear, 0, angular + b.angular}; }
  HOST_DEVICE Twist operator-(const Twist& b) const { return {linear - b.linear, 0, angular - b.angular}; }
  HOST_DEVICE Twist operator*(float s) const { return {linear * s, 0, angular * s}; }
  HOST_DEVICE Float3 at(Float3 arm) const { return linear + cross(angular, arm); }
};

constexpr int kMaxPoints = 4;

struct alignas(16) ContactPoint {
  Float3 arm;  ///< The point, relative to the centre of mass of body a.
  float gap = 0;
};

/// What a contact gave body b in the last substep.
struct alignas(16) Impulses {
  float normal[kMaxPoints]{};
  Float3 sliding;
  float twisting = 0;
};

/// The part of a manifold that each sweep of the solver reads. Its vectors are along the world's axes.
struct alignas(16) ContactConstraint {
  BodyIndex a, b;
  short count = 0;
  Watch watch = Watch::none;
  unsigned char is_touching = 0;  ///< Whether the last event of the pair was that it began to touch.
  u32 colour = kNone;
  Float3 normal;  ///< The unit normal from a to b.
  float friction = 0;
  Float3 between;  ///< From the centre of mass of a to that of b, when the points were found.
  float restitution = 0;
  Float3 middle;  ///< The arm at which friction acts.
  float margin = 0;
  ContactPoint points[kMaxPoints];
  Impulses impulses;
};

/// Where two colliders touch, or soon may.
struct alignas(16) Manifold {
  ContactConstraint touch;
  Turn turn_a, turn_b;             ///< The orientations of the bodies when the points were found.
  float found_gaps[kMaxPoints]{};  ///< The gaps when the points were found.
  u32 owner = 0, other = 0;        ///< The two colliders.
  float reuse_distance = 0;        ///< How far they may move before the points must be found again.
  float initial_overlap =
      0;  ///< What is left of an overlap that the bodies were placed in. The gaps of `touch` leave it out.
};

// NOLINTNEXTLINE(performance-enum-size): it is loaded with its neighbours.
enum class LinkKind : u32 { absent, ball, hinge, slider, fixed, distance };

struct alignas(16) LinkEnd {
  Turn frame;      ///< The joint's frame within the body. Its z is the axis.
  Float3 anchor;   ///< The anchor, from the centre of mass and along the body's axes.
  BodyIndex body;  ///< Null if this end is fixed to the world.
};

constexpr int kMaxLocks = 6;

/// What a joint gave body b in the last substep, along each of its rows.
struct LinkImpulses {
  float locks[kMaxLocks]{};
  float springs[3]{};  ///< Spring impulses about the x and y of a ball joint, and on the coordinate.
  float motor = 0, low = 0, high = 0, cone = 0;
};

/// A joint. A limit or a breaking load that it lacks is at kFar.
struct alignas(16) Link {
  LinkEnd a, b;
  LinkKind kind = LinkKind::absent;
  u32 generation = 0, collides = 0, is_broken = 0;
  float low = -kFar<float>, high = kFar<float>, cone = kFar<float>;
  float break_force = kFar<float>, break_torque = kFar<float>;
  float speed = 0, most_force = 0, stiffness = 0, damping = 0, rest = 0;
  float made_at = 0, coordinate = 0;
  LinkImpulses impulses;
  Float3 force, torque;
  u32 unused = 0;

  HOST_DEVICE bool is_rod() const {
    return kind == LinkKind::distance && high == kFar<float> && most_force + stiffness + damping == 0;
  }
};

}  // namespace fulgor::dynamics
