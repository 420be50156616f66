// The joints of a dynamics scene: from its names and units to the solver's, and back.
#pragma once

#include "core/diagnostics.hpp"
#include "dynamics/scene/model.hpp"

namespace fulgor::dynamics {

/// `join` sets its bodies and its anchor. Throws InputError.
PlannedJoint plan_joint(const SceneJoint& entry, const Model& model, const std::function<void(Joint&)>& join);

/// One for each joint of the scene. The bodies of `model` must have their numbers. Throws InputError.
std::vector<PlannedJoint> plan_joints(const Scene& scene, const Model& model);

/// `world` has the scene's bodies and no joint yet, so the index of each joint is its number in the scene.
void add_joints(const Scene& scene, const Model& model, World& world, Diagnostics& diagnostics);

/// Fills in all that `result` says of joints.
void observe_joints(const Model& model, const World& world, Result& result);

}  // namespace fulgor::dynamics
