// The bulk data of a radiance scene, from users' files, or from fulgor's own.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "fulgor/radiance/scene.hpp"
#include "io/named_file.hpp"

namespace fulgor::radiance {

/// Each takes either kind of file, and throws InputError. `unit` is that which the scene gives for a curve.
LineList load_lines(const std::vector<NamedFile>& files, const std::string& species, std::array<double, 2> window);
PartitionSums load_partition_sums(const NamedFile& file, std::int64_t isotopologue);
AbsorptionTable load_absorption_table(const NamedFile& file);
AbsorptionTable load_malkmus_table(const NamedFile& file);
Regions load_regions(const NamedFile& file);
AtmosphereProfile load_atmosphere(const std::vector<NamedFile>& files);
RayList load_ray_list(const NamedFile& file);
Curve load_filter(const NamedFile& file, std::optional<SpectralUnit> unit);
Curve load_slit(const NamedFile& file, std::optional<SpectralUnit> unit);

}  // namespace fulgor::radiance
