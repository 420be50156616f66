// Files that say how a gas absorbs. See docs/radiance/spectroscopy.md. Each reader throws InputError.
#pragma once

#include <array>

#include "fulgor/radiance/sensor.hpp"
#include "fulgor/radiance/species.hpp"
#include "io/named_file.hpp"

namespace fulgor::radiance {

/// The lines of a HITRAN or HITEMP .par file that are centred within `window`, in cm-1. Memory follows those alone.
/// If `species` is the formula of one of HITRAN's molecules, only its lines are kept, and a file with none is refused.
LineList read_lines(const NamedFile& file, const std::string& species, std::array<double, 2> window);

/// Temperatures and sums. Of several columns of sums, it takes that of `isotopologue`.
PartitionSums read_partition_sums(const NamedFile& file, int isotopologue);

/// Their points come back in `unit`, which they are in already unless their heading states another.
AbsorptionTable read_absorption_table(const NamedFile& file, SpectralUnit unit);
AbsorptionTable read_malkmus_table(const NamedFile& file, SpectralUnit unit);

}  // namespace fulgor::radiance
