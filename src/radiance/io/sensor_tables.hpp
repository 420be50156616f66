// Text tables of rays, filters and slit functions. See docs/radiance/scenes.md. Each reader throws InputError.
#pragma once

#include <optional>

#include "fulgor/radiance/sensor.hpp"
#include "io/named_file.hpp"
#include "io/text/number_table.hpp"

namespace fulgor::radiance {

RayList read_ray_list(const NamedFile& file);

/// `unit` is that which the scene gives for the curve. The solver refuses one that the heading contradicts.
Curve read_filter(const NamedFile& file, std::optional<SpectralUnit> unit);
Curve read_slit(const NamedFile& file, std::optional<SpectralUnit> unit);

/// The unit that a column of spectral points states, if any. Without one, it is in `given` or else `of_spectrum`.
std::optional<SpectralUnit> curve_unit(const NumberTable& table, const NumberTable::Column& column,
                                       std::optional<SpectralUnit> given, SpectralUnit of_spectrum);

}  // namespace fulgor::radiance
