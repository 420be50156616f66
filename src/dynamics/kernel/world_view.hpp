// All that the kernels of a step see: constants, counts, and pointers into the device's buffers.
#pragma once

#include "dynamics/kernel/rows.hpp"

namespace fulgor::dynamics {

/// No two contacts of one colour share a dynamic body.
constexpr u32 kColours = 20;

/// Contacts that get no colour are solved all at once, by Jacobi. That is slow to settle at a hub, which is a body with
/// more than kHubContacts of them, so a hub's contacts are spread over kCrowdRounds rounds.
constexpr u32 kHubContacts = 32;
constexpr u32 kCrowdRounds = 32;

/// Contacts are solved in groups: the colours, and then the rounds. Contacts of sleeping bodies come after them.
constexpr u32 kGroups = kColours + kCrowdRounds;

/// Joints have colours of their own. A joint that gets none is given the number kJointColours.
constexpr u32 kJointColours = 12;

/// A soft constraint: a damped spring, as an implicit substep sees it.
struct Softness {
  float rate = 0;        ///< The share of an overlap that it tries to close in a second.
  float compliance = 0;  ///< The compliance, as a share of the contact's own inverse mass.
};

struct Constants {
  Float3 gravity;
  float step = 0, substep = 0;  ///< s
  float fall = 0;               ///< A bound on the distance that gravity adds to a body's path in a step.
  float sag = 0;                ///< About how far a body sinks into another under its own weight.
  Softness between_dynamic, against_fixed, of_joints;
};

/// How many items each launch has. They are all 0 in a step that has stalled.
struct Counts {
  u32 one = 0, axes = 0;
  u32 bodies = 0, movers = 0;
  u32 pairs = 0, simple_pairs = 0, general_pairs = 0;
  u32 manifolds = 0, uncoloured = 0, crowded_bodies = 0;
  u32 excess_pairs = 0;  ///< A running count of the pairs that the busiest colliders have found.
  u32 has_hubs = 0;
  u32 in_group[kGroups]{}, before_group[kGroups]{};
  u32 last_manifolds = 0;
  u32 joints = 0, in_joint_colour[kJointColours + 1]{};
};

/// What the host learns of a step.
struct Outcome {
  u64 steps = 0;
  u32 side = 0;                  ///< Which of each two buffers holds the last whole step.
  u32 is_stalled = 0;            ///< A buffer was too small. No step does anything until the host has cleared this.
  u32 pairs = 0, manifolds = 0;  ///< How many of each the step needed room for.
  u32 last_manifolds = 0;        ///< The number of manifolds of the last whole step.
  u32 has_hubs = 0;
  u32 notes = 0;
};

struct StepState {
  Outcome outcome;
  u32 bodies = 0, colliders = 0, movers = 0, fixtures = 0;
  u32 one = 1, axes = 3;
  u32 host_items = 0;  ///< The item count of a launch that is not part of a step.
  u32 before_joint_colour[kJointColours + 2]{};
  Counts now;
};

/// A collider in the world, and how it would move in this step if nothing stopped it.
struct alignas(16) Placed {
  Turn turn;
  Float3 centre;
  PieceIndex piece;
  Float3 travel;
  float swing = 0;  ///< The most that turning moves its surface.
  BodyIndex body;
  Role role = Role::absent;
  u32 layers = 0, collides_with = 0;
};

constexpr u32 kLeaf = 1U << 31;

struct alignas(16) Branch {
  Float3 low;
  u32 target = 0;  ///< A node, or kLeaf and a collider.
  Float3 high;
  u32 rank = 0;  ///< The highest rank below it. Of two moving colliders, that of lower rank owns the pair.
};

struct Node {
  Branch branch[2];
};

/// A bounding volume hierarchy over a list of colliders. Its root is node 0.
struct LinearBvh {
  u32* members;  ///< Its colliders. Building the BVH sorts them in Morton order.
  const u32* count;
  Node* nodes;
};

struct PairList {
  Range* owned;  ///< The range of the pairs that each collider owns.
  u32* others;   ///< The other collider of each pair. These rise within each owner's range.
  u32* manifold_of;
  Manifold* manifolds;

