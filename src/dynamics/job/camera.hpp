// The camera of a simulation's video.
#pragma once

#include "dynamics/io/results/gltf.hpp"
#include "dynamics/scene/model.hpp"

namespace fulgor::dynamics {

/// Frames the bodies that can move, and where they will land. `world` is at its start. Throws InputError.
Camera camera_for(const CameraChoice& choice, std::int64_t width, std::int64_t height, const Model& model,
                  const std::vector<ShownBodies>& shown, World& world);

}  // namespace fulgor::dynamics
