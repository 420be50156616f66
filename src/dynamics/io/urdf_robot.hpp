// Turning the links and joints of a URDF file into the bodies and joints of a scene.
#pragma once

#include "dynamics/io/urdf_file.hpp"
#include "fulgor/dynamics/scene.hpp"

namespace fulgor::dynamics {

/// Appends them, as MODEL/LINK and MODEL/JOINT. Joints that the scene has already, and that name a link which is merged
/// into another, then name that one. Throws InputError, and then changes nothing.
void add_robot(Scene& scene, const SceneModel& model, const Urdf& urdf);

}  // namespace fulgor::dynamics
