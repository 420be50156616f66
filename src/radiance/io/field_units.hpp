// The units that the names of a mesh's fields state, as in "T (degC)".
#pragma once

#include "fulgor/radiance/volume.hpp"
#include "io/named_file.hpp"

namespace fulgor::radiance {

/// Gives each quantity that names a field, and has no scale or offset of its own, those of the field's unit. `file` is
/// that of the volume's cells. Throws InputError for a unit that is not known, or that only a title speaks of.
void apply_field_units(Volume& volume, const NamedFile& file);

}  // namespace fulgor::radiance
