// The bodies of a dynamics scene, made on a device.
#pragma once

#include "core/diagnostics.hpp"
#include "dynamics/scene/model.hpp"

namespace fulgor::dynamics {

/// `metres` are those in a unit of the scene.
Part in_metres(Part part, double metres);

/// Adds its shape to `world`. Throws InputError.
Body body_of(const SceneBody& entry, const Model& model, World& world);

/// The index of each body in the world is its number in the scene. Throws InputError and DeviceError.
World make_world(const Scene& scene, const Model& model, const std::shared_ptr<Device>& device,
                 Diagnostics& diagnostics);

}  // namespace fulgor::dynamics
