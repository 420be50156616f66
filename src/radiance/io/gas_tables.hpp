// Text tables of the states of gas. See docs/radiance/scenes.md. Each reader throws InputError.
#pragma once

#include <vector>

#include "fulgor/radiance/volume.hpp"
#include "io/named_file.hpp"

namespace fulgor::radiance {

Regions read_regions(const NamedFile& file);

/// The files have the same altitudes. A column that several have is taken from the first.
AtmosphereProfile read_atmosphere(const std::vector<NamedFile>& files);

}  // namespace fulgor::radiance
