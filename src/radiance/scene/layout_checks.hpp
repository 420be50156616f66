// Things that are sound by themselves, but stand where they cannot work.
#pragma once

#include "radiance/scene/model.hpp"

namespace fulgor::radiance {

/// Warns of each volume that lies wholly in one later box, sphere, cylinder or atmosphere.
void warn_of_hidden_volumes(const Scene& scene, Model& model);

/// Throws InputError for a sensor below the ground of an atmosphere, and warns if only some of its pixels are.
void check_above_ground(Model& model);

}  // namespace fulgor::radiance
