// What a snapshot stores of each row. Members may be renamed, moved, added or dropped, but a stored name keeps its
// meaning for ever, and so does each value of an enumeration. An older snapshot leaves a new member at its default.
#pragma once

#include "core/row_layout.hpp"
#include "dynamics/world/body_table.hpp"
#include "dynamics/world/shapes.hpp"

namespace fulgor::dynamics {

inline void list_fields(described::Fields& field, const Turn& turn) {
  field("xyz", turn.axis);
  field("w", turn.w);
}

inline void list_fields(described::Fields& field, const ShapeRow& shape) {
  field("principal_axes", shape.principal);
  field("surface_pieces", shape.surface);
  field("solid_pieces", shape.solid);
  field("center_of_mass", shape.centre);
  field("moments", shape.moments);
  field("outer_radius", shape.outer_radius);
  field("inner_radius", shape.inner_radius);
  field("volume", shape.volume);
}

inline void list_fields(described::Fields& field, const Piece& piece) {
  field("orientation", piece.turn);
  field("center", piece.centre);
  field("kind", piece.kind);
  field("half_extents", piece.half);
  field("inner_radius", piece.inner_radius);
  field("vertices", piece.vertices);
  field("faces", piece.faces);
  field("outer_radius", piece.outer_radius);
  field("sharp_edges", piece.sharp_edges);
}

inline void list_fields(described::Fields& field, const HullFace& face) {
  field("normal", face.normal);
  field("offset", face.offset);
  field("corners", face.corners);
}

inline void list_fields(described::Fields& field, const Slot& slot) {
  field("colliders", slot.colliders);
  field("generation", slot.generation);
  field("shape", slot.shape);
  field("motion", slot.role);
  field("center_of_mass", slot.centre);
}

inline void list_fields(described::Fields& field, const Traits& body) {
  field("motion", body.role);
  field("is_fresh", body.is_fresh);
  field("events", body.watch);
  field("friction", body.friction);
  field("restitution", body.restitution);
  field("layers", body.layers);
  field("collides_with", body.collides_with);
  field("damping", body.damping);
  field("spin_damping", body.spin_damping);
  field("moments", body.moments);
  field("inverse_mass", body.inverse_mass);
  field("principal_axes", body.principal);
  field("center_of_mass", body.centre);
  field("outer_radius", body.outer_radius);
}

inline void list_fields(described::Fields& field, const BodyPose& pose) {
  field("orientation", pose.turn);
  field("position", pose.position);
  field("rest_time", pose.rest_time);
}

inline void list_fields(described::Fields& field, const Twist& twist) {
  field("linear", twist.linear);
  field("is_asleep", twist.is_asleep);
  field("angular", twist.angular);
}

inline void list_fields(described::Fields& field, const ContactPoint& point) {
  field("arm", point.arm);
  field("gap", point.gap);
}

inline void list_fields(described::Fields& field, const Manifold& manifold) {
  const ContactConstraint& touch = manifold.touch;
  field("body_a", touch.a);
  field("body_b", touch.b);
  field("point_count", touch.count);
  field("events", touch.watch);
  field("is_touching", touch.is_touching);
  field("color", touch.colour);
  field("normal", touch.normal);
  field("friction", touch.friction);
  field("center_offset", touch.between);
  field("restitution", touch.restitution);
  field("friction_arm", touch.middle);
  field("margin", touch.margin);
  field("points", touch.points);
  field.padded("normal_impulses", touch.impulses.normal);
  field("friction_impulse", touch.impulses.sliding);
  field("twist_impulse", touch.impulses.twisting);
  field("orientation_a", manifold.turn_a);
  field("orientation_b", manifold.turn_b);
  field.padded("found_gaps", manifold.found_gaps);
  field("owner_collider", manifold.owner);
  field("other_collider", manifold.other);
  field("reuse_distance", manifold.reuse_distance);
  field("initial_overlap", manifold.initial_overlap);
}

inline void list_fields(described::Fields& field, const LinkEnd& end) {
  field("frame", end.frame);
  field("anchor", end.anchor);
  field("body", end.body);
}

inline void list_fields(described::Fields& field, const Link& joint) {
  field("a", joint.a);
  field("b", joint.b);
  field("kind", joint.kind);
  field("generation", joint.generation);
  field("collides", joint.collides);
  field("is_broken", joint.is_broken);
  field("lower_limit", joint.low);
  field("upper_limit", joint.high);
  field("cone_limit", joint.cone);
  field("break_force", joint.break_force);
  field("break_torque", joint.break_torque);
  field("motor_speed", joint.speed);
  field("max_motor_force", joint.most_force);
  field("stiffness", joint.stiffness);
  field("damping", joint.damping);
  field("rest_coordinate", joint.rest);
  field("initial_coordinate", joint.made_at);
  field("coordinate", joint.coordinate);
  field.padded("lock_impulses", joint.impulses.locks);
  field("spring_impulses", joint.impulses.springs);
  field("motor_impulse", joint.impulses.motor);
  field("lower_impulse", joint.impulses.low);
  field("upper_impulse", joint.impulses.high);
  field("cone_impulse", joint.impulses.cone);
  field("force", joint.force);
  field("torque", joint.torque);
}

}  // namespace fulgor::dynamics
