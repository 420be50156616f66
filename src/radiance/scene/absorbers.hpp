// Whether a species' data cover the gas that it is in.
#pragma once

#include "radiance/scene/model.hpp"

namespace fulgor::radiance {

/// For a model that has its volumes. Throws InputError if the data cannot be used, or do not reach far enough.
void add_absorber(const std::string& name, const Scene& scene, Model& model);

/// HITRAN's number for the molecule of a species' lines, or 0 if it has none.
int molecule_of(const Absorber& absorber);

}  // namespace fulgor::radiance