  /// The pair's manifold, or kNone.
  HOST_DEVICE u32 find(u32 owner, u32 other) const {
    for (u32 low = owned[owner].first, high = owned[owner].end; low < high;) {
      const u32 middle = low + (high - low) / 2;
      if (others[middle] == other) return manifold_of[middle];
      if (others[middle] < other)
        low = middle + 1;
      else
        high = middle;
    }
    return kNone;
  }
};

/// The inverse mass and inertia of a body in this step. They are zero if impulses do not move it.
struct alignas(16) Mobility {
  float inverse_mass = 0;
  Symmetric inverse_inertia;
  bool is_moving = false;
  bool is_driven = false;  ///< The body has a load or damping. Most have neither, and then skip reading both.
};

/// What a contact reads of a body besides its velocity. It fills one 64-byte memory transaction.
struct BodyMotion {
  Mobility mobility;
  Twist drift;  ///< The displacement since the step began.
};

/// A change of velocity and spin in fixed point, so that its sum is the same in any order.
struct alignas(16) VelocityDelta {
  u64 parts[6]{};
};

/// The colours at one body. Each word but the last has a bit for each colour.
struct Claims {
  u32 used = 0, proposed = 0, contested[2]{};
  u32 uncoloured = 0;
};

struct Island {
  u32 parent = 0;  ///< A body index, as a plain word so that atomics can change it.
  u32 is_restless = 0;
};

/// What restitution needs to know of each point of a contact.
struct alignas(16) Bounce {
  float approach[kMaxPoints]{};     ///< The approach speed when the point was last seen before the impact.
  float opened[kMaxPoints]{};       ///< How far the point had opened in this step by then.
  float compression[kMaxPoints]{};  ///< The sum of the normal impulses of all substeps.
};

/// Two watched colliders began or ceased to touch.
struct ContactNotice {
  BodyIndex a, b;
  u32 owner, other;  ///< Colliders.
  Float3 point;
  float impulse;
  Float3 normal;
  Watch watch;
  unsigned char begins;
};

/// The pose of the origin of a body's shape.
struct PublishedPose {
  Float3 position, axis;
  float w = 0;
};

/// Step n is published in buffer n modulo this.
constexpr u32 kPoseBuffers = 4;

/// A joint that keeps a body from colliding with one of a lower index.
struct JointExclusion {
  BodyIndex other;
  u32 link;
};

template <class Row>
using ByBody = Indexed<BodyIndex, Row>;

struct WorldView {
  Constants constants;
  StepState* step_state;

  Indexed<PieceIndex, const Piece> pieces;
  const Float3* vertices;
  const HullFace* faces;

  // For each body. The first four last from step to step.
  ByBody<Traits> traits;
  ByBody<BodyPose> body_poses;
  ByBody<Twist> velocities;
  ByBody<const Twist> loads;  ///< Force and torque.
  ByBody<Twist> unforced;     ///< What the velocity would be now, had no contact acted in this substep.
  ByBody<Turn> turns;         ///< The orientation, as the substeps go on.
  ByBody<BodyMotion> motions;
  ByBody<VelocityDelta> velocity_deltas;
  ByBody<Claims> claims;
  ByBody<Island> islands;
  /// The bits of a float: the share of its displacement that would take a body through another.
  ByBody<u32> held_back;
  BodyIndex* crowded_bodies;

  // For each collider.
  const Collider* colliders;
  Placed* placed;
  Branch* leaves;
  LinearBvh movers, fixtures;

  PairList lists[2];
  u32 pair_room, manifold_room;
  u32* owners;      ///< The collider that owns each pair.
  u32* pending;     ///< Pairs to look at: simple ones from the front, and general ones from the back.
  u32* uncoloured;  ///< The indices of the manifolds that have no colour yet.
  u32* groups;      ///< The group of each manifold.
  Bounce* bounces;  ///< For each manifold. Null if no body has restitution or is watched.

  ContactNotice* notes;

  Link* links;  ///< Null if there has never been a joint.
  const u32* links_by_colour;
  ByBody<const Range> exclusion_ranges;
  const JointExclusion* exclusions;

  HOST_DEVICE Counts& now() const { return step_state->now; }
  // A choice, since an index that is not a constant would have a GPU copy this whole struct.
  HOST_DEVICE PairList last() const { return step_state->outcome.side == 0 ? lists[0] : lists[1]; }
  HOST_DEVICE PairList next() const { return step_state->outcome.side == 0 ? lists[1] : lists[0]; }
  HOST_DEVICE bool is_dynamic(BodyIndex body) const { return traits[body].role == Role::dynamic; }
};

}  // namespace fulgor::dynamics
