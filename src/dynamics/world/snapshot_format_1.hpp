// The layout of the snapshots of release 0.1.0, which have no directory of their own. It must never change.
#pragma once

#include <array>
#include <string_view>

namespace fulgor::dynamics {

/// The one row that follows the format number.
constexpr std::string_view kFormat1World = "1 world gravity:f64[3] rate:f64 substeps:u32 sleep:u32 steps:u64";

/// The tables after that, each of which starts with its row count as a u64.
constexpr std::array<std::string_view, 11> kFormat1Tables{
    "shapes principal_axes.xyz:f32[3] principal_axes.w:f32 surface_pieces.first:i32 surface_pieces.end:i32 "
    "solid_pieces.first:i32 solid_pieces.end:i32 center_of_mass:f32[3] moments:f32[3] outer_radius:f32 "
    "inner_radius:f32 volume:f64 padding:u8[8]",

    "pieces orientation.xyz:f32[3] orientation.w:f32 center:f32[3] kind:u32 half_extents:f32[3] inner_radius:f32 "
    "vertices.first:i32 vertices.end:i32 faces.first:i32 faces.end:i32 outer_radius:f32 sharp_edges:u32 padding:u8[8]",

    "vertices value:f32[3]",

    "faces normal:f32[3] offset:f32 corners.first:i32 corners.end:i32",

    "slots colliders.first:i32 colliders.end:i32 generation:u32 shape:u32 motion:u32 center_of_mass:f32[3]",

    "bodies motion:u32 is_fresh:u16 events:u8 padding:u8 friction:f32 restitution:f32 layers:u32 collides_with:u32 "
    "damping:f32 spin_damping:f32 moments:f32[3] inverse_mass:f32 principal_axes.xyz:f32[3] principal_axes.w:f32 "
    "center_of_mass:f32[3] outer_radius:f32",

    "poses orientation.xyz:f32[3] orientation.w:f32 position:f32[3] rest_time:f32",

    "velocities linear:f32[3] is_asleep:u32 angular:f32[3] padding:u8[4]",

    "manifolds body_a:u32 body_b:u32 point_count:i16 events:u8 is_touching:u8 color:u32 normal:f32[3] friction:f32 "
    "center_offset:f32[3] restitution:f32 friction_arm:f32[3] margin:f32 points.0.arm:f32[3] points.0.gap:f32 "
    "points.1.arm:f32[3] points.1.gap:f32 points.2.arm:f32[3] points.2.gap:f32 points.3.arm:f32[3] points.3.gap:f32 "
    "normal_impulses:f32[4] friction_impulse:f32[3] twist_impulse:f32 orientation_a.xyz:f32[3] orientation_a.w:f32 "
    "orientation_b.xyz:f32[3] orientation_b.w:f32 found_gaps:f32[4] owner_collider:u32 other_collider:u32 "
    "reuse_distance:f32 initial_overlap:f32",

    "loads linear:f32[3] is_asleep:u32 angular:f32[3] padding:u8[4]",

    "joints a.frame.xyz:f32[3] a.frame.w:f32 a.anchor:f32[3] a.body:u32 b.frame.xyz:f32[3] b.frame.w:f32 "
    "b.anchor:f32[3] b.body:u32 kind:u32 generation:u32 collides:u32 is_broken:u32 lower_limit:f32 upper_limit:f32 "
    "cone_limit:f32 break_force:f32 break_torque:f32 motor_speed:f32 max_motor_force:f32 stiffness:f32 damping:f32 "
    "rest_coordinate:f32 initial_coordinate:f32 coordinate:f32 lock_impulses:f32[6] spring_impulses:f32[3] "
    "motor_impulse:f32 lower_impulse:f32 upper_impulse:f32 cone_impulse:f32 force:f32[3] torque:f32[3] padding:u8[4]"};

}  // namespace fulgor::dynamics
