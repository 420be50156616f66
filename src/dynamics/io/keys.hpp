// The keys of a dynamics scene file, stated once for the reader and the writer, as in scene_keys.hpp.
#pragma once

#include <algorithm>

#include "core/format.hpp"
#include "core/require.hpp"
#include "dynamics/io/height_file.hpp"
#include "fulgor/dynamics/result.hpp"
#include "fulgor/dynamics/scene.hpp"
#include "io/stored/sealed_data.hpp"
#include "schema/shape_keys.hpp"

namespace fulgor::dynamics {

inline Words words_of(PartKind /*any*/) {
  return {"sphere", "box", "capsule", "cylinder", "hull", "mesh", "height_field", "rectangle", "disc", "tube"};
}
inline Words words_of(Motion /*any*/) { return {"dynamic", "kinematic", "static"}; }
inline Words words_of(JointKind /*any*/) { return {kJointKindNames.begin(), kJointKindNames.end()}; }
inline Words words_of(Recorded /*any*/) { return {"all", "named", "none"}; }

template <class Table>
void describe(Table& table, SceneWorld& world) {
  table.rare("gravity", world.gravity);
  table.optional("rate", world.rate);
  table.optional("substeps", world.substeps);
  table.optional("sleep", world.sleep);
  table.required("duration", world.duration);
}

template <class Table>
void describe(Table& table, Recording& record) {
  table.not_both("bodies", "names");
  if (record.names.empty()) table.optional("bodies", record.bodies);
  table.rare("names", record.names);
  if (table.has("names") && record.names.empty())
    throw InputError(record.origin.of("names"), "names is []", R"(Name a body or a fill, or write bodies = "none")");
  table.rare("every", record.every);
  table.rare("energy_every", record.energy_every);
}

/// A rotation is kept as the orientation that it gives.
template <class Table>
void describe_pose(Table& table, const Origin& origin, Vector& position, Quaternion& orientation) {
  table.rare("position", position);
  table.not_both("rotation", "orientation");
  if (Table::kReads || orientation != kUnturned) table.optional("orientation", orientation);
  std::optional<Vector> rotation;
  table.rare("rotation", rotation);
  if (!rotation) return;
  require_coordinates(origin, "rotation", *rotation);
  orientation = orientation_of(*rotation);
}

inline HeightField field_of_rows(const std::vector<std::vector<double>>& rows, const Origin& origin) {
  HeightField field{rows.empty() ? 0 : std::ssize(rows[0]), std::ssize(rows)};
  for (const std::vector<double>& row : rows) {
    if (std::ssize(row) != field.columns)
      throw InputError(origin.of("heights"),
                       formatted("row {} of heights has {} numbers, and the first has {}", &row - rows.data() + 1,
                                 row.size(), field.columns),
                       "Give rows of one length");
    field.heights.insert(field.heights.end(), row.begin(), row.end());
  }
  return field;
}

template <class Table>
void describe_heights(Table& table, Part& part) {
  table.not_both("heights", "file");
  table.bulk("file", part.heights, "", load_heights);
  if (part.heights) return;
  std::vector<std::vector<double>> rows;
  table.required("heights", rows);
  part.heights = sealed(field_of_rows(rows, part.origin));
}

template <class Table>
void describe_part_mesh(Table& table, Part& part) {
  std::optional<double> tolerance;
  table.rare("tolerance", tolerance);
  if (tolerance) require_positive(part.origin, "tolerance", *tolerance, kLargestSize);
  describe_mesh_file(table, part.mesh, tolerance);
}

inline void refuse_keys_of_shapes(auto& table, std::string_view what) {
  table.refuse_unused({"size", "radius", "inner_radius", "length", "points", "heights", "file", "tolerance", "scale"},
                      what);
}

/// All but its pose.
template <class Table>
void describe_form(Table& table, Part& part) {
  using enum PartKind;
  const auto is_any = [&](auto... kinds) { return ((part.kind == kinds) || ...); };
  table.required("shape", part.kind);
  if (is_any(box, rectangle, height_field)) table.required("size", part.size);
  if (is_any(sphere, capsule, cylinder, disc, tube)) table.required("radius", part.radius);
  if (is_any(disc)) table.rare("inner_radius", part.inner_radius);
  if (is_any(capsule, cylinder, tube)) table.required("length", part.length);
  if (is_any(hull, mesh, height_field)) table.optional("scale", part.scale);
  if (is_any(mesh) || (is_any(hull) && (part.mesh || table.has("file")))) describe_part_mesh(table, part);
  if (is_any(hull) && !part.mesh) table.need("points");
  if (is_any(hull)) table.rare("points", part.points);
  if (is_any(height_field)) describe_heights(table, part);
  refuse_keys_of_shapes(table, formatted("the shape \"{}\"", words_of(part.kind).at(std::size_t(part.kind))));
}

template <class Table>
void describe(Table& table, Part& part) {
  describe_form(table, part);
  describe_pose(table, part.origin, part.position, part.orientation);
}

template <class Table>
void describe_parts(Table& table, SceneBody& body) {
  table.not_both("shape", "parts");
  if (Table::kReads && !table.has("parts")) body.parts = {{.origin = body.origin}};
  const bool is_plain =
      body.parts.size() == 1 && body.parts[0].position == Vector{} && body.parts[0].orientation == kUnturned;
  if (is_plain) return describe_form(table, body.parts[0]);
  table.required("parts", body.parts);
  refuse_keys_of_shapes(table, "a compound, whose shapes are in its parts");
}

/// What a body and a model have in common.
template <class Table, class Entry>
void describe_behaviour(Table& table, Entry& entry) {
  describe_pose(table, entry.origin, entry.state.position, entry.state.orientation);
  table.rare("velocity", entry.state.velocity);
  table.rare("spin", entry.state.spin);
  table.rare("density", entry.density);
  table.optional("friction", entry.friction);
  table.optional("restitution", entry.restitution);
  table.rare("damping", entry.damping);
  table.rare("spin_damping", entry.spin_damping);
  table.optional("layers", entry.layers);
  table.rare("collides_with", entry.collides_with);
}

template <class Table>
void describe(Table& table, SceneBody& body) {
  table.rare("name", body.name);
  table.optional("motion", body.motion);
  describe_behaviour(table, body);
  table.rare("collision_group", body.collision_group);
  table.rare("mass", body.mass);
  table.rare("centre_of_mass", body.centre_of_mass);
  table.rare("inertia", body.inertia);
  describe_parts(table, body);
}

/// One number stands for all three axes.
template <class Table>
void describe_by_axis(Table& table, const Origin& origin, std::string_view key, Vector& value) {
  std::vector<double> numbers(value.begin(), value.end());
  table.optional(key, numbers);
  if (numbers.size() != 1 && numbers.size() != 3)
    throw InputError(origin.of(key), formatted("{} has {} numbers", key, numbers.size()), "Give one, or [x, y, z]");
  for (std::size_t axis = 0; axis < 3; ++axis) value.at(axis) = numbers[axis % numbers.size()];
}

template <class Table>
void describe(Table& table, Fill& fill) {
  describe(table, static_cast<SceneBody&>(fill));
  table.required("count", fill.count);
  table.need("spacing");
  describe_by_axis(table, fill.origin, "spacing", fill.spacing);
  describe_by_axis(table, fill.origin, "jitter", fill.jitter);
  table.rare("random_rotation", fill.random_rotation);
  table.rare("seed", fill.seed);
}

template <class Table>
void describe(Table& table, Motor& motor) {
  table.optional("speed", motor.speed);
  table.required("most_force", motor.most_force);
}

template <class Table>
void describe(Table& table, Spring& spring) {
  table.optional("stiffness", spring.stiffness);
  table.optional("damping", spring.damping);
  table.rare("rest", spring.rest);
}

template <class Table>
void describe(Table& table, JointSettings& joint) {
  table.rare("start", joint.start);
  table.rare("limits", joint.limits);
  table.rare("motor", joint.motor);
  table.rare("spring", joint.spring);
  table.rare("break_force", joint.break_force);
  table.rare("break_torque", joint.break_torque);
}

template <class Table>
void describe(Table& table, SceneJoint& joint) {
  table.rare("name", joint.name);
  table.required("type", joint.type);
  table.required("bodies", joint.bodies);
  table.rare("anchor", joint.anchor);
  table.rare("other_anchor", joint.other_anchor);
  table.rare("axis", joint.axis);
  table.rare("cone", joint.cone);
  table.rare("collide", joint.collide);
  describe(table, static_cast<JointSettings&>(joint));
}

/// A model is only read: a written scene has its bodies and joints. Paths are left as they were typed.
template <class Table>
void describe(Table& table, SceneModel& model) {
  std::string file;
  std::map<std::string, std::string> packages;
  table.required("file", file);
  table.rare("packages", packages);
  model.file = file;
  model.packages = {packages.begin(), packages.end()};
  table.required("name", model.name);
  table.rare("fixed_base", model.fixed_base);
  table.optional("merge_fixed", model.merge_fixed);
  table.rare("self_collide", model.self_collide);
  table.rare("hold", model.hold);
  describe_behaviour(table, model);
  table.rare("spring", model.spring);
  table.rare("joints", model.joints);
}

}  // namespace fulgor::dynamics
