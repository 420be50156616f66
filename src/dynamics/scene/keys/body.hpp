// The keys of bodies and fills.
#pragma once

#include "core/format.hpp"
#include "dynamics/scene/keys/part.hpp"
#include "dynamics/world/check.hpp"
#include "fulgor/dynamics/scene.hpp"

namespace fulgor::dynamics {

inline Words words_of(Motion /*any*/) { return {"dynamic", "kinematic", "static"}; }

template <class Table>
void describe_parts(Table& table, SceneBody& body) {
  table.not_both("shape", "parts");
  if (Table::kReads && !table.has("parts")) body.parts = {{.origin = body.origin}};
  const bool is_plain =
      body.parts.size() == 1 && body.parts[0].position == Vector{} && body.parts[0].orientation == kUnturned;
  if (table.when(!is_plain)) {
    table.required("parts", body.parts,
                   {"In place of a [shape](docs/dynamics/scenes.md#shapes): the list of a "
                    "[compound](docs/dynamics/scenes.md#compounds)",
                    {},
                    "none"});
    refuse_keys_of_shapes(table, "a compound, whose shapes are in its parts");
  }
  Part none;
  if (table.when(is_plain)) describe_form(table, is_plain ? body.parts[0] : none);
}

/// What a body and a model have in common.
void describe_behaviour(auto& table, auto& entry) {
  describe_pose(table, entry.state.position, entry.state.orientation);
  table.section("behaviour");
  table.rare("velocity", entry.state.velocity,
             {"The velocity of its centre of mass. A kinematic body and a model have it at their origin"});
  table.rare("spin", entry.state.spin, {"The angular velocity, in rad/s about the world's axes"});
  table.rare("density", entry.density,
             {"The density in kg/m³, for a dynamic body that has no mass of its own", kDensity, "1000"});
  table.optional("friction", entry.friction,
                 {"The coefficient of friction. A pair takes the geometric mean", kFriction});
  table.optional("restitution", entry.restitution,
                 {"The coefficient of restitution. A pair takes the larger", kRestitution});
  table.rare(
      "damping", entry.damping,
      {"In 1/s. Velocity falls as exp(-damping t). On a kinematic body it does nothing, with a warning", kDamping});
  table.rare("spin_damping", entry.spin_damping, {"The same for the angular velocity", kDamping});
  table.optional("layers", entry.layers, {"The collision layers that it is in: one name, or a list"});
  table.rare("collides_with", entry.collides_with,
             {"Two bodies collide only if each is in a layer that the other collides with", {}, "every layer"});
}

void describe(auto& table, SceneBody& body) {
  table.title("Body", "A rigid body, with a `shape` or with `parts`.");
  table.rare("name", body.name,
             {"A named body is in the summary. No two bodies or fills share a name, and `world` is reserved"});
  table.optional("motion", body.motion,
                 {"A kinematic body keeps its velocity and spin whatever it meets. A static one never moves"});
  describe_behaviour(table, body);
  table.section("Body");
  table.rare("collision_group", body.collision_group, {"Bodies that share this name pass through one another"});
  table.rare("mass", body.mass, {"The mass of a dynamic body in kg, in place of `density`", kMass});
  table.rare("centre_of_mass", body.centre_of_mass,
             {"The centre of mass, in the shape's frame. Only with `inertia`", {}, "`[0, 0, 0]`"});
  table.rare("inertia", body.inertia,
             {"`[xx, yy, zz, xy, xz, yz]` of the inertia tensor about the centre of mass, in kg m² in any units. It "
              "needs `mass`. One that no real body has gets a warning",
              {},
              "that of a uniform solid"});
  describe_parts(table, body);
}

/// One number stands for all three axes.
void describe_by_axis(auto& table, const Origin& origin, std::string_view key, Vector& value, AboutKey about) {
  std::vector<double> numbers(value.begin(), value.end());
  about.range = between(0, kLargestSize);
  about.python = "float | Numbers";
  table.optional(key, numbers, about);
  if (numbers.size() != 1 && numbers.size() != 3)
    throw InputError(origin.of(key), formatted("{} has {} numbers", key, numbers.size()), "Give one, or [x, y, z]");
  for (std::size_t axis = 0; axis < 3; ++axis) value.at(axis) = numbers[axis % numbers.size()];
}

void describe(auto& table, Fill& fill) {
  table.title("Fill", "Copies of a body, on a lattice that is centred on `position`.");
  describe(table, static_cast<SceneBody&>(fill));
  table.section("Fill");
  table.required("count", fill.count,
                 {"`[nx, ny, nz]`: the number of copies along each axis", between(1, kMostBodies)});
  table.need("spacing");
  describe_by_axis(table, fill.origin, "spacing", fill.spacing,
                   {"The distance from centre to centre: `[x, y, z]`, or one number for all", {}, "required"});
  describe_by_axis(table, fill.origin, "jitter", fill.jitter,
                   {"Each copy is moved by up to this either way, uniformly: `[x, y, z]`, or one number", {}, "0"});
  table.rare("random_rotation", fill.random_rotation,
             {"Makes every orientation equally likely. Not with `rotation` or `orientation`"});
  table.rare("seed", fill.seed,
             {"Random seed for the jitter and the rotation. Two fills with one seed get the same random numbers"});
}

}  // namespace fulgor::dynamics
