// The description of a rigid-body job. Its words are the keys of a scene file: see docs/dynamics/scenes.md.
// Lengths, velocities and gravity are in the scene's `units`, also within its parts and states.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fulgor/dynamics/joint.hpp"
#include "fulgor/shape.hpp"

namespace fulgor::dynamics {

struct SceneWorld {
  Origin origin;
  double duration = 0;            ///< s
  std::optional<Vector> gravity;  ///< Unset: 9.81 m/s2 along -y.
  double rate = 60;
  std::int64_t substeps = 4;
  bool sleep = true;
};

struct SceneBody {
  Origin origin;
  std::string name;
  std::vector<Part> parts;  ///< Its shape. Several make a compound.
  Motion motion = Motion::dynamic;
  BodyState state;
  std::optional<double> mass;     ///< kg
  std::optional<double> density;  ///< kg/m3 in any units. With neither, it is 1000.
  double friction = 0.5;
  double restitution = 0;
  double damping = 0;
  double spin_damping = 0;
  std::vector<std::string> layers{"default"};
  std::optional<std::vector<std::string>> collides_with;  ///< Unset: every layer.
  std::string collision_group;                            ///< Bodies that share one pass through one another.
  /// xx, yy, zz, xy, xz and yz about `centre_of_mass`, in kg m2 in any units. Unset: that of a uniform solid.
  std::optional<std::array<double, 6>> inertia;
  std::optional<Vector> centre_of_mass;  ///< In the frame of the shape. It needs `inertia`. Unset: at its origin.
};

/// Copies of a body on a lattice that is centred on its position, along the world's axes. x runs fastest, and then y.
struct Fill : SceneBody {
  std::array<std::int64_t, 3> count{1, 1, 1};
  Vector spacing{};
  Vector jitter{};  ///< The most that a copy is moved from its place, either way.
  bool random_rotation = false;
  std::int64_t seed = 0;
};

/// Forces are in N and torques in N m, in any units.
struct Motor {
  Origin origin;
  double speed = 0;  ///< rad/s, or units/s.
  double most_force = 0;
};

struct Spring {
  Origin origin;
  double stiffness = 0;        ///< N m/rad, or N/m in any units.
  double damping = 0;          ///< N m s/rad, or N s/m.
  std::optional<double> rest;  ///< Unset: where the joint starts.
};

/// What acts on a joint's coordinate, which is in degrees or in the scene's units.
struct JointSettings {
  Origin origin;
  std::optional<double> start;  ///< The coordinate at the start. Unset: 0. A distance joint has its length.
  std::optional<std::array<double, 2>> limits;
  std::optional<Motor> motor;
  std::optional<Spring> spring;
  std::optional<double> break_force, break_torque;
};

struct SceneJoint : JointSettings {
  std::string name;
  JointKind type = JointKind::ball;
  std::vector<std::string> bodies;  ///< Two names, of which one may be "world".
  std::optional<Vector> anchor, other_anchor, axis;
  std::optional<double> cone;  ///< Degrees.
  bool collide = false;
};

/// A URDF file and where it goes. `add_model` makes bodies and joints of it.
struct SceneModel {
  Origin origin;
  std::string name;
  std::filesystem::path file;
  std::map<std::string, std::filesystem::path> packages;  ///< The folder of each package://NAME.
  BodyState state;                                        ///< Of the root link's origin.
  std::optional<bool> fixed_base;                         ///< Unset: only if the root link is named "world".
  bool merge_fixed = true;                                ///< Links that a fixed joint holds together are one body.
  bool self_collide = false;
  bool hold = false;      ///< Each joint has a brake as strong as its effort.
  double density = 1000;  ///< Of a body that has shapes and no mass.
  double friction = 0.5;
  double restitution = 0;
  double damping = 0;
  double spin_damping = 0;
  std::vector<std::string> layers{"default"};
  std::optional<std::vector<std::string>> collides_with;
  std::optional<Spring> spring;                 ///< Of each joint that has none of its own.
  std::map<std::string, JointSettings> joints;  ///< By their names in the file. `start` poses the model.
};

enum class Recorded : std::uint8_t { all, named, none };

/// What is kept of the way there. It never changes the motion.
struct Recording {
  Origin origin;
  Recorded bodies = Recorded::all;
  std::vector<std::string> names;            ///< If any: these bodies and fills, in place of `bodies`.
  std::optional<std::int64_t> every;         ///< Steps between frames. Unset: chosen to keep the file small.
  std::optional<std::int64_t> energy_every;  ///< The same between sums of energy and momentum.
};

/// Bodies are numbered from 0: first `bodies`, and then the copies of each fill.
struct Scene {
  Origin origin;
  LengthUnit units = LengthUnit::m;
  SceneWorld world;
  std::vector<SceneBody> bodies;
  std::vector<Fill> fills;
  std::vector<SceneJoint> joints;
  Recording record;
  /// What calls for action, and what was assumed, in reading the scene. The result repeats both.
  std::vector<std::string> warnings, notes;
  std::vector<std::filesystem::path> inputs;  ///< The files that it was read from. No job replaces or moves them.
};

}  // namespace fulgor::dynamics
