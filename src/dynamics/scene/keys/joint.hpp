// The keys of joints, and of the URDF models that bring their own.
#pragma once

#include "dynamics/scene/keys/body.hpp"
#include "dynamics/world/joint_types.hpp"

namespace fulgor::dynamics {

inline Words words_of(JointKind /*any*/) { return {kJointKindNames.begin(), kJointKindNames.end()}; }

void describe(auto& table, Motor& motor) {
  table.title("Motor", "Holds `speed` with up to `most_force`, so at 0 it is a brake.");
  table.optional("speed", motor.speed, {"The speed that it holds"});
  table.required("most_force", motor.most_force, {"The largest force or torque that it gives", above_zero(kMaxForce)});
}

void describe(auto& table, Spring& spring) {
  table.title("Spring", "A spring and a damper on a joint's coordinate.");
  table.optional("stiffness", spring.stiffness, {"The spring's stiffness", between(0, kMaxForce)});
  table.optional("damping", spring.damping, {"The damper's coefficient", between(0, kMaxForce)});
  table.rare("rest", spring.rest, {"The coordinate at which the spring is slack", {}, "the coordinate at the start"});
}

void describe(auto& table, JointSettings& joint) {
  table.title("JointSettings", "What acts on a joint's coordinate, which for a turn is in degrees.");
  table.rare("start", joint.start,
             {"The coordinate at the start. It moves no body, except that it poses a model. Not for a distance joint",
              {},
              "0"});
  table.rare("limits", joint.limits,
             {"`[lower, upper]` of the coordinate. A joint that starts outside them gets a warning"});
  table.rare("motor", joint.motor,
             {"A motor, which at a speed of 0 is a brake. In a model it takes the place of friction and `hold`"});
  table.rare("spring", joint.spring, {"A spring and a damper. A ball's also pulls the two axes into line"});
  table.rare("break_force", joint.break_force,
             {"The joint breaks for good under a greater force, in N", kBreakingLoad});
  table.rare("break_torque", joint.break_torque,
             {"The joint breaks for good under a greater torque, in N m", kBreakingLoad});
}

void describe(auto& table, SceneJoint& joint) {
  table.title(
      "Joint",
      R"(Joins two `bodies`, of which one may be "world". Points and axes are the world's, as the bodies lie now.)");
  table.rare("name", joint.name, {"A named joint is in the summary. No two joints share a name"});
  table.kind(Presence::required, "type", joint.type, {"One of the types above"});
  table.kind_means(type_of(joint.type).text);
  table.required(
      "bodies", joint.bodies,
      {.text = R"(Two names, of which one may be `"world"`. One at least must be dynamic. A fill cannot be joined)",
       .python = "Sequence[str | int]"});
  table.rare("anchor", joint.anchor,
             {"Where the joint is. For a distance joint, its end on the first body",
              {},
              "for a joint that cannot turn, the position of its last dynamic body"});
  table.rare("other_anchor", joint.other_anchor, {"A distance joint's end on the second body"});
  table.rare("axis", joint.axis, {"The direction that it turns about or slides along", kDirection});
  table.rare("cone", joint.cone, {"For a ball: the greatest angle between the two bodies' axes", above_zero(170)});
  table.rare("collide", joint.collide, {"Whether its two bodies collide while it holds"});
  describe(table, static_cast<JointSettings&>(joint));
}

/// A model is only read: a written scene has its bodies and joints. Paths are left as they were typed.
void describe(auto& table, SceneModel& model) {
  table.title("Model", R"(A robot from a URDF file. Its bodies are named "MODEL/LINK", and its joints "MODEL/JOINT".)");
  std::string file;
  std::map<std::string, std::string> packages;
  table.required("file", file, {.text = "The URDF file. Expand a xacro file first", .python = "File"});
  table.rare("packages", packages,
             {.text = R"(`{ NAME = "FOLDER" }`, for `package://NAME/`)", .python = "dict[str, File]"});
  model.file = file;
  model.packages = {packages.begin(), packages.end()};
  table.required("name", model.name, {"The first part of the names of its bodies and joints"});
  table.rare("fixed_base", model.fixed_base, {"Whether the root link is static", {}, "only if that is named `world`"});
  table.optional("merge_fixed", model.merge_fixed,
                 {"Links with a fixed joint between them are one body, named after the one nearest the root. If false, "
                  "those with mass stay apart, and the joint reports its force"});
  table.rare("self_collide", model.self_collide,
             {"Whether its bodies collide with one another. Two that share a joint never do"});
  table.rare("hold", model.hold, {"Gives each joint a brake as strong as its `effort`. Otherwise the model is limp"});
  describe_behaviour(table, model);
  table.section("Model");
  table.rare(
      "spring", model.spring,
      {"A [spring](docs/dynamics/scenes.md#joint) for each joint that has none of its own, at rest where it starts"});
  table.rare("joints", model.joints,
             {"For any of the file's joints, by its name: the [keys of its coordinate](docs/dynamics/scenes.md#joint), "
              "from `start` on"});
}

}  // namespace fulgor::dynamics
